//! `gridway tradeoffs`

use anyhow::Result;
use gridway::Searcher;

use super::Status;
use crate::args::{ExplainArgs, ExportArgs, JobArgs};
use crate::searching::Searching;
use crate::{json, output, summary};

#[derive(clap::Args)]
pub struct Args {
    /// Print the routes as JSON
    #[arg(long)]
    json: bool,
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
    let mut searching = Searching::new(&job, 0);
    let routes = searching.answer(Searcher::tradeoffs)?;
    let why = if routes.is_empty() { args.explain.why(&mut searching)? } else { None };
    drop(searching);
    let words =
        if routes.is_empty() { summary::no_route(&job, why) } else { summary::tradeoffs(&job, &routes) };
    args.export.write(&job, &routes, why, &words)?;
    match args.json {
        true => output::print(|out| json::write_line(out, &json::Tradeoffs::new(&job, &routes, why)))?,
        false => output::print_styled(&words)?,
    };
    Ok(if routes.is_empty() { Status::Negative } else { Status::Done })
}
