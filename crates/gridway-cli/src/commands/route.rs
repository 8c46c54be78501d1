//! `gridway route`

use anyhow::Result;
use gridway::{FieldKind, Route, Searcher};
use gridway_draw::{Scene, terminal};

use super::{Status, each_start};
use crate::args::{ExplainArgs, ExportArgs, JobArgs};
use crate::job::Job;
use crate::playing;
use crate::searching::Searching;
use crate::staging::Staging;
use crate::{json, output, summary};

#[derive(clap::Args)]
pub struct Args {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Animate the route in the terminal first
    #[arg(long)]
    play: bool,
    /// Give each start its own route, to its best goal: as a table with ids and leave-by times, which -o writes as
    /// .csv or as one layer of .geojson
    #[arg(long, conflicts_with = "play")]
    each_start: bool,
    #[command(flatten)]
    explain: ExplainArgs,
    #[command(flatten)]
    export: ExportArgs,
    #[command(flatten)]
    job: JobArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let job = args.job.load()?.with_default_ends();
    args.export.check(&job)?;
    if args.each_start {
        return each_start::run(&job, &args.explain, &args.export, args.json);
    }
    if args.play {
        playing::check_playable(&job)?;
    }
    let mut searching = Searching::new(&job, 0);
    let route = searching.answer(Searcher::route)?;
    let why = if route.is_none() { args.explain.why(&mut searching)? } else { None };
    drop(searching);
    let words =
        route.as_ref().map_or_else(|| summary::no_route(&job, why), |route| summary::route(&job, route));
    args.export.write(&job, route.as_slice(), why, &words)?;
    if args.play && !playing::play(Staging::new(&job, route.as_slice(), why, &words)?.scene())? {
        return Ok(Status::Interrupted);
    }
    match (&route, args.json) {
        (Some(route), true) => {
            output::print(|out| json::write_line(out, &json::Found::new(&job, route, true)))?
        }
        (None, true) => output::print(|out| json::write_line(out, &json::Missing::new(&job, why)))?,
        (_, false) => output::print_styled(&(words + &drawing(&job, route.as_ref())?))?,
    };
    Ok(if route.is_some() { Status::Done } else { Status::Negative })
}

/// The map as it is when the route ends, or nothing if it does not fit the terminal.
fn drawing(job: &Job, route: Option<&Route>) -> Result<String> {
    if !playing::fits_terminal(job) {
        return Ok(String::new());
    }
    let mut searching = Searching::new(job, 0);
    let (map, arrival) = (searching.map_to_draw()?, searching.hazard_field(FieldKind::Arrival)?);
    let timed = Scene { depart: job.query.rules().depart, ..job.scene(&map) };
    let time = route.map_or(f64::INFINITY, |route| timed.end_of(route));
    let (body, routes) = (job.query.rules().body, route.map_or(&[][..], std::slice::from_ref));
    let scene = Scene { body, arrival: arrival.as_ref(), routes, ..job.scene(&map) };
    Ok(format!("\n{}", terminal::draw(scene, time, output::room().1)))
}
