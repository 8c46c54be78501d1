//! `gridway stress`

mod report;

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use gridway_judge::stress::{Failure, Finding, Report, Solution, Stress};
use gridway_judge::{Limits, Problem};

use super::Status;
use crate::args::problem::{ProblemName, ProblemParser};
use crate::args::values;
use crate::progress::Progress;
use crate::{interrupt, json, output};

#[derive(clap::Args)]
#[command(after_help = "The solution runs as you, with no sandbox: use only programs that you trust.")]
pub struct Args {
    /// A built-in problem, or a problem file of your own
    #[arg(value_parser = ProblemParser)]
    problem: ProblemName,
    /// A .cpp, .c, .py, .java or .rs file to build and test; for LeetCode, it may be a bare class Solution
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// A program to test instead, with its arguments; no shell is involved
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Take the right answers from this source file or executable, and not from gridway
    #[arg(long, value_name = "PROGRAM")]
    reference: Option<PathBuf>,
    /// Go on after a finding, and report one small input for each kind of failure
    #[arg(long)]
    all: bool,
    /// The same seed gives the same findings
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// Print the verdict as JSON: a line for each finding
    #[arg(long)]
    json: bool,
    /// Seconds of processor time for each run [default: the problem's, and more for Python and Java]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<f64>,
    /// Megabytes for each run [default: the problem's, and more for Python and Java]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=1 << 30))]
    memory_limit: Option<u64>,
    /// How many small inputs to try before the large ones [default: up to 2000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1 << 30))]
    inputs: Option<u32>,
    /// Seconds to spend on shrinking each failing input, at most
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
    let problem = args.problem.load()?;
    let interrupted = interrupt::flag()?;
    let tested = test(args, &problem, &interrupted);
    if interrupted.load(Ordering::SeqCst) {
        return Ok(Status::Interrupted);
    }
    let (Report { passed, findings, notes, .. }, limits) = tested?;
    for (index, finding) in findings.iter().enumerate() {
        print_finding(args, &problem, finding, index == 0)?;
    }
    if findings.is_empty() && args.json {
        output::print(|out| json::write_line(out, &json::Stressed::new("passed", passed, None, None)))?;
    } else if findings.is_empty() {
        let Limits { seconds, megabytes } = limits;
        output::print_styled(&format!(
            "Passed {passed} inputs, within {seconds} s and {megabytes} MB each.\n"
        ))?;
    } else if args.all && !args.json {
        let kinds = if findings.len() == 1 { "kind" } else { "kinds" };
        output::print_styled(&format!(
            "\nFound {} {kinds} of failure; {passed} inputs passed.\n",
            findings.len()
        ))?;
    }
    notes.iter().for_each(|note| output::note(note));
    Ok(if findings.is_empty() { Status::Done } else { Status::Negative })
}

fn print_finding(args: &Args, problem: &Problem, finding: &Finding, is_first: bool) -> Result<bool> {
    let failure = &finding.failure;
    // A finding is worth printing even if it cannot be saved.
    let saved = save(&args.save, &problem.id, failure)
        .map_err(|error| output::note(&format!("cannot save the input in {}: {error}", args.save.display())))
        .ok();
    if args.json {
        let line = json::Stressed::new(
            report::names(failure.verdict()).0,
            finding.passed,
            Some(failure),
            saved.as_ref(),
        );
        return output::print(|out| json::write_line(out, &line));
    }
    let rule = if is_first { "" } else { "\n----\n\n" };
    output::print_styled(&format!("{rule}{}", report::describe(problem, finding, saved.as_ref())))
}

fn test(args: &Args, problem: &Problem, interrupted: &AtomicBool) -> Result<(Report, Limits)> {
    let solution = match (&args.source, args.command.split_first()) {
        (Some(source), _) => {
            Solution::build(source, problem, interrupted).with_context(|| source.display().to_string())?
        }
        (None, command) => {
            let (program, arguments) = command.context("give a program")?;
            Solution::command_line(program.clone(), arguments)?
        }
    };
    let build_reference = |path: &PathBuf| {
        Solution::of_file(path, problem, interrupted)
            .with_context(|| format!("--reference {}", path.display()))
    };
    let reference = args.reference.as_ref().map(build_reference).transpose()?;
    let usual = solution.allowance(problem.limits);
    let limits = Limits {
        seconds: args.time_limit.unwrap_or(usual.seconds),
        megabytes: args.memory_limit.unwrap_or(usual.megabytes),
    };
    let stress = Stress {
        problem,
        solution: &solution,
        reference: reference.as_ref(),
        limits,
        seed: args.seed,
        small_inputs: args.inputs.map(|count| count as usize),
        finds_all: args.all,
        shrink_time: Duration::from_secs_f64(args.shrink_time),
        interrupted,
    };
    let progress = Progress::new(stress.inputs(), "inputs");
    Ok((stress.run(&|| progress.advance(1))?, limits))
}

/// Saves the pair under the first number for which neither file exists.
fn save(folder: &Path, id: &str, failure: &Failure) -> io::Result<[PathBuf; 2]> {
    let create = |path: &Path, text: &str| {
        let mut draft = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        draft.write_all(text.as_bytes())?;
        draft.persist_noclobber(path).map(drop).map_err(|refusal| refusal.error)
    };
    for number in 1.. {
        let paths = ["in", "out"].map(|extension| folder.join(format!("{id}-{number}.{extension}")));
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
