//! `gridway route --each-start`

mod forms;
mod trips;

use anyhow::Result;
use gridway::Searcher;

use self::trips::Trips;
use super::Status;
use crate::args::{ExplainArgs, ExportArgs};
use crate::job::Job;
use crate::searching::Searching;
use crate::staging::Staging;
use crate::table::Dialect;
use crate::{memory, output, summary};

pub fn run(job: &Job, explain: &ExplainArgs, export: &ExportArgs, is_json: bool) -> Result<Status> {
    let held = job.admit_listed_ends()?;
    let mut trips = Trips::new(job, Searching::new(job, held).answer(Searcher::each_start)?);
    let paths: usize = trips.routes.iter().map(memory::of_route).sum();
    trips.explain(explain, &mut Searching::new(job, held + paths))?;

    let (found, count) = (trips.routes.len(), trips.entries.len());
    let caption = format!("Routes for {found} of {}", summary::count(count, "start", "starts"));
    let stranded = trips.stranded();
    export.write_with(
        job,
        |out| forms::table(&trips, Dialect::of_file("csv"), out),
        |out| forms::geojson(&trips, out),
        || Staging::of_each_start(job, &trips.routes, &caption, &stranded, held),
    )?;
    match is_json {
        true => output::print(|out| forms::json_lines(&trips, out))?,
        false => output::print(|out| forms::table(&trips, Dialect::PRINTED, out))?,
    };
    if found < count {
        let verb = if count - found == 1 { "has" } else { "have" };
        output::note(&format!(
            "{} of {} {verb} no route",
            count - found,
            summary::count(count, "start", "starts")
        ));
    }
    Ok(if found > 0 { Status::Done } else { Status::Negative })
}
