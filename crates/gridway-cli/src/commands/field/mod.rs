//! `gridway field`

mod allocation;
mod writer;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridway::{Cell, FIELD_KINDS, Field, FieldKind, Flow, Rules, Searcher, Slope};
use gridway_io::Output;

use self::writer::{Writer, bytes_to_write, is_picture, sheet_paths};
use super::Status;
use crate::args::values::{self, one_of};
use crate::args::{Fields, JobArgs, RuleArgs, admit_drawing};
use crate::searching::Searching;
use crate::{files, output};

const EXTENSIONS: &[&str] = &["csv", "tsv", "npy", "asc", "tif", "tiff", "png"];
/// What `--next` holds where the next move is a link.
const BY_LINK: f64 = 17.0;

#[derive(clap::Args)]
pub struct Args {
    /// from-start, to-goal: the least total from a start to the cell, or from it to a goal. arrival: when the hazard
    /// comes. leave-by: the time before which the cell must be left. clearance: the distance to an obstacle. through: the
    /// least total of a route that passes the cell
    #[arg(long, value_parser = one_of(FIELD_KINDS))]
    kind: FieldKind,
    /// Where to write the field: .csv, .tsv, .npy, .asc, .tif or .png, or - for CSV on standard output. With
    /// --storey each has a file of its own, such as NAME-0.csv, but all share a .png
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How wide the written numbers are; float32 halves the size and keeps about seven digits [default: float64]
    #[arg(long = "dtype", value_name = "TYPE", value_parser = one_of(&[("float32", true), ("float64", false)]))]
    is_single: Option<bool>,
    /// In a leave-by field, write this finite number where any time will do, so that a GIS's statistics work
    /// [default: inf]
    #[arg(long, value_name = "X", value_parser = values::number, allow_negative_numbers = true)]
    any_time: Option<f64>,
    #[command(flatten)]
    rules: RuleArgs<Fields>,
    /// Also write each cell's next move of a to-goal or leave-by field: 1 east, then clockwise to 8 north-east; 9
    /// to 16 the knight's moves, clockwise from just south of east; 17 a link or stairs; 0 on a goal; -1 for none
    #[arg(long, value_name = "FILE")]
    next: Option<PathBuf>,
    /// Also write which start (from-start) or goal (to-goal, leave-by) gives each cell its value: its id, or else
    /// its place in the order given, from 1; 0 for none. Formats as for -o
    #[arg(long, value_name = "FILE")]
    allocation: Option<PathBuf>,
    #[command(flatten)]
    job: JobArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let paths: Vec<&PathBuf> = [&args.output].into_iter().chain(&args.next).chain(&args.allocation).collect();
    check(args, &paths)?;
    note_idle(args, &paths);
    let mut job = args.job.load_without_noting_idle()?;
    job.query = args.rules.apply(job.query);
    args.job.note_on_travel(&job, Some(args.kind));
    note_idle_rules(args.kind, job.query.rules());
    job.check_outputs(&paths.iter().flat_map(|path| sheet_paths(path, &job)).collect::<Vec<_>>())?;
    paths.iter().filter(|path| is_picture(path)).try_for_each(|path| admit_drawing(&job, path, 0))?;
    let writing = paths.iter().map(|path| bytes_to_write(path, &job)).max().unwrap_or(0);
    let writer = Writer { job: &job, kind: args.kind, is_single: args.is_single == Some(true) };
    let write_field = |field: &Field| writer.field(&args.output, field, args.any_time);

