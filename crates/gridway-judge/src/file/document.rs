//! TOML values that know where they stand.

use std::ops::RangeInclusive;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::{Error, Result, Spot, quoted};
use crate::formula::{Formula, Scope, Vocabulary};

/// A key that is at least this much like a known one is taken for a slip.
const LIKENESS: f64 = 0.8;

pub(super) struct Document<'a> {
    name: Arc<str>,
    text: &'a str,
    /// The offset at which each line begins.
    lines: Vec<usize>,
}

impl<'a> Document<'a> {
    pub fn new(name: &str, text: &'a str) -> Self {
        let later_lines = memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1);
        Self { name: name.into(), text, lines: [0].into_iter().chain(later_lines).collect() }
    }

    pub fn spot(&self, offset: usize) -> Spot {
        let line = self.lines.partition_point(|&start| start <= offset);
        let before = self.text.get(self.lines[line - 1]..offset).unwrap_or("");
        Spot { file: Some(self.name.clone()), line, column: 1 + before.chars().count() }
    }

    pub fn parse(&self) -> Result<DeTable<'a>> {
        if let Some(&start) = self.lines.iter().find(|&&start| is_hash_key(&self.text[start..])) {
            return Err(self.spot(start).error("this is a comment; for the symbol, write \"#\" in quotes"));
        }
        DeTable::parse(self.text).map(Spanned::into_inner).map_err(|error| {
            let start = error.span().map_or(0, |span| span.start);
            let advice =
                "symbols, words and formulas go in quotes, as in \".\" = \"floor\" and to = [\"N - 1\", 0]";
            self.spot(start).error(format!("this is not TOML: {}", error.message())).adding(advice)
        })
    }

    pub fn table(&'a self, table: &'a DeTable<'a>) -> Table<'a> {
        self.table_at(table, 0)
    }

    fn table_at(&'a self, table: &'a DeTable<'a>, start: usize) -> Table<'a> {
        let entry = |(key, value): (&'a Spanned<_>, _)| {
            let text: &'a std::borrow::Cow<str> = key.get_ref();
            Entry { key: text, key_start: key.span().start, node: Node { value, document: self } }
        };
        let mut entries: Vec<Entry> = table.iter().map(entry).collect();
        entries.sort_by_key(|entry| entry.key_start);
        Table { entries, start, document: self }
    }
}

/// Whether text begins like `# = "wall"`, which would leave the maps without walls.
fn is_hash_key(text: &str) -> bool {
    let mut signs = text.bytes().filter(|&byte| byte != b' ');
    signs.next() == Some(b'#')
        && signs.next() == Some(b'=')
        && matches!(signs.next(), Some(b'"' | b'\'' | b'{'))
}

pub(super) struct Entry<'a> {
    pub key: &'a str,
    key_start: usize,
    pub node: Node<'a>,
}

impl Entry<'_> {
    /// An error at the key.
    pub fn error(&self, message: String) -> Error {
        self.node.document.spot(self.key_start).error(message)
    }
}

pub(super) struct Table<'a> {
    /// In the order of the file.
    pub entries: Vec<Entry<'a>>,
    start: usize,
    document: &'a Document<'a>,
}

impl<'a> Table<'a> {
    pub fn spot(&self) -> Spot {
        self.document.spot(self.start)
    }

    pub fn get(&self, key: &str) -> Option<Node<'a>> {
        self.entries.iter().find(|entry| entry.key == key).map(|entry| entry.node)
    }

    /// The table under this key, which may be missing.
    pub fn table(&self, key: &str) -> Result<Self> {
        self.get(key).map_or(Ok(Self { entries: Vec::new(), ..*self }), Node::table)
    }

    /// `what` says what a known key is, as in "a rule".
    pub fn check_keys(&self, known: &[&str], what: &str) -> Result<()> {
        let Some(entry) = self.entries.iter().find(|entry| !known.contains(&entry.key)) else {
            return Ok(());
        };
        let likeness = |other: &str| strsim::jaro_winkler(entry.key, other);
        let advice = match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
            Some(nearest) if likeness(nearest) >= LIKENESS => format!("did you mean {nearest}?"),
            _ => format!("those are {}", known.join(", ")),
        };
        Err(entry.error(format!("{} is not {what}; {advice}", quoted(entry.key))))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    value: &'a Spanned<DeValue<'a>>,
    document: &'a Document<'a>,
}

