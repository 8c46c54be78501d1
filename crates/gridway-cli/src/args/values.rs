//! Parsers for the values of flags.

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridway::Symbol;
use gridway_io::Format;

pub type Parsed<T> = Result<T, String>;

/// A parser for one of some names, each standing for a value.
pub fn one_of<T: Copy + Send + Sync>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|(name, _)| name)).try_map(|given| {
        choices
            .iter()
            .find(|(name, _)| *name == given)
            .map(|(_, value)| *value)
            .ok_or("not one of the choices")
    })
}

pub fn number(text: &str) -> Parsed<f64> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or(format!("{text:?} is not a finite number"))
}

pub fn size(text: &str) -> Parsed<(usize, usize)> {
    let size =
        text.split_once(',').and_then(|(rows, cols)| rows.trim().parse().ok().zip(cols.trim().parse().ok()));
    size.ok_or("expected ROWS,COLS, in whole numbers from 0".into())
}

/// Whether a flag's value can be a file's name.
pub fn is_there(name: &str) -> bool {
    name == "-" || Path::new(name).exists()
}

pub fn budget(text: &str) -> Parsed<usize> {
    match text.parse::<usize>() {
        Ok(budget) => Ok(budget),
        Err(error) if text == "any" || *error.kind() == std::num::IntErrorKind::PosOverflow => Ok(usize::MAX),
        Err(_) => Err("expected a whole number from 0, or any".into()),
    }
}

/// K, M and G are powers of 1024.
pub fn bytes(text: &str) -> Parsed<usize> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok().filter(|&bytes| bytes > 0);
    bytes
        .map(|bytes| usize::try_from(bytes).unwrap_or(usize::MAX))
        .ok_or("expected a size such as 512M or 4GiB".into())
}

pub fn format() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::all().map(Format::name))
        .try_map(|name| Format::all().find(|format| format.name() == name).ok_or("not a known format"))
}

pub fn legend(mut text: &str) -> Parsed<Vec<(char, Symbol)>> {
    let mut legend = Vec::new();
    // The first character of an entry is always itself, even a comma or an equals sign.
    while let Some(first) = text.chars().next() {
        let tail = &text[first.len_utf8()..];
        let sign = tail.match_indices('=').map(|(at, _)| at).find(|at| !tail[at + 1..].starts_with('='));
        let (others, rest) = sign.map(|at| (&tail[..at], &tail[at + 1..])).ok_or("expected CHARS=MEANING")?;
        let (meaning, rest) = rest.split_once(',').unwrap_or((rest, ""));
        let symbol = gridway_io::parse_symbol(meaning).map_err(|error| error.to_string())?;
        legend.extend(std::iter::once(first).chain(others.chars()).map(|character| (character, symbol)));
        text = rest;
    }
    Ok(legend)
}
