//! `gridway field`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridway::{Field, FieldKind, Minimize, Rules, Searcher};
use gridway_draw::{Scene, picture};
use gridway_io::{CellValues, Format, Output, footprint, write_values};

use super::Status;
use crate::args::values::{self, one_of};
use crate::args::{Fields, JobArgs, RuleArgs, admit_drawing};
use crate::job::Job;
use crate::searching::Searching;
use crate::{files, output, placing};

const KINDS: &[(&str, FieldKind)] = &[
    ("from-start", FieldKind::FromStart),
    ("to-goal", FieldKind::ToGoal),
    ("arrival", FieldKind::Arrival),
    ("leave-by", FieldKind::LeaveBy),
    ("clearance", FieldKind::Clearance),
];
const EXTENSIONS: &[&str] = &["csv", "tsv", "npy", "asc", "tif", "tiff", "png"];

#[derive(clap::Args)]
pub struct Args {
    /// The best total from the starts, the best total to the goals, when the hazard arrives, the time
    /// before which a cell must be left, or the distance to the nearest obstacle
    #[arg(long, value_parser = one_of(KINDS))]
    kind: FieldKind,
    /// Where to write the field: .csv, .tsv, .npy, .asc, .tif or .png, or - for CSV on standard output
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
    /// Also write each cell's next move of a to-goal field: 1 east, then clockwise to 8 north-east; 0 on a
    /// goal; -1 for none
    #[arg(long, value_name = "FILE")]
    next: Option<PathBuf>,
    #[command(flatten)]
    job: JobArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    ensure!(args.next.is_none() || args.kind == FieldKind::ToGoal, "--next goes with --kind to-goal");
    let paths: Vec<&PathBuf> = [&args.output].into_iter().chain(&args.next).collect();
    paths
        .iter()
        .filter(|path| !is_piped(path))
        .try_for_each(|path| files::extension(path, EXTENSIONS).map(drop))?;
    ensure!(
        !args.next.as_deref().is_some_and(is_picture),
        "--next is not a picture; write it as .csv, .npy, .asc or .tif"
    );
    ensure!(args.any_time.is_none_or(f64::is_finite), "--any-time must be a finite number");
    note_idle(args);
    let mut job = args.job.load()?;
    job.query = args.rules.apply(job.query, job.placement.as_ref())?;
    note_idle_rules(args.kind, job.query.rules());
    job.check_outputs(paths.iter().copied())?;
    if is_picture(&args.output) {
        admit_drawing(&job, &args.output, 0)?;
    }
    let writing = paths.iter().map(|path| bytes_to_write(path, job.map.grid.shape())).max().unwrap_or(0);
    let mut drafts = Vec::new();
    if let Some(path) = &args.next {
        let flow = Searching::new(&job, writing).answer(Searcher::flow)?;
        drafts.extend(write_field(args, &job, flow.totals())?);
        drafts.extend(write(args, path, &job, -1.0, |cell| flow.next(cell).map_or(-1.0, back_link))?);
    } else {
        let field = Searching::new(&job, writing)
            .answer(|searcher, grid, query| searcher.field(grid, query, args.kind))?;
        drafts.extend(write_field(args, &job, &field)?);
    }
    drafts.into_iter().try_for_each(Output::keep)?;
    Ok(Status::Done)
}

fn note_idle(args: &Args) {
    if args.any_time.is_some() && args.kind != FieldKind::LeaveBy {
        output::note("--any-time has no effect without --kind leave-by");
    } else if args.any_time.is_some() && is_picture(&args.output) {
        output::note("--any-time has no effect on a picture");
    }
    if args.is_single.is_some() && is_picture(&args.output) && args.next.is_none() {
        output::note("--dtype has no effect on a picture");
    }
}

fn note_idle_rules(kind: FieldKind, rules: &Rules) {
    let has_no_traveller = matches!(kind, FieldKind::Arrival | FieldKind::Clearance);
    for (flag, is_idle) in [
        ("--nearest", rules.nearest),
        ("--waypoints", rules.waypoints),
        ("--facing", rules.facing.is_some() && kind != FieldKind::FromStart),
        ("--body", rules.body > 1 && has_no_traveller),
        ("--inflate", rules.inflate.0 > 0.0 && has_no_traveller),
        ("--turn-cost", rules.turn_cost > 0.0 && has_no_traveller),
    ] {
        if is_idle {
            output::note(&format!("{flag} has no effect on this field"));
        }
    }
}

/// What writing a field takes besides the field.
fn bytes_to_write(path: &Path, shape: (usize, usize)) -> usize {
    match Format::of_path(path) {
        Some(Format::Png) => picture::png_bytes(shape),
        // A TIFF is written in strips of at least a row, each plain and then compressed.
        Some(Format::GeoTiff) => 2 * shape.1 * size_of::<f64>(),
        _ => 0,
    }
}

