//! Says in a few words how an output is wrong, or where a program crashed. The words leave out what differs from input
//! to input, so they also tell kinds of failure apart.

use std::process::ExitStatus;

use crate::problem::Problem;
use crate::question::Output;

/// What nearly all problems print for no route.
const USUAL_NO_ROUTE: &str = "-1";
const SIGNS_OF_NO_MEMORY: [&str; 4] =
    ["OutOfMemoryError", "MemoryError", "bad_alloc", "memory allocation of"];

pub(super) fn of_output(problem: &Problem, expected: &str, got: &str) -> &'static str {
    if got.trim().is_empty() {
        return "it prints nothing";
    }
    if expected.split_whitespace().eq(got.split_whitespace()) {
        return "its spaces or line breaks are not right";
    }
    let line = problem.first_wrong_line(expected, got).unwrap_or(0);
    let [expected, got] =
        [expected, got].map(|output| output.trim_end().lines().nth(line).map(str::trim_end));
    let denies_route =
        |line| problem.output.as_ref().map_or(line == USUAL_NO_ROUTE, |output| output.denies_route(line));
    match (expected, got) {
        (None, _) => "it prints too many lines",
        (_, None) => "it prints too few lines",
        (Some(expected), Some(got)) => match (denies_route(expected), denies_route(got)) {
            (true, false) => "there is no route, but it does not say so",
            (false, true) => "there is a route, but it finds none",
            _ if matches!(problem.output, Some(Output::AnyPath)) => "its path is not right",
            _ => of_line(problem, expected, got),
        },
    }
}

fn of_line(problem: &Problem, expected: &str, got: &str) -> &'static str {
    let mut pairs = expected.split_whitespace().zip(got.split_whitespace());
    let differing = pairs.find(|(expected, got)| !problem.is_same_word(expected, got));
    match differing.map(|(expected, got)| (expected.parse::<f64>(), got.parse::<f64>())) {
        Some((Ok(expected), Ok(got))) if got > expected => "its answer is too high",
        Some((Ok(expected), Ok(got))) if got < expected => "its answer is too low",
        _ => "its output is not right",
    }
}

pub(super) fn lacks_memory(errors: &str) -> bool {
    SIGNS_OF_NO_MEMORY.iter().any(|sign| errors.contains(sign))
}

pub(super) fn of_crash(status: ExitStatus, errors: &str) -> String {
    let mut words = errors.split(|character: char| !character.is_alphanumeric());
    let is_exception =
        |word: &&str| ["Error", "Exception"].iter().any(|end| word.len() > end.len() && word.ends_with(end));
    let exception = words.rfind(is_exception).map_or(String::new(), |name| format!(" after {name}"));
    let line = line_of_crash(errors).map_or(String::new(), |line| format!(" on line {line}"));
    format!(
        "it ended with {status}{}{exception}{line}",
        if exception.is_empty() && line.is_empty() { "" } else { "," }
    )
}

/// Python's traceback ends at the fault. Java's and Rust's begin there, perhaps inside their own library.
fn line_of_crash(errors: &str) -> Option<&str> {
    let mut own_lines =
        errors.lines().filter(|line| !line.contains("java.base") && !line.contains("/rustc/"));
    let after = match errors.rsplit_once("solution.py\", line ").or(errors.rsplit_once(".py\", line ")) {
        Some((_, after)) => after,
        None => own_lines.find_map(|line| line.split_once(".java:").or(line.split_once(".rs:")))?.1,
    };
    after.split(|character: char| !character.is_ascii_digit()).next().filter(|digits| !digits.is_empty())
}
