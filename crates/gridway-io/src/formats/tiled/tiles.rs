//! The ways in which Tiled stores a list of tiles.

use std::borrow::Cow;
use std::io::{self, Read};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use crate::Error;
use crate::error::{QUOTED_CHARACTERS, Result};
use crate::options::Options;

/// As bytes, in a decompressor's window, and as a number.
const BYTES_A_TILE: usize = 3 * size_of::<u32>();

pub(super) enum Tiles<'a> {
    Listed(Cow<'a, [u32]>),
    Csv(&'a str),
    Base64 { text: &'a str, compression: &'a str },
}

impl Tiles<'_> {
    /// Exactly `count` of them, in reading order.
    pub fn decode(&self, count: usize, options: &Options) -> Result<Cow<'_, [u32]>> {
        let tiles: Cow<[u32]> = match self {
            Self::Listed(tiles) => tiles[..].into(),
            Self::Csv(text) => {
                options.admit_bytes(count.min(text.len()) * 2 * size_of::<u32>())?;
                let fields = text.trim_end().trim_end_matches(',').split(',');
                fields.take(count + 1).map(number).collect::<Result<_>>()?
            }
            Self::Base64 { text, compression } => {
                options.admit_bytes(count * BYTES_A_TILE + 2 * text.len())?;
                let bytes = unpack(text, compression, (count + 1) * size_of::<u32>()).map_err(|error| {
                    Error::caused_by(format!("the tiles cannot be unpacked: {error}"), error)
                })?;
                bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
            }
        };
        match tiles.len() {
            found if found < count => {
                Err(Error::new(format!("there are {found} tiles, but {count} are declared")))
            }
            found if found > count => {
                Err(Error::new(format!("there are more tiles than the {count} declared")))
            }
            _ => Ok(tiles),
        }
    }
}

pub(super) fn number(field: &str) -> Result<u32> {
    let field = field.trim();
    field.parse().map_err(|_| {
        Error::new(format!(
            "{:?} is not a tile's number",
            field.chars().take(QUOTED_CHARACTERS).collect::<String>()
        ))
    })
}

/// No more than `most` bytes.
fn unpack(text: &str, compression: &str, most: usize) -> io::Result<Vec<u8>> {
    let packed =
        BASE64_STANDARD.decode(text.split_whitespace().collect::<String>()).map_err(io::Error::other)?;
    let source: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(io::Error::other)?),
        _ => return Err(io::Error::other("the compression is not zlib, gzip or zstd")),
    };
    let mut bytes = Vec::with_capacity(most);
    source.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
