//! What went wrong with a file, and where.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How many characters of a bad value a message quotes.
pub(crate) const QUOTED_CHARACTERS: usize = 30;

/// A bad value as a message shows it.
pub(crate) fn quoted(text: &str) -> String {
    format!("{:?}", text.trim().chars().take(QUOTED_CHARACTERS).collect::<String>())
}

/// Shared, so that errors can be cloned. It is only ever read, so a panic cannot leave it half changed.
type Source = Arc<AssertUnwindSafe<Box<dyn std::error::Error + Send + Sync>>>;

/// A file that cannot be read or written. Its text gives the file, the place and the cause.
///
/// If the cause is another error, such as a [`std::io::Error`], that is its
/// [`source`](std::error::Error::source). The text already includes the source's.
#[derive(Clone, Debug)]
pub struct Error {
    file: Option<PathBuf>,
    line: Option<usize>,
    column: Option<usize>,
    message: String,
    is_memory: bool,
    source: Option<Source>,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        let message = message.to_string();
        Self { file: None, line: None, column: None, message, is_memory: false, source: None }
    }

    /// Says what `source` says.
    pub(crate) fn of(source: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self::caused_by(source.to_string(), source)
    }

    /// Says only `message`, which should quote `source`.
    pub(crate) fn caused_by(
        message: impl fmt::Display,
        source: impl std::error::Error + Send + Sync + 'static,
    ) -> Self {
        Self { source: Some(Arc::new(AssertUnwindSafe(Box::new(source)))), ..Self::new(message) }
    }

    pub(crate) fn memory(message: impl fmt::Display) -> Self {
        Self { is_memory: true, ..Self::new(message) }
    }

    pub(crate) fn on_line(line: usize, message: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(message) }
    }

    pub(crate) fn at(line: usize, column: usize, message: impl fmt::Display) -> Self {
        Self { column: Some(column), ..Self::on_line(line, message) }
    }

    /// Names the file, unless the error is about another one that it refers to.
    pub(crate) fn in_file(self, file: &Path) -> Self {
        Self { file: self.file.or_else(|| Some(file.to_owned())), ..self }
    }

    pub(crate) fn with_remark(mut self, remark: Option<&str>) -> Self {
        self.message.extend(remark.map(|remark| format!(" ({remark})")));
        self
    }

    /// Whether the file was refused only for the memory that it would take.
    pub fn is_memory(&self) -> bool {
        self.is_memory
    }

    /// The line, from 1, if the error is at a place in text.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The column, from 1, if it is known.
    pub fn column(&self) -> Option<usize> {
        self.column
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", file.display())?;
        }
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, _) => {}
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&*self.source.as_ref()?.0)
    }
}

impl From<gridway::Error> for Error {
    fn from(error: gridway::Error) -> Self {
        Self { is_memory: matches!(error, gridway::Error::Memory { .. }), ..Self::of(error) }
    }
}
