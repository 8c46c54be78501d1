//! The `gridway` command, as a function. Its flags and output are stable; this crate is not a stable API.

mod args;
mod attempt;
mod census;
mod commands;
mod files;
mod help;
mod ids;
mod interrupt;
mod job;
mod json;
mod memory;
mod output;
mod placing;
mod playing;
mod progress;
mod searching;
mod spot;
mod staging;
mod storeys;
mod summary;
mod table;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::commands::{Status, batch, completions, field, generate, info, judge, matrix, route, tradeoffs};

/// Runs the Rust in the manual, as this crate depends on both that it shows.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;

/// Exact shortest routes on grids where a hazard spreads, walls can be broken and zones cost.
#[derive(Parser)]
#[command(name = "gridway", bin_name = "gridway", version, max_term_width = 110)]
#[command(
    after_help = "`gridway COMMAND -h` shows its common flags with examples, and `--help` all of them.\n\
    Positions are ROW,COL, from 0, with row 0 at the top; with --storey they are STOREY,ROW,COL.\n\
    Exit status: 0 done, 1 no route (stress: a failing input), 2 error."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Find the best route
    Route(Box<route::Args>),
    /// List every route that no other beats in cost, steps and breaches at once
    Tradeoffs(Box<tradeoffs::Args>),
    /// Write one number for each cell, such as the cost of reaching it
    Field(Box<field::Args>),
    /// Find the routes between many pairs of cells, on all cores
    Batch(Box<batch::Args>),
    /// Give the least total from each start to each goal, as a table
    Matrix(Box<matrix::Args>),
    /// Say how a map file is understood
    Info(Box<info::Args>),
    /// Answer an online judge's grid problem, with the exact output that it expects
    Judge(judge::Args),
    /// Print a valid input for a judge's problem
    Gen(generate::Args),
    /// Find a small input on which a solution of a judge's problem fails
    #[cfg(unix)]
    Stress(commands::stress::Args),
    /// Find a small input on which a solution fails; needs a Unix system
    #[cfg(not(unix))]
    #[command(disable_help_flag = true)]
    Stress {
        #[arg(allow_hyphen_values = true, hide = true)]
        _arguments: Vec<OsString>,
    },
    /// Print a script that completes commands and flags in a shell
    Completions(completions::Args),
}

/// The commands and flags, for the test that lists them.
#[doc(hidden)]
pub fn command() -> clap::Command {
    Cli::command()
}

fn parse(arguments: Vec<OsString>) -> Result<Command, clap::Error> {
    let is_brief = arguments.iter().any(|argument| argument == "-h");
    let matches = help::arranged(Cli::command(), is_brief).try_get_matches_from(arguments)?;
    Ok(Cli::from_arg_matches(&matches)?.command)
}

/// Runs the command with these arguments, the program's name first, and returns its exit status.
pub fn run(arguments: Vec<OsString>) -> u8 {
    let parsed = match judge::Args::plain(&arguments) {
        Some(args) => Ok(Command::Judge(args)),
        None => parse(arguments),
    };
    let command = match parsed {
        Ok(command) => command,
        Err(usage) => {
            let _ = usage.print();
            return if usage.use_stderr() { Status::Error } else { Status::Done } as u8;
        }
    };
    let outcome = match command {
        Command::Route(args) => route::run(&args),
        Command::Tradeoffs(args) => tradeoffs::run(&args),
        Command::Field(args) => field::run(&args),
        Command::Batch(args) => batch::run(*args),
        Command::Matrix(args) => matrix::run(&args),
        Command::Info(args) => info::run(&args),
        Command::Completions(args) => completions::run(&args, Cli::command()),
        Command::Judge(args) => judge::run(&args),
        Command::Gen(args) => generate::run(&args),
        #[cfg(unix)]
        Command::Stress(args) => commands::stress::run(&args),
        #[cfg(not(unix))]
        Command::Stress { .. } => {
            Err(anyhow::anyhow!("stress needs a Unix system; on Windows, run it in WSL"))
        }
    };
    outcome.unwrap_or_else(|error| {
        output::error(&error);
        Status::Error
    }) as u8
}