    // Each answer is dropped before the next search, and the last one gives the field.
    let mut drafts = Vec::new();
    if let Some(path) = &args.next {
        let search = if args.kind == FieldKind::LeaveBy { Searcher::leave_by_flow } else { Searcher::flow };
        let flow = Searching::new(&job, writing).answer(search)?;
        if args.allocation.is_none() {
            drafts.extend(write_field(flow.totals())?);
        }
        drafts.extend(writer.values(path, -1.0, |cell| next_move(&flow, cell))?);
    }
    if let Some(path) = &args.allocation {
        let allocation = Searching::new(&job, writing + job.admit_listed_ends()?)
            .answer(|searcher, grid, query| searcher.allocation(grid, query, args.kind))?;
        drafts.extend(write_field(allocation.field())?);
        drafts.extend(allocation::write(writer, path, &allocation)?);
    } else if args.next.is_none() {
        let field = Searching::new(&job, writing)
            .answer(|searcher, grid, query| searcher.field(grid, query, args.kind))?;
        drafts.extend(write_field(&field)?);
    }
    drafts.into_iter().try_for_each(Output::keep)?;
    Ok(Status::Done)
}

/// Finds what can be found wrong without the map.
fn check(args: &Args, paths: &[&PathBuf]) -> Result<()> {
    let is_towards_goals = matches!(args.kind, FieldKind::ToGoal | FieldKind::LeaveBy);
    ensure!(args.next.is_none() || is_towards_goals, "--next goes with --kind to-goal or leave-by");
    ensure!(
        args.allocation.is_none() || is_towards_goals || args.kind == FieldKind::FromStart,
        "--allocation goes with --kind from-start, to-goal or leave-by"
    );
    for path in paths.iter().filter(|path| **path != Path::new("-")) {
        files::extension(path, EXTENSIONS)?;
    }
    ensure!(
        !args.next.as_deref().is_some_and(is_picture),
        "--next is not a picture; write it as .csv, .npy, .asc or .tif"
    );
    ensure!(args.any_time.is_none_or(f64::is_finite), "--any-time must be a finite number");
    Ok(())
}

fn note_idle(args: &Args, paths: &[&PathBuf]) {
    if args.any_time.is_some() && args.kind != FieldKind::LeaveBy {
        output::note("--any-time has no effect without --kind leave-by");
    } else if args.any_time.is_some() && is_picture(&args.output) {
        output::note("--any-time has no effect on a picture");
    }
    if args.is_single.is_some() && paths.iter().all(|path| is_picture(path)) {
        output::note("--dtype has no effect on a picture");
    }
}

fn note_idle_rules(kind: FieldKind, rules: &Rules) {
    let has_no_traveller = matches!(kind, FieldKind::Arrival | FieldKind::Clearance);
    let usual = Rules::default();
    for (flag, is_idle) in [
        ("--nearest", rules.nearest),
        ("--waypoints", rules.waypoints),
        ("--facing", rules.facing.is_some() && kind != FieldKind::FromStart),
        ("--body", rules.body > 1 && has_no_traveller),
        ("--inflate", rules.inflate.0 > 0.0 && has_no_traveller),
        ("--turn-cost", rules.turn_cost > 0.0 && has_no_traveller),
        ("--slope", rules.slope != Slope::Free && has_no_traveller),
        ("--max-climb", rules.max_climb != usual.max_climb && has_no_traveller),
        ("--max-drop", rules.max_drop != usual.max_drop && has_no_traveller),
        ("--max-slope", rules.max_slope != usual.max_slope && has_no_traveller),
        ("--depart", rules.depart != usual.depart && (has_no_traveller || kind == FieldKind::LeaveBy)),
    ] {
        if is_idle {
            output::note(&format!("{flag} has no effect on this field"));
        }
    }
}

fn next_move(flow: &Flow, cell: Cell) -> f64 {
    if flow.is_link(cell) { BY_LINK } else { flow.next(cell).map_or(-1.0, back_link) }
}

/// The codes are those of the back-link rasters of GIS tools, with the knight's moves after them.
fn back_link((down, right): (isize, isize)) -> f64 {
    #[rustfmt::skip]
    const CODES: [[u8; 5]; 5] = [
        [ 0, 14, 0, 15,  0],
        [13,  6, 7,  8, 16],
        [ 0,  5, 0,  1,  0],
        [12,  4, 3,  2,  9],
        [ 0, 11, 0, 10,  0],
    ];
    CODES[(down + 2) as usize][(right + 2) as usize].into()
}
