//! `gridway judge`

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridway_judge::{PROBLEMS, Problem};

use super::Status;
use crate::args::values;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// The problem
    #[arg(value_parser = values::problem(), required_unless_present = "list")]
    problem: Option<&'static Problem>,
    /// The input [default: standard input]
    file: Option<PathBuf>,
    /// List the problems, with the judge's limits
    #[arg(long, conflicts_with = "problem")]
    list: bool,
}

impl Args {
    /// The usual call, `judge PROBLEM`, recognised without the parser, which takes longer to build than many
    /// inputs take to solve.
    pub fn plain(arguments: &[OsString]) -> Option<Self> {
        let [_, command, id] = arguments else { return None };
        let problem = PROBLEMS.iter().find(|problem| command == "judge" && id == problem.id)?;
        Some(Self { problem: Some(problem), file: None, list: false })
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let Some(problem) = args.problem else {
        let line = |Problem { id, title, limits, .. }: &Problem| {
            format!("{id:10}{} s {:4} MB  {title}\n", limits.seconds, limits.megabytes)
        };
        output::print_styled(&PROBLEMS.iter().map(line).collect::<String>())?;
        return Ok(Status::Done);
    };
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
