//! Numbers packed small for the page; `web/data.js` unpacks them. They are packed as they are written, and
//! never held.

use std::io::{self, BufWriter, Write};

use base64::engine::general_purpose::STANDARD;
use base64::write::EncoderWriter;
use flate2::Compression;
use flate2::write::ZlibEncoder;

/// A layer that has lost this many low bits is rounded no further.
const MOST_DROPPED_BITS: u32 = 18;

/// Numbers that can be gone through any number of times.
pub(super) type Numbers<'a> = Box<dyn Fn() -> Box<dyn Iterator<Item = f64> + 'a> + 'a>;

pub(super) fn numbers<'a, I: Iterator<Item = f64> + 'a>(begin: impl Fn() -> I + 'a) -> Numbers<'a> {
    Box::new(move || Box::new(begin()))
}

/// Returns how many bytes went to `out`.
fn deflate(bytes: impl Iterator<Item = u8>, out: impl Write) -> io::Result<u64> {
    let mut buffer = BufWriter::new(ZlibEncoder::new(out, Compression::new(5)));
    for byte in bytes {
        buffer.write_all(&[byte])?;
    }
    let mut encoder = buffer.into_inner().map_err(io::IntoInnerError::into_error)?;
    encoder.try_finish()?;
    Ok(encoder.total_out())
}

/// Writes the bytes, deflated, as a JSON string.
pub(super) fn write_bytes(bytes: impl Iterator<Item = u8>, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "\"")?;
    let mut text = EncoderWriter::new(out, &STANDARD);
    deflate(bytes, &mut text)?;
    write!(text.finish()?, "\"")
}

/// The same for numbers that must keep all their digits.
pub(super) fn write_doubles(numbers: impl Iterator<Item = f64>, out: &mut dyn Write) -> io::Result<()> {
    write_bytes(numbers.flat_map(f64::to_le_bytes), out)
}

/// Single-precision numbers less their lowest bits, as differences from the one before, a byte plane at a time.
pub(super) struct Packed<'a> {
    numbers: Numbers<'a>,
    dropped_bits: u32,
    /// Once deflated.
    size: u64,
}

impl<'a> Packed<'a> {
    /// Rounds the largest of the layers until all fit in about `bytes`.
    pub fn within<const N: usize>(
        layers: [Option<Numbers<'a>>; N],
        bytes: u64,
    ) -> io::Result<[Option<Self>; N]> {
        let mut layers = layers.map(|layer| layer.map(|numbers| Self { numbers, dropped_bits: 0, size: 0 }));
        layers.iter_mut().flatten().try_for_each(Self::measure)?;
        while layers.iter().flatten().map(|layer| layer.size).sum::<u64>() > bytes {
            let coarsenable =
                layers.iter_mut().flatten().filter(|layer| layer.dropped_bits < MOST_DROPPED_BITS);
            let Some(largest) = coarsenable.max_by_key(|layer| layer.size) else { break };
            largest.dropped_bits = largest.dropped_bits.max(6) + 4;
            largest.measure()?;
        }
        Ok(layers)
    }

    fn measure(&mut self) -> io::Result<()> {
        self.size = deflate(self.planes(), io::sink())?;
        Ok(())
    }

    /// Writes a layer as JSON, or null if it is missing.
    pub fn write(layer: Option<Self>, out: &mut dyn Write) -> io::Result<()> {
        let Some(layer) = layer else { return write!(out, "null") };
        let is_kept = |value| f64::from(f32::from_bits(layer.bits(value) << layer.dropped_bits)) == value;
        let is_exact = (layer.numbers)().all(is_kept);
        write!(out, r#"{{"droppedBits":{},"exact":{is_exact},"bytes":"#, layer.dropped_bits)?;
        write_bytes(layer.planes(), out)?;
        write!(out, "}}")
    }

    fn bits(&self, value: f64) -> u32 {
        ((value as f32).to_bits() + (1 << self.dropped_bits) / 2) >> self.dropped_bits
    }

    fn planes(&self) -> impl Iterator<Item = u8> {
        (0..size_of::<f32>()).flat_map(move |plane| {
            let mut previous = 0;
            (self.numbers)().map(move |value| {
                let bits = self.bits(value);
                let difference = bits.wrapping_sub(std::mem::replace(&mut previous, bits)).cast_signed();
                (difference << 1 ^ difference >> 31).to_le_bytes()[plane]
            })
        })
    }
}
