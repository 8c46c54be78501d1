//! Places from a raster: one for each value other than 0 and no-data.

use gridway::Cells;

use super::collector::Collector;
use super::list::{Places, Role};
use crate::error::Result;
use crate::fitting::{self, Coverage};
use crate::map_file::UNKNOWN_LIKENESS_NOTE;
use crate::options::Options;
use crate::system::Likeness;
use crate::{Error, Format, Id, Layer, MapFile, footprint};

/// Neighbours in reading order that have one value. A map has at most 2^31 cells.
struct Run {
    value: f64,
    first: u32,
    len: u32,
}

/// What a file of places holds. A raster is made into places later, when the file's own bytes have been let go.
pub(crate) enum Found {
    List(Places),
    Raster(Box<Layer>, Format),
}

impl Found {
    pub fn into_places(self, file: &MapFile, role: Role, options: &Options) -> Result<Places> {
        match self {
            Self::List(places) => Ok(places),
            Self::Raster(layer, format) => {
                Ok(Places { format: Some(format), ..places_of(*layer, file, role, options)? })
            }
        }
    }
}

fn places_of(layer: Layer, file: &MapFile, role: Role, options: &Options) -> Result<Places> {
    let coverage = if matches!(role, Role::Fire) { Coverage::Whole } else { Coverage::Partial };
    let Layer { shape, values, placement, companions, mut notes } =
        fitting::fit(layer, file, coverage, options)?;
    let placements = placement.as_ref().zip(file.placement.as_ref());
    if placements.is_some_and(|(own, map)| map.compare_systems(own) == Likeness::Unknown) {
        notes.push(UNKNOWN_LIKENESS_NOTE.into());
    }
    let mut runs = runs_of(&values, &options.holding(size_of_val(&values[..])))?;
    drop(values);
    if runs.is_empty() {
        return Err(Error::new("there are no places here: every cell on the map is 0 or no-data"));
    }
    runs.sort_unstable_by(|a, b| a.value.total_cmp(&b.value).then(a.first.cmp(&b.first)));

    let mut collector = Collector::new(options.holding(size_of_val(&runs[..])));
    for runs in runs.chunk_by(|a, b| a.value == b.value) {
        let most_bytes = runs.iter().map(|run| run.len as usize * footprint::SPAN).sum::<usize>();
        collector.options.check_room(most_bytes.min(footprint::any_cells(shape)))?;
        let indexes = runs.iter().flat_map(|run| run.first..run.first + run.len).map(|index| index as usize);
        let cells: Cells = indexes.map(|index| (index / shape.1, index % shape.1)).collect();
        collector.add(Some(Id::Number(runs[0].value)), cells, true)?;
    }
    Ok(Places { companions, ..collector.finish(&file.map.grid, role, notes)? })
}

fn runs_of(values: &[f64], options: &Options) -> Result<Vec<Run>> {
    let is_marked = |run: &&[f64]| run[0] != 0.0 && run[0].is_finite();
    let count = values.chunk_by(f64::eq).filter(is_marked).count();
    options.admit_bytes(count.saturating_mul(size_of::<Run>()))?;
    let (mut runs, mut first) = (Vec::with_capacity(count), 0);
    for run in values.chunk_by(f64::eq) {
        let len = run.len() as u32;
        if is_marked(&run) {
            runs.push(Run { value: run[0], first, len });
        }
        first += len;
    }
    Ok(runs)
}
