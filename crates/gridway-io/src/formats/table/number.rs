//! Numbers as people and spreadsheets spell them.

use super::records::Record;
use crate::error::Result;
use crate::options::Options;
use crate::{Decimal, Error};

const NO_DATA: [&str; 9] = ["", "na", "n/a", "#n/a", "<na>", "null", "none", "nodata", "-"];

/// The value of a field; NaN for no-data.
pub(crate) fn parse(field: &str, decimal: Decimal) -> Option<f64> {
    let (point, group) = if decimal == Decimal::Comma { (',', '.') } else { ('.', ',') };
    if let Some(value) = field.parse::<f64>().ok().filter(|_| !field.contains(group)) {
        // A number too large for a float must not pass as infinity, which is no-data.
        return (!value.is_infinite() || !field.contains(|c: char| c.is_ascii_digit())).then_some(value);
    }
    let field = field.to_lowercase().replace('\u{2212}', "-");
    match &field[..] {
        "true" => return Some(1.0),
        "false" => return Some(0.0),
        "∞" => return Some(f64::INFINITY),
        word if NO_DATA.contains(&word) => return Some(f64::NAN),
        _ => {}
    }
    let (whole, fraction) =
        field.split_once(point).map_or((&field[..], None), |(whole, rest)| (whole, Some(rest)));
    let is_separator =
        |character: char| character == group || matches!(character, '\'' | ' ' | '\u{a0}' | '\u{202f}');
    if whole.contains(is_separator) && !is_grouped(whole, is_separator) {
        return None;
    }
    let plain =
        whole.replace(is_separator, "") + &fraction.map_or(String::new(), |fraction| format!(".{fraction}"));
    plain.parse().ok().filter(|value: &f64| value.is_finite())
}

/// The value of a field, unless it is no-data or infinite.
pub(crate) fn finite(field: &str, decimal: Decimal) -> Option<f64> {
    parse(field, decimal).filter(|number| number.is_finite())
}

/// The value of a field, if it is a whole number from 0 to below `count`.
pub(crate) fn index(field: &str, decimal: Decimal, count: usize) -> Option<usize> {
    let is_index = |number: &f64| number.fract() == 0.0 && (0.0..count as f64).contains(number);
    parse(field, decimal).filter(is_index).map(|number| number as usize)
}

pub(crate) fn is_number(field: &str) -> bool {
    parse(field, Decimal::Point).or_else(|| parse(field, Decimal::Comma)).is_some()
}

/// Whether `whole` is digits in thousands, such as `12,345`.
fn is_grouped(whole: &str, is_separator: impl Fn(char) -> bool) -> bool {
    let are_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let mut groups = whole.trim_start_matches(['-', '+']).split(is_separator);
    groups
        .next()
        .is_some_and(|first| (1..=3).contains(&first.len()) && are_digits(first) && !first.starts_with('0'))
        && groups.all(|group| group.len() == 3 && are_digits(group))
}

/// The decimal mark that the options give. Failing that, it is told from a number that can be read only one
/// way, or else from the delimiter.
pub(super) fn decimal_mark(records: &[Record], delimiter: Option<u8>, options: &Options) -> Result<Decimal> {
    decimal_mark_in(records, |_| true, delimiter, options)
}

/// The same from some of the columns, which count from 0.
pub(crate) fn decimal_mark_in(
    records: &[Record],
    is_read: impl Fn(usize) -> bool,
    delimiter: Option<u8>,
    options: &Options,
) -> Result<Decimal> {
    if let Some(decimal) = options.decimal {
        return Ok(decimal);
    }
    let mut doubtful = None;
    for record in records {
        let fields = (1..).zip(&record.fields).filter(|&(column, _)| is_read(column - 1));
        for (column, field) in fields.filter(|(_, field)| field.contains(['.', ','])) {
            match (parse(field, Decimal::Point), parse(field, Decimal::Comma)) {
                (Some(_), None) => return Ok(Decimal::Point),
                (None, Some(_)) => return Ok(Decimal::Comma),
                // Semicolons go with decimal commas, and other delimiters with points.
                (Some(_), Some(_)) if field.contains(',') != (delimiter == Some(b';')) => {
                    doubtful = doubtful.or(Some((record.line, column, field)));
                }
                _ => {}
            }
        }
    }
    match doubtful {
        Some((line, column, field)) => Err(Error::at(
            line,
            column,
            format!(
                "{field:?} could be a fraction or thousands; say which with --decimal point or --decimal comma"
            ),
        )),
        None => Ok(if delimiter == Some(b';') { Decimal::Comma } else { Decimal::Point }),
    }
}
