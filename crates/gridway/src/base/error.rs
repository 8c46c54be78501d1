//! What can be wrong with a map or a query.

use std::fmt;

use super::cause::Cause;
use super::cells::{Cell, Kind};

/// Bad input, or a search that was stopped. Having no route is not an error.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A cell lies outside the map.
    #[non_exhaustive]
    Outside {
        /// What the cell was meant as, such as `"start"`.
        role: &'static str,
        /// The cell.
        cell: Cell,
        /// The map's rows and columns.
        shape: (usize, usize),
    },
    /// A start or a source of the hazard is not on floor.
    #[non_exhaustive]
    NotFloor {
        /// What the cell was meant as, such as `"start"`.
        role: &'static str,
        /// The cell, in its storey's own rows and columns if it has one.
        cell: Cell,
        /// Its storey, in a [`Building`](crate::Building).
        storey: Option<usize>,
        /// What is there.
        kind: Kind,
        /// Why. Floor that is off limits reads as blocked, and this names the limit.
        cause: Cause,
    },
    /// A row holds a byte that its [`Legend`](crate::Legend) lacks.
    #[non_exhaustive]
    UnknownSymbol {
        /// Where the byte is.
        cell: Cell,
        /// The byte.
        byte: u8,
    },
    /// The search needs more memory than it may, or can, have.
    #[non_exhaustive]
    Memory {
        /// The bytes it needed when it stopped.
        needed: usize,
        /// The limit, in bytes.
        limit: usize,
    },
    /// The searcher's [progress callback](crate::Searcher::on_progress) stopped the search.
    Cancelled,
    /// Any other bad input. The text says what is wrong and what would be right.
    #[non_exhaustive]
    Invalid {
        /// The explanation.
        message: String,
        #[doc(hidden)]
        remedy: Option<Remedy>,
    },
}

/// What would mend an invalid query, so that a door can add how its users write that.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    GiveStart,
    GiveGoal,
    GiveGoalCell,
    ChooseClock,
    DropHazard,
    DropWaiting,
    GiveElevation,
    LimitSlope,
}

/// An [`Error`] on its way out of the crate. It is boxed, so that each `?` passes on one word and not five, which
/// makes the WebAssembly a twelfth smaller.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault(Box<Error>);

/// What is public names `Error` as the second type.
pub(crate) type Result<T, E = Fault> = std::result::Result<T, E>;

impl Fault {
    pub fn invalid(message: impl Into<String>) -> Self {
        Error::Invalid { message: message.into(), remedy: None }.into()
    }

    pub fn mended_by(remedy: Remedy, message: &str) -> Self {
        Error::Invalid { message: message.into(), remedy: Some(remedy) }.into()
    }

    pub fn is_memory(&self) -> bool {
        matches!(*self.0, Error::Memory { .. })
    }
}

impl From<Error> for Fault {
    #[cold]
    #[inline(never)]
    fn from(error: Error) -> Self {
        Self(Box::new(error))
    }
}

impl From<Fault> for Error {
    #[cold]
    #[inline(never)]
    fn from(fault: Fault) -> Self {
        *fault.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Outside { role, cell: (row, col), shape: (rows, cols) } => write!(
                f,
                "the {role} ({row}, {col}) is outside the map, which has {rows} rows and {cols} columns; \
                 positions are (row, col), from 0"
            ),
            Self::NotFloor { role, cell: (row, col), storey, cause, .. } => {
                let advice = match cause {
                    Cause::Walls | Cause::Blocked => "choose a floor cell",
                    Cause::Avoid => "move it, avoid fewer cells, or make the clearance smaller",
                    // Worded to hold also where snap was tried, as it does not pass through walls.
                    _ => "move it, or let snap reach a cell in its line of sight that will do",
                };
                let storey = storey.map(|storey| format!("{storey}, ")).unwrap_or_default();
                write!(f, "the {role} ({storey}{row}, {col}) {}; {advice}", cause.of_cell())
            }
            Self::UnknownSymbol { cell: (row, col), byte } => {
                write!(f, "the symbol '{}' at ({row}, {col}) is not in the legend", byte.escape_ascii())
            }
            Self::Memory { needed, limit } if needed > limit => {
                let (needed, limit) = (Bytes(*needed).to_string(), Bytes(*limit).to_string());
                // Rounding may make the two read the same.
                let amount = if needed == limit { String::new() } else { format!("at least {needed}, ") };
                write!(f, "the search needs {amount}more than its memory limit of {limit}; raise the limit")
            }
            Self::Memory { needed, .. } => {
                write!(f, "the system has no memory left for the {} that this needs", Bytes(*needed))
            }
            Self::Cancelled => f.write_str("the search was cancelled"),
            Self::Invalid { message, .. } => f.write_str(message),
        }
    }
}

impl std::error::Error for Error {}

struct Bytes(usize);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match [(30, "GiB"), (20, "MiB"), (10, "KiB")].into_iter().find(|(shift, _)| self.0 >> shift > 0) {
            Some((shift, unit)) => write!(f, "{:.1} {unit}", self.0 as f64 / f64::from(1 << shift)),
            None => write!(f, "{} bytes", self.0),
        }
    }
}

/// Checks that a number is finite and not negative.
pub(crate) fn non_negative(name: &str, value: f64) -> Result<f64> {
    if value.is_finite() && value >= 0.0 {
        // Adding zero turns -0 into 0, whose bits sort as its value does.
        Ok(value + 0.0)
    } else {
        Err(Fault::invalid(format!("{name} must be a finite number, 0 or more, not {value}")))
    }
}

/// Checks that a number is finite and above 0.
pub(crate) fn positive(name: &str, value: f64) -> Result<()> {
    if value.is_finite() && value > 0.0 {
        return Ok(());
    }
    Err(Fault::invalid(format!("{name} must be a finite number above 0, not {value}")))
}
