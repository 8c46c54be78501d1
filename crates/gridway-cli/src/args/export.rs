//! The flags that write routes to files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use gridway::{Explanation, Route};
use gridway_draw::{page, picture};
use gridway_io::Output;

use crate::job::Job;
use crate::staging::Staging;
use crate::{files, placing};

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
        self.draw.iter().try_for_each(|path| admit_drawing(job, path, 0))?;
        job.check_outputs(self.output.iter().chain(&self.draw))
    }

    /// With no route the files are still written, so that no older result is taken for this one.
    pub fn write(&self, job: &Job, routes: &[Route], why: Option<Explanation>, words: &str) -> Result<()> {
        self.write_with(
            job,
            |out| job.route_writer().write_csv(routes, out),
            |out| job.route_writer().write_geojson(routes, out),
            || Staging::new(job, routes, why, words),
        )
    }

    /// Writes all the files or none. Only what they need is called.
    pub fn write_with<'a>(
        &self,
        job: &Job,
        csv: impl FnOnce(&mut dyn Write) -> io::Result<()>,
        geojson: impl FnOnce(&mut dyn Write) -> io::Result<()>,
        stage: impl FnOnce() -> Result<Staging<'a>>,
    ) -> Result<()> {
        let mut drafts = Vec::new();
        match &self.output {
            Some(path) if files::extension(path, EXTENSIONS)? == "csv" => {
                drafts.push(files::draft(path, csv)?)
            }
            Some(path) => {
                drafts.push(files::draft(path, geojson)?);
                placing::note_on_geojson(path, job.placement());
            }
            None => {}
        }
        if !self.draw.is_empty() {
            let staging = stage()?;
            let scene = staging.scene();
            // The page goes first: the allocator may keep what a picture has used, beside the page's search.
            let mut paths: Vec<&PathBuf> = self.draw.iter().collect();
            paths.sort_by_key(|path| files::extension(path, &["html"]).is_err());
            for path in paths {
                admit_drawing(job, path, staging.bytes())?;
                drafts.push(match &files::extension(path, DRAWINGS)?[..] {
                    "png" => files::draft(path, |out| picture::png(scene, out)),
                    "gif" => files::draft(path, |out| picture::gif(scene, out)),
                    _ => staging.draft_page(path),
                }?);
            }
        }
        Ok(drafts.into_iter().try_for_each(Output::keep)?)
    }
}

/// Fails unless there is room to draw `path`, beside the job and the bytes `held` for the scene.
pub fn admit_drawing(job: &Job, path: &Path, held: usize) -> Result<()> {
    let bytes = match &files::extension(path, DRAWINGS)?[..] {
        "png" => picture::png_bytes(job.map.grid.shape(), job.storeys.building()),
        "gif" => picture::gif_bytes(job.map.grid.shape(), job.storeys.building()),
        _ => page::BYTES,
    };
    job.memory_beside_job().holding(held).admit(&format!("drawing {}", path.display()), bytes)
}
