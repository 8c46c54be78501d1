//! `gridway judge`

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridway_judge::{BuiltIn, PROBLEMS, Problem};

use super::Status;
use crate::args::problem::{ProblemName, ProblemParser};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// A built-in problem, or a problem file of your own
    #[arg(value_parser = ProblemParser, required_unless_present = "list")]
    problem: Option<ProblemName>,
    /// The input [default: standard input]
    file: Option<PathBuf>,
    /// List the problems, with the judge's limits
    #[arg(long, conflicts_with = "problem")]
    list: bool,
}

impl Args {
    /// The usual call, `judge PROBLEM [FILE]`, recognised without the parser, which takes longer to build than many
    /// inputs take to solve.
    pub fn plain(arguments: &[OsString]) -> Option<Self> {
        let is_file = |word: &OsString| word.as_encoded_bytes().first().is_some_and(|&byte| byte != b'-');
        let (command, id, file) = match arguments {
            [_, command, id] => (command, id, None),
            [_, command, id, file] if is_file(file) => (command, id, Some(file.into())),
            _ => return None,
        };
        let problem = BuiltIn::named(id.to_str()?).filter(|_| command == "judge")?;
        Some(Self { problem: Some(ProblemName::BuiltIn(problem)), file, list: false })
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let Some(problem) = &args.problem else {
        let line = |Problem { id, title, limits, .. }: Problem| {
            format!("{id:10}{} s {:4} MB  {title}\n", limits.seconds, limits.megabytes)
        };
        output::print_styled(&PROBLEMS.iter().map(BuiltIn::problem).map(line).collect::<String>())?;
        return Ok(Status::Done);
    };
    let problem = problem.load()?;
    let answer = match args.file.as_deref().filter(|&path| path != Path::new("-")) {
        Some(path) => {
            let name = || path.display().to_string();
            problem.solve(File::open(path).with_context(name)?).with_context(name)?
        }
        None => problem.solve(io::stdin().lock())?,
    };
    output::print(|out| out.write_all(answer.as_bytes()))?;
    Ok(Status::Done)
}
