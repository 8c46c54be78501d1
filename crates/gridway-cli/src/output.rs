//! Results go to standard output; notes and errors to standard error.

use std::io::{self, BufWriter, ErrorKind, Write};

use anyhow::{Context, Result};
use gridway::{Cause, Error, Remedy};

/// Writes a result. Returns whether anyone still reads: a closed pipe is not an error.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<bool> {
    let mut out = BufWriter::new(io::stdout().lock());
    forgive_closed_pipe(write(&mut out).and_then(|()| out.flush()))
}

/// Writes text with colours, which are left out unless it goes to a terminal that wants them.
pub fn print_styled(text: &str) -> Result<bool> {
    let mut out = anstream::stdout().lock();
    forgive_closed_pipe(out.write_all(text.as_bytes()).and_then(|()| out.flush()))
}

fn forgive_closed_pipe(written: io::Result<()>) -> Result<bool> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true).context("cannot write to standard output"),
    }
}

/// The rows and columns that a drawing may take. Piped output gets those of a large window.
pub fn room() -> (usize, usize) {
    let size = terminal_size::terminal_size_of(io::stdout());
    size.map_or((60, 120), |(width, height)| (height.0.into(), width.0.into()))
}

/// Whether a map of these rows and columns can be drawn with its key.
pub fn fits((rows, cols): (usize, usize)) -> bool {
    let (height, width) = room();
    rows + 2 <= height && cols <= width
}

pub fn note(note: &str) {
    let _ = writeln!(io::stderr(), "note: {}", inert(note));
}

/// Says what a search ran. A query that was refused ran nothing.
pub fn plan(plan: &str) {
    if !plan.is_empty() {
        let _ = writeln!(io::stderr(), "plan: {plan}");
    }
}

/// The engine says what is wrong; only the command knows its flags.
pub fn hint(error: &Error) -> &'static str {
    match error {
        Error::Memory { needed, limit, .. } if needed > limit => " with --max-memory",
        Error::NotFloor { role: "start", cause: Cause::Walls | Cause::Blocked, .. } => {
            ", or let --snap DISTANCE reach one"
        }
        Error::NotFloor { cause: Cause::Avoid, .. } => "",
        Error::NotFloor { role: "start", .. } => " (--snap DISTANCE)",
        Error::Invalid { remedy: Some(remedy), .. } => match remedy {
            Remedy::GiveStart => " (mark one with S, or give --from ROW,COL)",
            Remedy::GiveGoal => " (mark one with G, or give --to ROW,COL or --to edge)",
            Remedy::GiveGoalCell => " (mark one with G, or give --to ROW,COL)",
            Remedy::ChooseClock => " (--clock cost or --clock steps)",
            Remedy::GiveElevation => " (--elevation FILE)",
            Remedy::LimitSlope => " (--cell-size ground, --max-slope DEGREES)",
            Remedy::DropWaiting => " (--kind from-start or --no-hazard)",
            Remedy::DropHazard => " (--kind leave-by or --no-hazard)",
        },
        _ => "",
    }
}

pub fn error(error: &anyhow::Error) {
    let hint = error.downcast_ref().map_or("", hint);
    let mut causes = Vec::new();
    for cause in error.chain() {
        causes.push(cause.to_string());
        // Its text includes that of its source.
        if cause.is::<gridway_io::Error>() {
            break;
        }
    }
    let _ = writeln!(io::stderr(), "error: {}{hint}", inert(&causes.join(": ")));
}

/// Spells out control characters, so that a file's name or contents cannot drive the terminal.
pub fn inert(text: &str) -> String {
    let spelled = text.chars().map(|character| match character {
        '\n' | '\t' => character.to_string(),
        _ if character.is_control() => character.escape_debug().to_string(),
        _ => character.to_string(),
    });
    spelled.collect()
}
