//! Numbers for each cell, as files that open in the right place.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridway::{Cell, Field, FieldKind, Minimize};
use gridway_draw::{Scene, picture};
use gridway_io::{CellValues, Format, Output, footprint, write_values};

use crate::job::Job;
use crate::searching::Searching;
use crate::storeys::Sheet;
use crate::{files, output, placing};

/// Each of its methods drafts a file and what goes beside it, or for `-` prints.
#[derive(Clone, Copy)]
pub struct Writer<'a> {
    pub job: &'a Job,
    pub kind: FieldKind,
    pub is_single: bool,
}

pub fn is_picture(path: &Path) -> bool {
    Format::of_path(path) == Some(Format::Png)
}

/// The files that are written for `path`: one for each storey, with its number, unless they share a picture or a pipe.
pub fn sheet_paths(path: &Path, job: &Job) -> Vec<PathBuf> {
    if job.storeys.building().is_none() || is_picture(path) || Format::of_path(path).is_none() {
        return vec![path.into()];
    }
    let numbered = |storey| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{storey}."));
        name.push(path.extension().unwrap_or_default());
        path.with_file_name(name)
    };
    (0..job.storeys.sheets().len()).map(numbered).collect()
}

/// What writing a field takes besides the field.
pub fn bytes_to_write(path: &Path, job: &Job) -> usize {
    let shape = job.map.grid.shape();
    match Format::of_path(path) {
        Some(Format::Png) => picture::png_bytes(shape, job.storeys.building()),
        // A TIFF is written in strips of at least a row, each plain and then compressed.
        Some(Format::GeoTiff) => 2 * shape.1 * size_of::<f64>(),
        _ => 0,
    }
}

impl Writer<'_> {
    /// `any_time` stands in for infinity in a leave-by field.
    pub fn field(self, path: &Path, field: &Field, any_time: Option<f64>) -> Result<Vec<Output>> {
        if is_picture(path) {
            return self.heat_map(path, field);
        }
        let is_leave_by = self.kind == FieldKind::LeaveBy;
        let none = if is_leave_by { f64::NEG_INFINITY } else { f64::INFINITY };
        let any_time = any_time.filter(|_| is_leave_by);
        self.check_range(path, field, any_time)?;
        self.values(path, none, |cell| match field.get(cell) {
            Some(f64::INFINITY) => any_time.unwrap_or(f64::INFINITY),
            value => value.unwrap_or(none),
        })
    }

    pub fn values(self, path: &Path, missing: f64, value_at: impl Fn(Cell) -> f64) -> Result<Vec<Output>> {
        let Self { job, is_single, .. } = self;
        let write_sheet = |sheet: &Sheet, format, out: &mut dyn Write| {
            let (shape, placement) = (sheet.shape, sheet.placement.as_ref());
            let value_at = &|cell| value_at(sheet.cell(cell));
            write_values(CellValues { shape, placement, value_at, is_single }, format, missing, out)
        };
        let Some(format) = Format::of_path(path) else {
            output::print(|out| {
                job.storeys.sheets().iter().enumerate().try_for_each(|(storey, sheet)| {
                    out.write_all(if storey > 0 { b"\n" } else { b"" })?;
                    write_sheet(sheet, Format::Csv, out)
                })
            })?;
            return Ok(Vec::new());
        };
        let (paths, mut drafts) = (sheet_paths(path, job), Vec::new());
        for (sheet, path) in job.storeys.sheets().iter().zip(&paths) {
            drafts.push(files::draft(path, |out| write_sheet(sheet, format, out))?);
            drafts.extend(placing::complete_raster(path, sheet.placement.as_ref(), job)?);
        }
        if let [first, .., last] = &paths[..] {
            output::note(&format!(
                "each storey has a file of its own: {} to {}",
                first.display(),
                last.display()
            ));
        }
        Ok(drafts)
    }

    pub fn picture(
        self,
        path: &Path,
        caption: &str,
        draw: impl FnOnce(Scene, &mut dyn Write) -> io::Result<()>,
    ) -> Result<Vec<Output>> {
        // A field is held meanwhile, and may have an allocation of half its size.
        let held = footprint::numbers(self.job.map.grid.shape()) / 2 * 3;
        let map = Searching::new(self.job, held).map_to_draw()?;
        let draft = files::draft(path, |out| draw(Scene { caption, ..self.job.scene(&map) }, out))?;
        Ok([draft]
            .into_iter()
            .chain(placing::complete_raster(path, self.job.placement(), self.job)?)
            .collect())
    }

    fn heat_map(self, path: &Path, field: &Field) -> Result<Vec<Output>> {
        let total = match self.job.query.rules().minimize {
            Minimize::Steps => "Fewest steps",
            Minimize::Breaches => "Fewest breaches",
            _ => "Least cost",
        };
        let (caption, infinities) = match self.kind {
            FieldKind::FromStart => (format!("{total} from the start"), ["not reached", ""]),
            FieldKind::ToGoal => (format!("{total} to the goal"), ["not reached", ""]),
            FieldKind::Through => (format!("{total} of a route through each cell"), ["on no route", ""]),
            FieldKind::Arrival => ("When the hazard arrives".into(), ["never", "always"]),
            FieldKind::Clearance => ("Distance to the nearest obstacle".into(), ["no obstacle", ""]),
            _ => ("The time before which a cell must be left".into(), ["any time will do", "no way out"]),
        };
        self.picture(path, &caption, |scene, out| picture::heat_map(scene, field, infinities, out))
    }

    /// Looks for values that would mislead once they are written.
    fn check_range(self, path: &Path, field: &Field, any_time: Option<f64>) -> Result<()> {
        let is_for_gis = matches!(Format::of_path(path), Some(Format::GeoTiff | Format::EsriAscii));
        let may_have_any_time = is_for_gis && self.kind == FieldKind::LeaveBy;
        if !may_have_any_time && any_time.is_none() && !self.is_single {
            return Ok(());
        }
        let finite = || field.iter().filter(|value| value.is_finite());
        if self.is_single {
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
            None if may_have_any_time && field.iter().any(|value| value == f64::INFINITY) => output::note(
                "where any time will do the field is infinite, which spoils a GIS's statistics; --any-time X writes \
             X instead",
            ),
            _ => {}
        }
        Ok(())
    }
}
