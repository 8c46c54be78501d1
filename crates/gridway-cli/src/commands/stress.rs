//! `gridway stress`

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use gridway_draw::terminal;
use gridway_judge::stress::{Failure, Report, Solution, Stress, Verdict};
use gridway_judge::{Limits, Problem};

use super::Status;
use crate::args::values;
use crate::progress::Progress;
use crate::{interrupt, json, output};

#[derive(clap::Args)]
#[command(after_help = "The solution runs as you, with no sandbox: use only programs that you trust.")]
pub struct Args {
    /// The problem
    #[arg(value_parser = values::problem())]
    problem: &'static Problem,
    /// A .cpp, .c, .py, .java or .rs file to build and test
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// A program to test instead, with its arguments; no shell is involved
    #[arg(last = true)]
    command: Vec<OsString>,
    /// The same seed gives the same findings
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
    /// Seconds for each run [default: the problem's, and more for Python and Java]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<f64>,
    /// Megabytes for each run [default: the problem's, and more for Python and Java]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=1 << 30))]
    memory_limit: Option<u64>,
    /// How many small inputs to try before the large ones [default: up to 2000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1 << 30))]
    inputs: Option<u32>,
    /// Seconds to spend on shrinking a failing input, at most
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = seconds)]
    shrink_time: f64,
    /// The folder for the failing input and its right output; no file is overwritten
    #[arg(long, value_name = "FOLDER", default_value = ".")]
    save: PathBuf,
}

fn seconds(text: &str) -> Result<f64, String> {
    values::number(text)
        .ok()
        .filter(|seconds| *seconds > 0.0 && *seconds <= 1e6)
        .ok_or("expected a number of seconds above 0".into())
}

pub fn run(args: &Args) -> Result<Status> {
    ensure!(args.save.is_dir(), "{}: --save needs a folder that exists", args.save.display());
    let interrupted = interrupt::flag()?;
    let tested = test(args, &interrupted);
    if interrupted.load(Ordering::SeqCst) {
        return Ok(Status::Interrupted);
    }
    let (Report { passed, failure }, limits) = tested?;
    // A finding is worth printing even if it cannot be saved.
    let saved = failure.as_ref().and_then(|failure| {
        save(args, failure)
            .map_err(|error| {
                output::note(&format!("cannot save the input in {}: {error}", args.save.display()))
            })
            .ok()
    });
    match &failure {
        _ if args.json => {
            let verdict = failure.as_ref().map_or("passed", |failure| names(failure.verdict).0);
            output::print(|out| {
                json::write_line(out, &json::Stressed::new(verdict, passed, failure.as_ref(), saved.as_ref()))
            })?
        }
        Some(failure) => output::print_styled(&describe(args.problem, failure, passed, saved.as_ref()))?,
        None => output::print_styled(&format!(
            "Passed {passed} inputs, within {} s and {} MB each.\n",
            limits.seconds, limits.megabytes
        ))?,
    };
    Ok(if failure.is_some() { Status::Negative } else { Status::Done })
}

fn test(args: &Args, interrupted: &AtomicBool) -> Result<(Report, Limits)> {
    let solution = match (&args.source, args.command.split_first()) {
        (Some(source), _) => {
            Solution::build(source, interrupted).with_context(|| source.display().to_string())?
        }
        (None, command) => command
            .map(|(program, arguments)| Solution::command_line(program.clone(), arguments))
            .context("give a program")?,
    };
    let usual = solution.allowance(args.problem.limits);
    let limits = Limits {
        seconds: args.time_limit.unwrap_or(usual.seconds),
        megabytes: args.memory_limit.unwrap_or(usual.megabytes),
    };
    let stress = Stress {
        problem: args.problem,
        solution: &solution,
        limits,
        seed: args.seed,
        small_inputs: args.inputs.map(|count| count as usize),
        shrink_time: Duration::from_secs_f64(args.shrink_time),
        interrupted,
    };
    let progress = Progress::new(stress.inputs(), "inputs");
    Ok((stress.run(&|| progress.advance(1))?, limits))
}

/// For programs and for people.
fn names(verdict: Verdict) -> (&'static str, &'static str) {
    match verdict {
        Verdict::WrongAnswer => ("wrong-answer", "Wrong answer"),
        Verdict::Crash => ("crash", "Crash"),
        Verdict::TimeLimit => ("time-limit", "Time limit"),
        Verdict::MemoryLimit => ("memory-limit", "Memory limit"),
    }
}

/// Saves the pair under the first number for which neither file exists.
fn save(args: &Args, failure: &Failure) -> io::Result<[PathBuf; 2]> {
    let create = |path: &Path, text: &str| {
        let mut draft =
            tempfile::Builder::new().make_in(&args.save, |path| std::fs::File::create_new(path))?;
        draft.write_all(text.as_bytes())?;
        draft.persist_noclobber(path).map(drop).map_err(|refusal| refusal.error)
    };
    for number in 1.. {
        let paths = ["in", "out"]
            .map(|extension| args.save.join(format!("{}-{number}.{extension}", args.problem.id)));
        if paths.iter().any(|path| path.symlink_metadata().is_ok()) {
            continue;
        }
        let created = create(&paths[0], &failure.input).and_then(|()| {
            create(&paths[1], &failure.expected).inspect_err(|_| drop(std::fs::remove_file(&paths[0])))
        });
        match created {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            created => return created.map(|()| paths),
        }
    }
    unreachable!("some number is free")
}

fn describe(problem: &Problem, failure: &Failure, passed: usize, saved: Option<&[PathBuf; 2]>) -> String {
    let shrunk = if failure.is_shrunk { "shrunk" } else { "shrunk as far as time allowed" };
    let mut text = format!("{} on input {}: {}.\n", names(failure.verdict).1, passed + 1, failure.detail);
    let sections = [
        (&format!("Input, {shrunk}")[..], &failure.input),
        ("Expected", &failure.expected),
        ("Got", &failure.got),
    ];
    for (title, body) in sections
        .into_iter()
        .chain((!failure.errors.is_empty()).then_some(("Its standard error", &failure.errors)))
    {
        text += &format!("\n{title}:\n{}", excerpt(body));
    }
    if let Some(picture) = failure.picture(problem).filter(|picture| output::fits(picture.map.grid.shape())) {
        let time = picture.path.len().checked_sub(1).map_or(f64::INFINITY, |steps| steps as f64);
        text += &format!(
            "\n{}:\n{}",
            picture.caption,
            terminal::draw_path(&picture.map, picture.arrival.as_ref(), &picture.path, time)
        );
    }
    saved.into_iter().fold(text, |text, [input, right]| {
        text + &output::inert(&format!("\nSaved as {} and {}.\n", input.display(), right.display()))
    })
}

/// As much of a text as a screen shows.
fn excerpt(text: &str) -> String {
    const LINES: usize = 40;
    const COLUMNS: usize = 120;
    let cut = |line: &str| {
        let start: String = line.chars().take(COLUMNS).collect();
        format!("{}{}\n", output::inert(&start), if start.len() < line.len() { "..." } else { "" })
    };
    match text.lines().count() {
        0 => "(nothing)\n".into(),
        count @ 1..=LINES => text.lines().take(count).map(cut).collect(),
        count => {
            text.lines().take(LINES / 4).map(cut).collect::<String>()
                + &format!("... ({count} lines in all)\n")
        }
    }
}
