//! `gridway field`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridway::{Field, FieldKind, Minimize, Searcher};
use gridway_draw::{Scene, picture};
use gridway_io::{CellValues, Format, Output, write_values};

use super::Status;
use crate::args::values::one_of;
use crate::args::{Fields, JobArgs, RuleArgs, admit_drawing};
use crate::job::Job;
use crate::searching::Searching;
use crate::{files, output};

const KINDS: &[(&str, FieldKind)] = &[
    ("from-start", FieldKind::FromStart),
    ("to-goal", FieldKind::ToGoal),
    ("arrival", FieldKind::Arrival),
    ("leave-by", FieldKind::LeaveBy),
];
const EXTENSIONS: &[&str] = &["csv", "tsv", "npy", "asc", "tif", "tiff", "png"];

#[derive(clap::Args)]
pub struct Args {
    /// The best total from the starts, the best total to the goals, when the hazard arrives, or the time
    /// before which a cell must be left
    #[arg(long, value_parser = one_of(KINDS))]
    kind: FieldKind,
    /// Where to write the field: .csv, .tsv, .npy, .asc, .tif or .png, or - for CSV on standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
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
    let mut job = args.job.load()?;
    job.query = args.rules.apply(job.query, job.placement.as_ref())?;
    job.check_outputs(paths.iter().copied())?;
    if is_picture(&args.output) {
        admit_drawing(&job, &args.output, 0)?;
    }
    let writing = paths.iter().map(|path| bytes_to_write(path, job.map.grid.shape())).max().unwrap_or(0);
    let mut drafts = Vec::new();
    if let Some(path) = &args.next {
        let flow = Searching::new(&job, writing).answer(Searcher::flow)?;
        drafts.extend(write_field(args, &job, flow.totals())?);
        drafts.extend(write(path, &job, -1.0, |cell| flow.next(cell).map_or(-1.0, back_link))?);
    } else {
        let field = Searching::new(&job, writing)
            .answer(|searcher, grid, query| searcher.field(grid, query, args.kind))?;
        drafts.extend(write_field(args, &job, &field)?);
    }
    drafts.into_iter().try_for_each(Output::keep)?;
    Ok(Status::Done)
}

/// What writing a field takes besides the field.
fn bytes_to_write(path: &Path, shape: (usize, usize)) -> usize {
    match Format::of_path(path) {
        Some(Format::Png) => picture::png_bytes(shape),
        // A TIFF is written in strips of at least a row.
        Some(Format::GeoTiff) => shape.1 * size_of::<f64>(),
        _ => 0,
    }
}

fn write_field(args: &Args, job: &Job, field: &Field) -> Result<Option<Output>> {
    if is_picture(&args.output) {
        return heat_map(args, job, field).map(Some);
    }
    let none = if args.kind == FieldKind::LeaveBy { f64::NEG_INFINITY } else { f64::INFINITY };
    write(&args.output, job, none, |cell| field.get(cell).unwrap_or(none))
}

/// Drafts a file of values, or prints them.
fn write(
    path: &Path,
    job: &Job,
    missing: f64,
    value_at: impl Fn(gridway::Cell) -> f64,
) -> Result<Option<Output>> {
    let values =
        CellValues { shape: job.map.grid.shape(), placement: job.placement.as_ref(), value_at: &value_at };
    match Format::of_path(path) {
        Some(format) => files::draft(path, |out| write_values(values, format, missing, out)).map(Some),
        None => output::print(|out| write_values(values, Format::Csv, missing, out)).map(|_| None),
    }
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
        _ => ("The time before which a cell must be left".into(), ["any time will do", "no way out"]),
    };
    let scene = Scene { caption: &caption, map: &job.map, arrival: None, routes: &[], reach: None };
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
