//! Numbers packed small for the page; `web/data.js` unpacks them.

use std::io::Write;

use base64::Engine;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde_json::{Value, json};

/// A layer that has lost this many low bits is rounded no further.
const MOST_DROPPED_BITS: u32 = 18;

pub(super) fn deflate(bytes: &[u8]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(5));
    let packed =
        encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory succeeds");
    base64::engine::general_purpose::STANDARD.encode(packed)
}

/// Single-precision numbers less their lowest bits, as differences from the one before, a byte plane at a time.
pub(super) struct Packed {
    values: Vec<f64>,
    dropped_bits: u32,
    is_exact: bool,
    text: String,
}

impl Packed {
    fn new(values: Vec<f64>, dropped_bits: u32) -> Self {
        let (mut planes, mut previous, mut is_exact) = (vec![0; 4 * values.len()], 0u32, true);
        for (index, &value) in values.iter().enumerate() {
            let bits = ((value as f32).to_bits() + (1 << dropped_bits) / 2) >> dropped_bits;
            is_exact &= f64::from(f32::from_bits(bits << dropped_bits)) == value;
            let difference = bits.wrapping_sub(std::mem::replace(&mut previous, bits)).cast_signed();
            let zigzag = (difference << 1 ^ difference >> 31).to_le_bytes();
            (0..4).for_each(|plane| planes[plane * values.len() + index] = zigzag[plane]);
        }
        Self { text: deflate(&planes), values, dropped_bits, is_exact }
    }

    /// Packs the layers, rounding the largest until all fit in about `bytes`. Null for those that are missing.
    pub fn within<const N: usize>(layers: [Option<Vec<f64>>; N], bytes: usize) -> [Value; N] {
        let mut layers = layers.map(|values| values.map(|values| Self::new(values, 0)));
        while layers.iter().flatten().map(|layer| layer.text.len() * 3 / 4).sum::<usize>() > bytes {
            let coarsenable =
                layers.iter_mut().flatten().filter(|layer| layer.dropped_bits < MOST_DROPPED_BITS);
            let Some(largest) = coarsenable.max_by_key(|layer| layer.text.len()) else { break };
            *largest = Self::new(std::mem::take(&mut largest.values), largest.dropped_bits.max(6) + 4);
        }
        layers.map(|layer| json!(layer.map(|layer| json!({"bytes": layer.text, "droppedBits": layer.dropped_bits, "exact": layer.is_exact}))))
    }
}