impl<'a> Node<'a> {
    pub fn spot(self) -> Spot {
        self.document.spot(self.value.span().start)
    }

    /// Where the text inside a string's quotes begins.
    pub fn text_spot(self) -> Spot {
        let written = &self.document.text[self.value.span()];
        let long = written.strip_prefix("\"\"\"").or(written.strip_prefix("'''"));
        let inside = match long {
            Some(inside) => inside.strip_prefix('\n').or(inside.strip_prefix("\r\n")).unwrap_or(inside),
            None => written.get(1..).unwrap_or(written),
        };
        self.document.spot(self.value.span().end - inside.len())
    }

    pub fn expected(self, what: &str) -> Error {
        let found = match self.value.get_ref() {
            DeValue::Table(_) => "a table".into(),
            DeValue::String(text) => quoted(text),
            _ => self.document.text[self.value.span()].lines().next().unwrap_or("").to_owned(),
        };
        self.spot().error(format!("expected {what}, not {found}"))
    }

    pub fn as_text(self) -> Option<&'a str> {
        self.value.get_ref().as_str()
    }

    pub fn as_number(self) -> Option<f64> {
        match self.value.get_ref() {
            DeValue::Integer(whole) => {
                i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|whole| whole as f64)
            }
            DeValue::Float(float) => float.as_str().parse().ok().filter(|number: &f64| !number.is_nan()),
            _ => None,
        }
    }

    pub fn as_items(self) -> Option<Vec<Self>> {
        let array = self.value.get_ref().as_array()?;
        Some(array.iter().map(|value| Self { value, ..self }).collect())
    }

    /// The items of an array, or else the value alone.
    pub fn one_or_many(self) -> Vec<Self> {
        self.as_items().unwrap_or_else(|| vec![self])
    }

    /// The items of an array that has one of these lengths. `what` shows the array.
    pub fn items(self, lengths: RangeInclusive<usize>, what: &str) -> Result<Vec<Self>> {
        self.as_items().filter(|items| lengths.contains(&items.len())).ok_or_else(|| self.expected(what))
    }

    pub fn table(self) -> Result<Table<'a>> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.expected("a table"))?;
        Ok(self.document.table_at(table, self.value.span().start))
    }

    pub fn text(self) -> Result<&'a str> {
        self.as_text().ok_or_else(|| self.expected("text in quotes"))
    }

    pub fn switch(self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.expected("true or false"))
    }

    pub fn positive(self, most: f64) -> Result<f64> {
        let number = self.as_number().filter(|&number| number > 0.0 && number <= most);
        number.ok_or_else(|| self.expected(&format!("a number above 0 and up to {most}")))
    }

    /// Infinity reads as `usize::MAX`.
    pub fn whole(self, range: RangeInclusive<usize>) -> Result<usize> {
        let whole = self.as_number().filter(|&number| number >= 0.0 && number == number.floor());
        whole.map(|whole| whole as usize).filter(|whole| range.contains(whole)).ok_or_else(|| {
            match range.end() {
                &usize::MAX => self.expected(&format!("a whole number from {}", range.start())),
                most => self.expected(&format!("a whole number from {} to {most}", range.start())),
            }
        })
    }

    pub fn one_of<T: Copy>(self, choices: &[(&str, T)]) -> Result<T> {
        let chosen = choices.iter().find(|(word, _)| self.as_text() == Some(word));
        chosen.map(|&(_, value)| value).ok_or_else(|| {
            let words: Vec<String> = choices.iter().map(|(word, _)| quoted(word)).collect();
            self.expected(&format!("one of {}", words.join(", ")))
        })
    }

    /// A number, true or false, or a formula in quotes.
    pub fn formula(self, vocabulary: &Vocabulary) -> Result<Formula> {
        if let Some(text) = self.as_text() {
            return Formula::parse(text, self.text_spot(), vocabulary);
        }
        let number = self.as_number().or(self.value.get_ref().as_bool().map(f64::from));
        let number = number.ok_or_else(|| self.expected("a number, or a formula in quotes"))?;
        Ok(Formula::of_number(number, self.spot()))
    }

    /// A formula with one value for the whole case.
    pub fn single(self, vocabulary: &Vocabulary) -> Result<Formula> {
        let formula = self.formula(vocabulary)?;
        if formula.scope != Scope::Case {
            return Err(formula
                .spot
                .error("expected one number, but this has one for each cell or each line of a list"));
        }
        Ok(formula)
    }
}
