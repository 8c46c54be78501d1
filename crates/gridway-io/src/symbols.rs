//! The words for what a cell can be.

use gridway::Symbol;

use crate::Error;
use crate::error::{Result, quoted};

const WORDS: [(&str, Symbol); 7] = [
    ("floor", Symbol::Floor),
    ("wall", Symbol::Wall),
    ("blocked", Symbol::Blocked),
    ("start", Symbol::Start),
    ("goal", Symbol::Goal),
    ("fire", Symbol::Fire),
    ("stairs", Symbol::Stairs),
];
const WAYS: [(&str, u8); 4] = [("east", 1), ("south", 2), ("west", 4), ("north", 8)];
/// For messages.
pub(crate) const CHOICES: &str = "floor, wall, blocked, start, goal, fire, stairs, the ways out of a one-way cell \
    (east, south, west, north, or a sum such as east+north)";

/// The symbol that has this name, in either case.
pub(crate) fn named(word: &str) -> Option<Symbol> {
    fn find<T: Copy>(known: &[(&str, T)], word: &str) -> Option<T> {
        known.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim())).map(|&(_, value)| value)
    }
    let ways = || word.split('+').try_fold(0, |sum, way| Some(sum | find(&WAYS, way)?));
    find(&WORDS, word).or_else(|| ways().map(Symbol::OneWay))
}

/// For the doors: what a word of a legend stands for, such as `wall`, `stairs`, `east+north` or `5`.
///
/// # Errors
/// If it stands for nothing. The error lists the words.
pub fn parse_symbol(word: &str) -> Result<Symbol> {
    named(word)
        .or_else(|| word.trim().parse().ok().map(Symbol::Cost))
        .ok_or_else(|| Error::new(format!("{} is not {CHOICES} or a whole cost up to 255", quoted(word))))
}
