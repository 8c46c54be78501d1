//! ESRI ASCII grids: a header of keys in any order, then the values, top row first.

use std::io::{self, Write};

use crate::encoding::{Line, lines};
use crate::error::{QUOTED_CHARACTERS, Result};
use crate::options::Options;
use crate::{CellValues, Error, Layer, Placement};

/// A no-data value beyond this stands for the largest single-precision number.
const NEARLY_LARGEST: f64 = 1e38;
/// The relative error of a number that was printed with six digits.
const PRINTING_ERROR: f64 = 1e-5;
const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "xllcenter",
    "yllcorner",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];
const USUAL_NO_DATA: f64 = -9999.0;

pub(crate) fn is_key(word: &str) -> bool {
    KEYS.iter().any(|key| key.eq_ignore_ascii_case(word))
}

fn number(line: Line, word: &str) -> Result<f64> {
    let value = if word.eq_ignore_ascii_case("null") {
        Ok(f64::NAN)
    } else {
        word.parse().or_else(|_| word.replace(',', ".").parse())
    };
    value.map_err(|_| {
        Error::at(
            line.number,
            line.column_of(word),
            format!("{:?} is not a number", word.chars().take(QUOTED_CHARACTERS).collect::<String>()),
        )
    })
}

pub(crate) fn read(text: &str, options: &Options) -> Result<Layer> {
    let mut words = lines(text).flat_map(|line| line.words().map(move |word| (line, word))).peekable();
    let mut header = [None; KEYS.len()];
    while let Some((line, key)) = words.next_if(|(_, word)| is_key(word)) {
        let (_, word) = words
            .next_if(|(next, _)| next.number == line.number)
            .ok_or_else(|| Error::on_line(line.number, format!("{key} has no value")))?;
        let index = KEYS.iter().position(|known| known.eq_ignore_ascii_case(key)).unwrap_or(0);
        if header[index].replace(number(line, word)?).is_some() {
            return Err(Error::on_line(line.number, format!("{key} is given twice")));
        }
    }
    let [cols, rows, x_corner, x_centre, y_corner, y_centre, size, dx, dy, no_data] = header;
    let lacks = |what: &str| Error::on_line(1, format!("the header needs {what}"));
    let count = |count: Option<f64>| {
        count.filter(|count| count.fract() == 0.0 && *count >= 1.0).map(|count| count as u64)
    };
    let (rows, cols) =
        count(rows).zip(count(cols)).ok_or_else(|| lacks("nrows and ncols, as whole numbers from 1"))?;
    let (width, height) = dx
        .or(size)
        .zip(dy.or(size))
        .filter(|size| size.0 > 0.0 && size.1 > 0.0)
        .ok_or_else(|| lacks("a cellsize above 0"))?;
    let anchor =
        |corner: Option<f64>, centre: Option<f64>| corner.xor(centre).map(|value| (value, centre.is_some()));
    let (x, y) = anchor(x_corner, x_centre)
        .zip(anchor(y_corner, y_centre))
        .ok_or_else(|| lacks("xllcorner and yllcorner, or else xllcenter and yllcenter"))?;
    let (left, bottom) = (x.0 - f64::from(x.1) * width / 2.0, y.0 - f64::from(y.1) * height / 2.0);
    let mut placement = Placement::new([left, width, 0.0, bottom + rows as f64 * height, 0.0, -height])
        .ok_or_else(|| lacks("finite coordinates"))?;
    placement.anchor = Some([x, y]);

    let (no_data, cells) = (no_data.unwrap_or(USUAL_NO_DATA), rows.saturating_mul(cols));
    let held = cells.min(text.len() as u64 / 2) as usize;
    options.admit_bytes(held * size_of::<f64>())?;
    let (mut values, mut last_line) = (Vec::with_capacity(held), 1);
    for (line, word) in words {
        let value = number(line, word)?;
        if values.len() as u64 == cells {
            return Err(Error::at(
                line.number,
                line.column_of(word),
                format!("there are more values than the {rows} x {cols} that the header declares"),
            ));
        }
        // The largest single-precision number is a common no-data value, and is printed to varying lengths.
        let is_missing = value == no_data
            || (no_data.abs() > NEARLY_LARGEST && (value / no_data - 1.0).abs() < PRINTING_ERROR);
        values.push(if is_missing { f64::NAN } else { value });
        last_line = line.number;
    }
    if (values.len() as u64) < cells {
        return Err(Error::on_line(
            last_line,
            format!("the file ends after {} values, but the header declares {rows} x {cols}", values.len()),
        ));
    }
    Ok(Layer { placement: Some(placement), ..Layer::new((rows as usize, cols as usize), values) })
}

pub(crate) fn write(layer: CellValues, missing: f64, out: &mut dyn Write) -> io::Result<()> {
    let (rows, cols) = layer.shape;
    let placement = layer.placement.cloned().unwrap_or_else(|| Placement::plain(rows));
    let [left, width, 0.0, top, 0.0, height @ ..0.0] = placement.transform() else {
        return Err(io::Error::other(
            "an .asc grid cannot be turned or upside down, as this map is; write a .tif",
        ));
    };
    writeln!(out, "ncols {cols}\nnrows {rows}")?;
    let anchor = placement
        .anchor
        .unwrap_or([(left, false), (crate::placement::tidy(top + rows as f64 * height), false)]);
    for (axis, (value, is_centre)) in ['x', 'y'].into_iter().zip(anchor) {
        writeln!(out, "{axis}ll{} {value}", if is_centre { "center" } else { "corner" })?;
    }
    if width == -height {
        writeln!(out, "cellsize {width}")
    } else {
        writeln!(out, "dx {width}\ndy {}", -height)
    }?;
    let is_missing = |value: f64| value == missing || value.is_nan();
    // GDAL reads in single precision, unless the no-data value needs double.
    let suits_single = |value: f64| {
        is_missing(value) || (value.is_finite() && value != USUAL_NO_DATA && f64::from(value as f32) == value)
    };
    let no_data = format!("{:?}", if layer.iter().all(suits_single) { USUAL_NO_DATA } else { f64::MIN });
    writeln!(out, "NODATA_value {no_data}")?;
    for row in 0..rows {
        // The space keeps a row that begins with `inf` from being taken for a line of the header.
        layer.row(row).try_for_each(|value| {
            if is_missing(value) { write!(out, " {no_data}") } else { write!(out, " {}", layer.shown(value)) }
        })?;
        writeln!(out)?;
    }
    Ok(())
}
