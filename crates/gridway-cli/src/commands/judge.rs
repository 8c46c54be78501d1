//! `gridway judge`

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridway_judge::Problem;

use super::Status;
use crate::args::values;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// The problem
    #[arg(value_parser = values::problem())]
    problem: &'static Problem,
    /// The input [default: standard input]
    file: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Status> {
    let answer = match args.file.as_deref().filter(|&path| path != Path::new("-")) {
        Some(path) => {
            let name = || path.display().to_string();
            args.problem.solve(File::open(path).with_context(name)?).with_context(name)?
        }
        None => args.problem.solve(io::stdin().lock())?,
    };
    output::print(|out| out.write_all(answer.as_bytes()))?;
    Ok(Status::Done)
}
