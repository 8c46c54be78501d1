//! The `[symbols]` table.

use std::ops::RangeInclusive;

use gridway::Symbol;
use gridway_io::{is_blank, parse_symbol};

use super::document::{self, Node, Table};
use crate::error::{Result, quoted};
use crate::layout::{Entry, Symbols};

/// Symbols that are not one byte get the codes beyond ASCII, and there are only so many of those.
const MOST_SYMBOLS: usize = 128;
/// The meaning of a symbol that marks the start and the goal alike.
const ENDS: &str = "ends";
/// The meaning of a numeral that is its own cost.
const OWN_COST: &str = "cost";

pub(super) fn symbols(table: &Table, is_spaced: bool) -> Result<Symbols> {
    let mut symbols = Symbols::default();
    for given in &table.entries {
        let (meaning, count) = meaning_and_count(given.node)?;
        let is_ends = meaning.as_text() == Some(ENDS);
        if is_ends && count.as_ref().is_some_and(|count| *count != (2..=2)) {
            return Err(given.error("a map has exactly two ends, so this takes no count".into()));
        }
        symbols.marks_both_ends |= is_ends;
        for text in texts(given, is_spaced)? {
            if symbols.written_as(&text).is_some() {
                return Err(given.error(format!("{} has a meaning already", quoted(&text))));
            }
            if symbols.entries.len() == MOST_SYMBOLS {
                return Err(given.error(format!("a problem has at most {MOST_SYMBOLS} symbols")));
            }
            let meaning = symbol(meaning, &text)?;
            let usual = match meaning {
                _ if is_ends => 2..=2,
                Symbol::Start | Symbol::Goal => 1..=1,
                _ => 0..=usize::MAX,
            };
            let code = match text.as_bytes() {
                &[byte] => byte,
                _ => (MOST_SYMBOLS + symbols.entries.len()) as u8,
            };
            symbols.entries.push(Entry { text, code, meaning, count: count.clone().unwrap_or(usual) });
        }
    }
    let ends = symbols.entries.iter().filter(|entry| matches!(entry.meaning, Symbol::Start | Symbol::Goal));
    if symbols.marks_both_ends && ends.count() > 1 {
        return Err(table.spot().error("with a symbol for both ends, no other can be a start or a goal"));
    }
    Ok(symbols)
}

/// A meaning stands alone, or in `{ is = MEANING, count = COUNT }`.
fn meaning_and_count(node: Node) -> Result<(Node, Option<RangeInclusive<usize>>)> {
    let Ok(table) = node.table() else { return Ok((node, None)) };
    table.check_keys(&["is", "count"], "a key of a symbol")?;
    let meaning =
        table.get("is").ok_or_else(|| table.spot().error("say what the symbol is, as in is = \"floor\""))?;
    let Some(count) = table.get("count") else { return Ok((meaning, None)) };
    let (least, most) = match count.one_or_many()[..] {
        [exact] => (exact, exact),
        [least, most] => (least, most),
        _ => return Err(count.expected("a number, or [least, most]")),
    };
    let least = least.whole(0..=u32::MAX as usize)?;
    Ok((meaning, Some(least..=most.whole(least..=usize::MAX)?)))
}

/// The symbols that a key names: itself, or those of a range such as `0..9` or `a..f`.
fn texts(given: &document::Entry, is_spaced: bool) -> Result<Vec<String>> {
    let texts = match given.key.chars().collect::<Vec<_>>()[..] {
        [first, '.', '.', last] if first < last => {
            (first..=last).take(MOST_SYMBOLS + 1).map(String::from).collect()
        }
        [_] => vec![given.key.to_owned()],
        [_, _, ..] if is_spaced => vec![given.key.to_owned()],
        _ => {
            let cause = "a symbol is one character or a range such as \"a..f\", unless spaced = true";
            return Err(given.error(cause.into()));
        }
    };
    if texts.iter().any(|text| text.contains(|character: char| is_blank(character) || character.is_control()))
    {
        return Err(given.error("a symbol cannot be or hold white space".into()));
    }
    Ok(texts)
}

fn symbol(meaning: Node, text: &str) -> Result<Symbol> {
    match meaning.as_text() {
        Some(ENDS) => Ok(Symbol::Start),
        Some(OWN_COST) => text.parse().map(Symbol::Cost).map_err(|_| {
            meaning
                .spot()
                .error(format!("{} is not a whole cost up to 255; give its cost as a number", quoted(text)))
        }),
        Some(word) => parse_symbol(word)
            .map_err(|error| meaning.spot().error(format!("{error}, nor {ENDS} or {OWN_COST}"))),
        None => meaning.whole(0..=u8::MAX.into()).map(|cost| Symbol::Cost(cost as u8)).map_err(|_| {
            meaning.expected(
                "a word such as \"wall\", or a whole cost up to 255 (the rule cost takes any other)",
            )
        }),
    }
}
