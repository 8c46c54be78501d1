//! The flags that write routes to files.

use std::path::PathBuf;

use anyhow::Result;
use gridway::Route;
use gridway_io::{Output, write_geojson, write_routes_csv};

use crate::files;
use crate::job::Job;

const EXTENSIONS: &[&str] = &["csv", "geojson"];

#[derive(clap::Args)]
pub struct ExportArgs {
    /// Also write the cells as .csv, or a line in the map's coordinates as .geojson
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl ExportArgs {
    /// Finds what can be found wrong before the search.
    pub fn check(&self, job: &Job) -> Result<()> {
        self.output.iter().try_for_each(|path| files::extension(path, EXTENSIONS).map(drop))?;
        job.check_outputs(&self.output)
    }

    /// With no route the files are still written, so that no older result is taken for this one.
    pub fn write(&self, job: &Job, routes: &[Route]) -> Result<()> {
        let mut drafts = Vec::new();
        if let Some(path) = &self.output {
            let (is_csv, placement) = (files::extension(path, EXTENSIONS)? == "csv", job.placement.as_ref());
            drafts.push(Output::draft(path, |out| match is_csv {
                true => write_routes_csv(routes, placement, out),
                false => write_geojson(routes, placement, job.map.grid.shape().0, out),
            })?);
        }
        Ok(drafts.into_iter().try_for_each(Output::keep)?)
    }
}
