//! Faults in an input or in a problem file, with their places.

use std::sync::Arc;
use std::{fmt, io};

/// How many characters of a bad word a message quotes.
const QUOTED_CHARACTERS: usize = 20;

/// A line and a column, both from 1.
#[derive(Clone, Debug)]
pub(crate) struct Spot {
    /// The problem file. An input is named by whoever opened it.
    pub file: Option<Arc<str>>,
    pub line: usize,
    pub column: usize,
}

impl Spot {
    pub fn in_input(line: usize, column: usize) -> Self {
        Self { file: None, line, column }
    }

    /// Where `text` ends if it begins here.
    pub fn after(&self, text: &str) -> Self {
        let (line, column) = match text.rsplit_once('\n') {
            Some((_, last)) => {
                (self.line + text.bytes().filter(|&byte| byte == b'\n').count(), 1 + last.chars().count())
            }
            None => (self.line, self.column + text.chars().count()),
        };
        Self { file: self.file.clone(), line, column }
    }

    pub fn error(&self, message: impl fmt::Display) -> Error {
        Error { spot: Some(self.clone()), ..Error::new(message) }
    }
}

/// A problem file that makes no sense, or input that is not what the problem describes.
#[derive(Debug)]
pub struct Error {
    spot: Option<Spot>,
    message: String,
    is_broken_promise: bool,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self { spot: None, message: message.to_string(), is_broken_promise: false }
    }

    /// At a place in the input.
    pub(crate) fn at(line: usize, column: usize, message: impl fmt::Display) -> Self {
        Spot::in_input(line, column).error(message)
    }

    /// Marks a case that is well formed but that the problem rules out, so that a generator tries another.
    pub(crate) fn into_broken_promise(self) -> Self {
        Self { is_broken_promise: true, ..self }
    }

    pub(crate) fn adding(self, remark: &str) -> Self {
        Self { message: format!("{} ({remark})", self.message), ..self }
    }

    pub(crate) fn is_broken_promise(&self) -> bool {
        self.is_broken_promise
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Spot { file, line, column }) = &self.spot {
            if let Some(file) = file {
                write!(f, "{file}: ")?;
            }
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(error)
    }
}

impl From<gridway::Error> for Error {
    fn from(error: gridway::Error) -> Self {
        Self::new(error)
    }
}

/// The beginning of a word, in quotes.
pub(crate) fn quoted(word: &str) -> String {
    let start: String = word.chars().take(QUOTED_CHARACTERS).collect();
    format!("{start:?}{}", if start.len() < word.len() { "..." } else { "" })
}
