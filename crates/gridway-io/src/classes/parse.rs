//! Classes as they are written: `VALUE=MEANING`.

use gridway::Symbol;

use super::class::{Meaning, Value};
use crate::error::{Result, quoted};
use crate::{Error, symbols};

pub(crate) fn is_value(text: &str) -> bool {
    value(text).is_ok()
}

/// Whether a word can only be a meaning. `stairs` and `north` may as well be a class's name or part of a title.
pub(crate) fn is_meaning(text: &str) -> bool {
    !matches!(meaning(text), Err(_) | Ok(Meaning::Plain(Symbol::Stairs | Symbol::OneWay(_))))
}

/// A number, with the minus sign that word processors type too.
fn number(text: &str) -> Option<f64> {
    text.trim().replace('−', "-").parse().ok().filter(|number: &f64| !number.is_nan())
}

/// `#rrggbb` or `#rgb`.
fn colour(text: &str) -> Option<[u8; 3]> {
    let digits: Option<Vec<u8>> =
        text.strip_prefix('#')?.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect();
    match digits?[..] {
        [red, green, blue] => Some([red, green, blue].map(|digit| 17 * digit)),
        [a, b, c, d, e, f] => Some([16 * a + b, 16 * c + d, 16 * e + f]),
        _ => None,
    }
}

/// `A..B`, where either may be left out, or `A-B`.
fn range(text: &str) -> Option<(f64, f64)> {
    if let Some((low, high)) = text.split_once("..").filter(|_| text != ".." && !text.contains("...")) {
        let end = |end: &str, open: f64| if end.trim().is_empty() { Some(open) } else { number(end) };
        return end(low, f64::NEG_INFINITY).zip(end(high, f64::INFINITY));
    }
    // A hyphen may also be a sign, so each is tried.
    text.match_indices(['-', '–'])
        .find_map(|(at, dash)| number(&text[..at]).zip(number(&text[at + dash.len()..])))
}

pub(super) fn value(text: &str) -> Result<Value> {
    let text = text.trim();
    let value = match &text.to_lowercase()[..] {
        "*" => Some(Value::Rest),
        "nodata" | "no-data" | "nan" => Some(Value::NoData),
        _ => (number(text).map(Value::Number))
            .or(colour(text).map(Value::Colour))
            .or(range(text).map(|(low, high)| Value::Range(low, high))),
    };
    match value {
        Some(Value::Range(low, high)) if low > high => {
            Err(Error::new(format!("the range {} is empty; put the lower end first", quoted(text))))
        }
        Some(value) => Ok(value),
        None => Err(Error::new(format!(
            "{} is not a number, a range such as 20..29, a colour such as #2878ff, nodata or *",
            quoted(text)
        ))),
    }
}

pub(super) fn meaning(text: &str) -> Result<Meaning> {
    let symbol =
        if text.trim().eq_ignore_ascii_case("inf") { Some(Symbol::Blocked) } else { symbols::named(text) };
    let cost = number(text).filter(|cost| (0.0..f64::INFINITY).contains(cost));
    (symbol.map(Meaning::Plain).or(cost.map(Meaning::Cost)))
        .ok_or_else(|| Error::new(format!("{} is not {} or a cost from 0", quoted(text), symbols::CHOICES)))
}
