//! The symbols of a problem's map.

use std::ops::RangeInclusive;

use gridway::{Legend, Symbol};

pub(crate) struct Entry {
    /// As it is written.
    pub text: String,
    /// The byte that stands for it in a row: itself, if it is one.
    pub code: u8,
    pub meaning: Symbol,
    /// How many a map has.
    pub count: RangeInclusive<usize>,
}

impl Entry {
    /// Whether a map has a fixed number of it.
    pub fn is_counted(&self) -> bool {
        self.count.start() == self.count.end()
    }
}

#[derive(Default)]
pub(crate) struct Symbols {
    /// In the order of the problem file.
    pub entries: Vec<Entry>,
    /// Whether the start's symbol marks both ends: the first in reading order is the start.
    pub marks_both_ends: bool,
}

impl Symbols {
    pub fn legend(&self) -> Legend {
        let mut legend = Legend::empty();
        for entry in &self.entries {
            legend = legend.with(&[entry.code], entry.meaning);
        }
        legend
    }

    /// `code` is that of a symbol.
    pub fn entry(&self, code: u8) -> &Entry {
        self.entries.iter().find(|entry| entry.code == code).expect("a map holds only its problem's symbols")
    }

    pub fn written_as(&self, text: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.text == text)
    }

    /// The first symbol with this meaning.
    pub fn code_of(&self, meaning: Symbol) -> Option<u8> {
        self.entries.iter().find(|entry| entry.meaning == meaning).map(|entry| entry.code)
    }

    pub fn has(&self, meaning: Symbol) -> bool {
        self.code_of(meaning).is_some()
    }

    /// The symbols that are costs, the cheapest first.
    pub fn costs(&self) -> Vec<u8> {
        let mut costs = Vec::new();
        for entry in &self.entries {
            if let Symbol::Cost(cost) = entry.meaning {
                costs.push((cost, entry.code));
            }
        }
        costs.sort_unstable();
        costs.into_iter().map(|(_, code)| code).collect()
    }

    /// What a cell is when there is nothing special about it.
    pub fn plain(&self) -> Option<u8> {
        let is_plain = |entry: &&Entry| entry.meaning == Symbol::Floor && *entry.count.end() == usize::MAX;
        let floor = self.entries.iter().find(is_plain).map(|entry| entry.code);
        floor.or_else(|| self.costs().first().copied()).or(self.entries.first().map(|entry| entry.code))
    }

    /// What the generator builds its walls of.
    pub fn obstacle(&self) -> Option<u8> {
        self.code_of(Symbol::Wall).or(self.code_of(Symbol::Blocked))
    }

    pub fn are_numerals(&self) -> bool {
        self.entries.iter().all(|entry| entry.text.parse::<i32>().is_ok())
    }

    /// For messages.
    pub fn list(&self) -> String {
        self.entries.iter().map(|entry| &entry.text[..]).collect::<Vec<_>>().join(" ")
    }
}
