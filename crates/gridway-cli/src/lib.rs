//! The `gridway` command, as a function. Its flags and output are stable; this crate is not a stable API.

mod args;
mod commands;
mod json;
mod output;
mod summary;

use std::ffi::OsString;

use clap::{Parser, Subcommand};

use crate::commands::{Status, judge, route};

/// Exact shortest routes on grids where a hazard spreads, walls can be broken and zones cost.
#[derive(Parser)]
#[command(name = "gridway", bin_name = "gridway", version, max_term_width = 110)]
#[command(after_help = "Positions are ROW,COL, from 0, with row 0 at the top.\n\
    Exit status: 0 done, 1 no route, 2 error.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Find the best route
    Route(Box<route::Args>),
    /// Turn a judge's input into the judge's exact output
    Judge(judge::Args),
}

/// Runs the command with these arguments, the program's name first, and returns its exit status.
pub fn run(arguments: Vec<OsString>) -> u8 {
    let command = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.command,
        Err(usage) => {
            let _ = usage.print();
            return if usage.use_stderr() { Status::Error } else { Status::Done } as u8;
        }
    };
    let outcome = match command {
        Command::Route(args) => route::run(&args),
        Command::Judge(args) => judge::run(&args),
    };
    outcome.unwrap_or_else(|error| {
        output::error(&error);
        Status::Error
    }) as u8
}
