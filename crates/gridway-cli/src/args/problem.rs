//! The problem that `judge`, `gen` and `stress` work on.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, Command};
use gridway_judge::{BuiltIn, Error, PROBLEMS, Problem};

use crate::output;

#[derive(Clone)]
pub enum ProblemName {
    BuiltIn(&'static BuiltIn),
    File(PathBuf),
}

impl ProblemName {
    pub fn load(&self) -> Result<Problem, Error> {
        match self {
            Self::BuiltIn(built_in) => Ok(built_in.problem()),
            Self::File(path) => Problem::open(path),
        }
    }
}

/// Takes an id or else a file, and offers the ids.
#[derive(Clone)]
pub struct ProblemParser;

impl TypedValueParser for ProblemParser {
    type Value = ProblemName;

    fn parse_ref(
        &self,
        command: &Command,
        _: Option<&Arg>,
        given: &OsStr,
    ) -> Result<ProblemName, clap::Error> {
        if let Some(built_in) = given.to_str().and_then(BuiltIn::named) {
            return Ok(ProblemName::BuiltIn(built_in));
        }
        if Path::new(given).exists() {
            return Ok(ProblemName::File(given.into()));
        }
        let (given, ids) =
            (output::inert(&given.to_string_lossy()), PROBLEMS.iter().map(|problem| problem.id));
        let cause =
            format!("'{given}' is neither a problem file nor one of {}", ids.collect::<Vec<_>>().join(", "));
        Err(command.clone().error(ErrorKind::InvalidValue, cause))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(PROBLEMS.iter().map(|problem| PossibleValue::new(problem.id))))
    }
}
