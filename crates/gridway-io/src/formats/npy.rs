//! NumPy's `.npy`: two dimensions of booleans, integers or floats, in any byte order and memory order.

use std::io::{self, Write};

use npyz::{DType, Deserialize, NpyFile, Order, TypeChar, WriteOptions, WriterBuilder};

use crate::error::Result;
use crate::options::Options;
use crate::{CellValues, Error, Layer};

/// Only an array with named fields has a longer header.
const MOST_HEADER_BYTES: usize = 4096;
/// With no more digits than this in the header, the product of the sizes fits in 64 bits.
const MOST_DIGITS: usize = 18;

pub(crate) fn read(bytes: &[u8], options: &Options) -> Result<Layer> {
    let data_start = check_header(bytes)?;
    let file = NpyFile::new(bytes)
        .map_err(|error| Error::caused_by(format!("the .npy header is not valid: {error}"), error))?;
    let (&[rows, cols], DType::Plain(kind)) = (file.shape(), file.dtype()) else {
        return Err(Error::new(format!(
            "the array has the shape {:?}, but a map has two dimensions",
            file.shape()
        )));
    };
    if file.uses_pickled_array() {
        return Err(Error::new("the array holds Python objects; convert it to numbers with astype(float)"));
    }
    let (size, held) = (kind.size_field(), (bytes.len() - data_start) as u64);
    if rows.saturating_mul(cols).saturating_mul(size) > held {
        return Err(Error::new(format!(
            "the header declares {rows} x {cols} values of {size} bytes, but only {held} bytes follow it"
        )));
    }
    let is_transposed = file.order() == Order::Fortran;
    options.admit(rows, cols, if is_transposed { 16 } else { 8 })?;
    let values = match (kind.type_char(), size) {
        // NumPy takes any byte but 0 for true, and Pillow's arrays hold 255.
        (TypeChar::Bool, 1) => {
            Ok(bytes[data_start..][..file.len() as usize].iter().map(|&byte| f64::from(byte != 0)).collect())
        }
        (TypeChar::Uint, 1) => values::<u8>(file, f64::from),
        (TypeChar::Uint, 2) => values::<u16>(file, f64::from),
        (TypeChar::Uint, 4) => values::<u32>(file, f64::from),
        (TypeChar::Uint, 8) => values::<u64>(file, |value| value as f64),
        (TypeChar::Int, 1) => values::<i8>(file, f64::from),
        (TypeChar::Int, 2) => values::<i16>(file, f64::from),
        (TypeChar::Int, 4) => values::<i32>(file, f64::from),
        (TypeChar::Int, 8) => values::<i64>(file, |value| value as f64),
        (TypeChar::Float, 2) => values::<npyz::half::f16>(file, f64::from),
        (TypeChar::Float, 4) => values::<f32>(file, f64::from),
        (TypeChar::Float, 8) => values::<f64>(file, f64::from),
        _ => return Err(Error::new(format!("the array's type is {kind}; convert it with astype(float)"))),
    }?;
    let shape = (rows as usize, cols as usize);
    Ok(if is_transposed {
        Layer::from_fn(shape, |(row, col)| values[col * shape.0 + row])
    } else {
        Layer::new(shape, values)
    })
}

/// Keeps a header of absurd length, nesting or numbers from its parser. Returns where the data begin.
fn check_header(bytes: &[u8]) -> Result<usize> {
    let (start, length) = match bytes.strip_prefix(b"\x93NUMPY") {
        Some(&[1, _, a, b, ..]) => (10, usize::from(u16::from_le_bytes([a, b]))),
        Some(&[2 | 3, _, a, b, c, d, ..]) => (12, u32::from_le_bytes([a, b, c, d]) as usize),
        _ => return Err(Error::new("this does not begin as a .npy file does")),
    };
    let header =
        bytes[start..].get(..length).ok_or_else(|| Error::new("the file ends inside the .npy header"))?;
    if length > MOST_HEADER_BYTES || header.iter().filter(|byte| b"([{".contains(byte)).count() > 2 {
        return Err(Error::new("the array has named fields; save one of them as a plain array"));
    }
    let numbers = header.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty());
    if numbers.map(<[u8]>::len).sum::<usize>() > MOST_DIGITS {
        return Err(Error::new("the header declares far more values than a file can hold"));
    }
    Ok(start + length)
}

fn values<T: Deserialize>(file: NpyFile<&[u8]>, widen: impl Fn(T) -> f64) -> Result<Vec<f64>> {
    let mut values = Vec::with_capacity(file.len() as usize);
    for value in file.data().map_err(Error::of)? {
        values.push(widen(value.map_err(Error::of)?));
    }
    Ok(values)
}

pub(crate) fn write(layer: CellValues, out: &mut dyn Write) -> io::Result<()> {
    if layer.is_single {
        write_array(layer.shape, layer.iter().map(|value| value as f32), out)
    } else {
        write_array(layer.shape, layer.iter(), out)
    }
}

fn write_array<T: npyz::AutoSerialize>(
    (rows, cols): (usize, usize),
    values: impl Iterator<Item = T>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let shape = [rows as u64, cols as u64];
    let mut writer = WriteOptions::<T>::new().default_dtype().shape(&shape).writer(out).begin_nd()?;
    writer.extend(values)?;
    writer.finish()
}
