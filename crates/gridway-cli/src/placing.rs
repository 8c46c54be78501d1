//! Makes what is written open in the right place in a GIS, or says why it will not.

use std::path::{Path, PathBuf};

use anyhow::Result;
use gridway_io::{Format, Output, Placement};

use crate::job::Job;
use crate::{files, output};

const NO_COORDINATES: &str = "the map has no coordinates, so a GIS will show this in cells, near the origin";
const NO_SYSTEM: &str = "the map names no coordinate system, so a GIS must be told it; a .prj beside a raster \
    gives it one";
const UNWRITTEN_SYSTEM: &str = "the map's coordinate system cannot be written here, so a GIS must be told it";

fn note(path: &Path, cause: &str) {
    output::note(&format!("{}: {cause}", path.display()));
}

pub fn note_on_geojson(path: &Path, placement: Option<&Placement>) {
    let cause = match placement {
        None => return note(path, NO_COORDINATES),
        Some(placement) if placement.epsg().is_some() || placement.wkt().is_some() => return,
        Some(placement) if placement.has_system() => UNWRITTEN_SYSTEM,
        Some(_) => NO_SYSTEM,
    };
    note(path, &format!("{cause}; until then it will take the numbers for longitude and latitude"));
}

/// Drafts the `.prj` that an `.asc` grid needs.
pub fn complete_raster(path: &Path, placement: Option<&Placement>, job: &Job) -> Result<Option<Output>> {
    let format = Format::of_path(path);
    let is_placed = matches!(format, Some(Format::EsriAscii | Format::GeoTiff));
    let prj = placement.and_then(Placement::prj).filter(|_| format == Some(Format::EsriAscii));
    let fits = |placement: &Placement| {
        prj.is_some() || (format == Some(Format::GeoTiff) && placement.fits_geotiff())
    };
    match placement {
        _ if path.exists() && !path.is_file() => return Ok(None),
        Some(placement) if !is_placed && placement.has_system() && format.is_some() => {
            note(path, "this format holds no coordinates; a .tif opens in the right place in a GIS");
        }
        _ if !is_placed => {}
        None => note(path, NO_COORDINATES),
        Some(placement) if !placement.has_system() => note(path, NO_SYSTEM),
        Some(placement) if !fits(placement) => note(path, UNWRITTEN_SYSTEM),
        Some(_) => {}
    }
    if !is_placed {
        return Ok(None);
    }
    let (prj_path, mut auxiliary) = (path.with_extension("prj"), path.as_os_str().to_owned());
    auxiliary.push(".aux.xml");
    let has_old_prj = format == Some(Format::EsriAscii) && prj.is_none();
    for old in [Some(PathBuf::from(auxiliary)), has_old_prj.then(|| prj_path.clone())].into_iter().flatten() {
        if old.is_file() {
            note(
                &old,
                "this was there before, and a GIS will apply it to the new file; delete it if it is stale",
            );
        }
    }
    // A .prj that was read holds the map's system already.
    match prj.filter(|_| job.check_outputs([&prj_path]).is_ok()) {
        Some(text) => files::draft(&prj_path, |out| out.write_all(text.as_bytes())).map(Some),
        None => Ok(None),
    }
}
