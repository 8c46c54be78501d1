//! Classes from a table of two columns, or from lines of `VALUE=MEANING`.

use super::number;
use super::records::{self, Record};
use crate::error::Result;
use crate::options::Options;
use crate::{Classes, Decimal, Error, classes};

/// More than a tile set or a land cover scheme has. Adding one takes time in proportion to their number.
const MOST_CLASSES: usize = 1 << 16;

pub(crate) fn read_classes(text: &str, options: &Options) -> Result<Classes> {
    let delimiter = records::delimiter(text);
    let mut rows = records::split(text, delimiter, 1, options)?;
    rows.retain(|row| !row.is_empty() && !row.is_comment());
    if rows.len() > MOST_CLASSES {
        return Err(Error::new(format!(
            "there are more than {MOST_CLASSES} classes; use ranges such as 20..29"
        )));
    }
    let decimal = number::decimal_mark(&rows, delimiter, options)?;
    let (mut classes, mut has_begun) = (Classes::default(), false);
    for row in &rows {
        let on_line = |error| Error::on_line(row.line, error);
        let line = row.filled().collect::<Vec<_>>().join(if delimiter.is_some() { "," } else { " " });
        if line.split_once('=').is_some_and(|(value, _)| classes::is_value(value)) {
            classes.add_list(&line).map_err(on_line)?;
        } else if has_begun || !is_heading(row) {
            add_row(&mut classes, row, decimal).map_err(on_line)?;
        } else {
            continue;
        }
        has_begun = true;
    }
    if !has_begun {
        return Err(Error::new("there are no classes here; expected lines such as 11,blocked and 21,0.5"));
    }
    Ok(classes)
}

/// A first class with one typing mistake is no heading: it must be reported.
fn is_heading(row: &Record) -> bool {
    let fields: Vec<&str> = row.filled().collect();
    !classes::is_value(fields[0]) && !matches!(fields[..], [_, meaning] if classes::is_meaning(meaning))
}

fn add_row(classes: &mut Classes, row: &Record, decimal: Decimal) -> Result<()> {
    let plain = |field: &str| match number::finite(field, decimal) {
        Some(number) => number.to_string(),
        None if decimal == Decimal::Comma => field.replace(',', "."),
        None => field.into(),
    };
    match row.filled().take(3).collect::<Vec<_>>()[..] {
        [_, second, third] if number::is_number(second) && classes::is_meaning(&plain(third)) => {
            Err(Error::new(
                "expected a value and its meaning, but there are three; write a range in one column, as in 20..29",
            ))
        }
        // What follows, such as the class's name, is for people.
        [value, meaning, ..] => classes.add(&plain(value), &plain(meaning)),
        _ => Err(Error::new("expected a value and its meaning, such as 11,blocked")),
    }
}