fn write_field(args: &Args, job: &Job, field: &Field) -> Result<Vec<Output>> {
    if is_picture(&args.output) {
        let picture = heat_map(args, job, field)?;
        return Ok([picture].into_iter().chain(placing::complete_raster(&args.output, job)?).collect());
    }
    let is_leave_by = args.kind == FieldKind::LeaveBy;
    let none = if is_leave_by { f64::NEG_INFINITY } else { f64::INFINITY };
    let any_time = args.any_time.filter(|_| is_leave_by);
    check_range(args, job, field, any_time)?;
    write(args, &args.output, job, none, |cell| match field.get(cell) {
        Some(f64::INFINITY) => any_time.unwrap_or(f64::INFINITY),
        value => value.unwrap_or(none),
    })
}

/// Looks for values that would mislead once they are written.
fn check_range(args: &Args, job: &Job, field: &Field, any_time: Option<f64>) -> Result<()> {
    let is_for_gis = matches!(Format::of_path(&args.output), Some(Format::GeoTiff | Format::EsriAscii));
    let may_have_any_time = is_for_gis && args.kind == FieldKind::LeaveBy;
    if !may_have_any_time && any_time.is_none() && args.is_single != Some(true) {
        return Ok(());
    }
    let (rows, cols) = job.map.grid.shape();
    let values = || (0..rows).flat_map(|row| (0..cols).filter_map(move |col| field.get((row, col))));
    let finite = || values().filter(|value| value.is_finite());
    if args.is_single == Some(true) {
        let beyond = finite().chain(any_time).find(|&value| (value as f32).is_infinite());
        ensure!(
            beyond.is_none(),
            "{:e} is too large for --dtype float32; use float64",
            beyond.unwrap_or(0.0)
        );
    }
    match any_time {
        Some(number) if finite().any(|value| value >= number) => output::note(&format!(
            "some cells must be left by {}, so --any-time {number} cannot be told from a real time",
            finite().fold(number, f64::max)
        )),
        None if may_have_any_time && values().any(|value| value == f64::INFINITY) => output::note(
            "where any time will do the field is infinite, which spoils a GIS's statistics; --any-time X writes \
             X instead",
        ),
        _ => {}
    }
    Ok(())
}

/// Drafts a file of values and what goes beside it, or prints them.
fn write(
    args: &Args,
    path: &Path,
    job: &Job,
    missing: f64,
    value_at: impl Fn(gridway::Cell) -> f64,
) -> Result<Vec<Output>> {
    let (shape, is_single) = (job.map.grid.shape(), args.is_single == Some(true));
    let values = CellValues { shape, placement: job.placement.as_ref(), value_at: &value_at, is_single };
    let Some(format) = Format::of_path(path) else {
        return output::print(|out| write_values(values, Format::Csv, missing, out)).map(|_| Vec::new());
    };
    let draft = files::draft(path, |out| write_values(values, format, missing, out))?;
    Ok([draft].into_iter().chain(placing::complete_raster(path, job)?).collect())
}

fn heat_map(args: &Args, job: &Job, field: &Field) -> Result<Output> {
    let total = match job.query.rules().minimize {
        Minimize::Steps => "Fewest steps",
        Minimize::Breaches => "Fewest breaches",
        _ => "Least cost",
    };
    let (caption, infinities) = match args.kind {
        FieldKind::FromStart => (format!("{total} from the start"), ["not reached", ""]),
        FieldKind::ToGoal => (format!("{total} to the goal"), ["not reached", ""]),
        FieldKind::Arrival => ("When the hazard arrives".into(), ["never", "always"]),
        FieldKind::Clearance => ("Distance to the nearest obstacle".into(), ["no obstacle", ""]),
        _ => ("The time before which a cell must be left".into(), ["any time will do", "no way out"]),
    };
    let map = Searching::new(job, footprint::numbers(field.shape())).map_to_draw()?;
    let scene = Scene { caption: &caption, map: &map, body: 1, arrival: None, routes: &[], reach: None };
    files::draft(&args.output, |out| picture::heat_map(scene, field, infinities, out))
}

fn is_picture(path: &Path) -> bool {
    Format::of_path(path) == Some(Format::Png)
}

fn is_piped(path: &Path) -> bool {
    path == Path::new("-")
}

/// The codes are those of the back-link rasters of GIS tools.
fn back_link((down, right): (isize, isize)) -> f64 {
    [[6.0, 7.0, 8.0], [5.0, 0.0, 1.0], [4.0, 3.0, 2.0]][(down + 1) as usize][(right + 1) as usize]
}
