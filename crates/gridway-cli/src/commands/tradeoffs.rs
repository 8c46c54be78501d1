//! `gridway tradeoffs`

use anyhow::Result;
use gridway::Searcher;

use super::Status;
use crate::args::{ExportArgs, JobArgs};
use crate::{job, json, output, summary};

#[derive(clap::Args)]
pub struct Args {
    /// Print the routes as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    export: ExportArgs,
    #[command(flatten)]
    job: JobArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let job = args.job.load()?.with_default_ends();
    args.export.check(&job)?;
    let mut searcher = job.searcher();
    let routes = job.search(&mut searcher, Searcher::tradeoffs)?;
    let why = if routes.is_empty() { job::explain(&mut searcher, &job.map.grid, &job.query)? } else { None };
    let words =
        if routes.is_empty() { summary::no_route(&job, why) } else { summary::tradeoffs(&job, &routes) };
    args.export.write(&job, &routes, &words, &mut searcher)?;
    match args.json {
        true => output::print(|out| json::write_line(out, &json::Tradeoffs::new(&routes, why)))?,
        false => output::print_styled(&words)?,
    };
    Ok(if routes.is_empty() { Status::Negative } else { Status::Done })
}
