//! The flags that write routes to files.

use std::path::PathBuf;

use anyhow::Result;
use gridway::{FieldKind, Route, Searcher};
use gridway_draw::{page, picture};
use gridway_io::{Output, write_geojson, write_routes_csv};

use crate::files;
use crate::job::Job;
use crate::staging::Staging;

const EXTENSIONS: &[&str] = &["csv", "geojson"];
const DRAWINGS: &[&str] = &["png", "gif", "html"];

#[derive(clap::Args)]
pub struct ExportArgs {
    /// Also write the cells as .csv, or a line in the map's coordinates as .geojson
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draw a .png picture, a .gif animation or an interactive .html page (repeatable)
    #[arg(long, value_name = "FILE")]
    draw: Vec<PathBuf>,
}

impl ExportArgs {
    /// Finds what can be found wrong before the search.
    pub fn check(&self, job: &Job) -> Result<()> {
        self.output.iter().try_for_each(|path| files::extension(path, EXTENSIONS).map(drop))?;
        self.draw.iter().try_for_each(|path| files::extension(path, DRAWINGS).map(drop))?;
        job.check_outputs(self.output.iter().chain(&self.draw))
    }

    /// With no route the files are still written, so that no older result is taken for this one.
    pub fn write(&self, job: &Job, routes: &[Route], words: &str, searcher: &mut Searcher) -> Result<()> {
        let mut drafts = Vec::new();
        if let Some(path) = &self.output {
            let (is_csv, placement) = (files::extension(path, EXTENSIONS)? == "csv", job.placement.as_ref());
            drafts.push(Output::draft(path, |out| match is_csv {
                true => write_routes_csv(routes, placement, out),
                false => write_geojson(routes, placement, job.map.grid.shape().0, out),
            })?);
        }
        if !self.draw.is_empty() {
            let staging = Staging::new(job, routes, words, searcher)?;
            let scene = staging.scene();
            for path in &self.draw {
                drafts.push(match &files::extension(path, DRAWINGS)?[..] {
                    "png" => Output::draft(path, |out| picture::png(scene, out)),
                    "gif" => Output::draft(path, |out| picture::gif(scene, out)),
                    _ => {
                        let leave_by = job.hazard_field(searcher, FieldKind::LeaveBy)?;
                        Output::draft(path, |out| page::html(scene, &job.title(), leave_by.as_ref(), out))
                    }
                }?);
            }
        }
        Ok(drafts.into_iter().try_for_each(Output::keep)?)
    }
}
