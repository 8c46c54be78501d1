//! The formats, and how to tell them from a file's name and first bytes.

use std::path::Path;

use crate::Error;
use crate::encoding::is_utf16;
use crate::error::Result;

/// A zero byte among this many at the start shows that a file is not text.
const SNIFFED_BYTES: usize = 1024;

/// A format of maps and layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A character a cell.
    Text,
    /// Cells between commas, semicolons or spaces.
    Csv,
    /// Cells between tabs.
    Tsv,
    /// Lists of lists, such as `[[0, 1], [0, 0]]`.
    Nested,
    /// A `.map` of the Moving AI benchmarks.
    MovingAi,
    /// A PNG picture.
    Png,
    /// A PGM picture.
    Pgm,
    /// The YAML file of a ROS map.
    Ros,
    /// An ESRI ASCII grid.
    EsriAscii,
    /// A TIFF, with or without coordinates.
    GeoTiff,
    /// A NumPy array of two dimensions.
    Npy,
    /// A JPEG picture.
    Jpeg,
    /// A BMP picture.
    Bmp,
    /// A map of the Tiled editor, as XML or JSON.
    Tiled,
}

/// Each format's name, and the extensions of its files.
const NAMES: [(Format, &str, &[&str]); 14] = [
    (Format::Text, "text", &["txt"]),
    (Format::Csv, "csv", &["csv"]),
    (Format::Tsv, "tsv", &["tsv"]),
    (Format::Nested, "nested", &["json"]),
    (Format::MovingAi, "movingai", &[]),
    (Format::Png, "png", &["png"]),
    (Format::Pgm, "pgm", &["pgm"]),
    (Format::Ros, "ros", &["yaml", "yml"]),
    (Format::EsriAscii, "asc", &["asc"]),
    (Format::GeoTiff, "geotiff", &["tif", "tiff"]),
    (Format::Npy, "npy", &["npy"]),
    (Format::Jpeg, "jpeg", &["jpg", "jpeg"]),
    (Format::Bmp, "bmp", &["bmp"]),
    (Format::Tiled, "tiled", &["tmx", "tmj"]),
];

impl Format {
    /// Every format.
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.into_iter().map(|(format, ..)| format)
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    /// The format that a file's extension stands for.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        let extension = path.as_ref().extension()?.to_str()?.to_lowercase();
        NAMES
            .into_iter()
            .find(|(.., extensions)| extensions.contains(&&extension[..]))
            .map(|(format, ..)| format)
    }

    pub(crate) fn is_binary(self) -> bool {
        self.is_picture() || matches!(self, Self::GeoTiff | Self::Npy)
    }

    pub(crate) fn is_picture(self) -> bool {
        matches!(self, Self::Png | Self::Pgm | Self::Jpeg | Self::Bmp)
    }

    /// The format of a file that is not text, or `None` for text.
    pub(crate) fn of_bytes(bytes: &[u8]) -> Result<Option<Self>> {
        let other = match bytes {
            [0x89, b'P', b'N', b'G', ..] => return Ok(Some(Self::Png)),
            [b'P', b'2' | b'5', rest @ ..] if is_netpbm_header(rest) => return Ok(Some(Self::Pgm)),
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => return Ok(Some(Self::GeoTiff)),
            [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => return Ok(Some(Self::Npy)),
            [0xff, 0xd8, 0xff, ..] => return Ok(Some(Self::Jpeg)),
            // After the letters, the size of the second header shows that this is no text.
            [b'B', b'M', _, _, _, _, _, _, _, _, _, _, _, _, _, 0, 0, 0, ..] => return Ok(Some(Self::Bmp)),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => {
                "a WebP picture; save it as PNG"
            }
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => "a GIF picture; save it as PNG",
            [b'P', b'1' | b'3' | b'4' | b'6', rest @ ..] if is_netpbm_header(rest) => {
                "a PBM or PPM picture; save it as PNG or PGM"
            }
            [b'P', b'K', 3, 4, ..] => {
                "a zip archive, such as .xlsx or .npz; save the map in it as CSV or .npy"
            }
            [0x1f, 0x8b, ..] => "compressed with gzip; unpack it first",
            _ if !is_utf16(bytes) && bytes[..bytes.len().min(SNIFFED_BYTES)].contains(&0) => {
                "not text, nor any known format"
            }
            _ => return Ok(None),
        };
        Err(Error::new(format!("this is {other}")))
    }
}

/// Whether what follows a magic number such as `P2` goes on as a picture does, and not as a table's title.
fn is_netpbm_header(rest: &[u8]) -> bool {
    let word = rest.trim_ascii_start().split(u8::is_ascii_whitespace).next().unwrap_or_default();
    let is_parted = rest.first().is_some_and(|byte| byte.is_ascii_whitespace() || *byte == b'#');
    is_parted
        && word.iter().take_while(|byte| **byte != b'#').all(|byte| byte.is_ascii_digit() || *byte == b'-')
}
