//! Notes on queries that are valid, but whose answers are probably not in the units that were meant.

use gridway::{CellSize, Clock, FieldKind, Minimize, Moves, Rules, Slope};
use gridway_io::Placement;

use crate::job::Job;
use crate::storeys::Sheet;
use crate::{output, summary};

/// A scale that is no farther from 1 than this changes no length to speak of.
const TRUE_TO_SCALE: f64 = 1e-3;
/// In a map of no known system, smaller cells than this are likelier to be in degrees than in metres.
const FINE_CELLS: f64 = 0.01;
/// A degree is thousands of metres, so a cell size below so many times the map's own is in degrees too.
const STILL_DEGREES: f64 = 10.0;

/// Whether the price of a move, or whether it is allowed, depends on its height over its length.
fn uses_slopes(rules: &Rules) -> bool {
    rules.slope != Slope::Free || rules.max_slope != Rules::default().max_slope
}

pub fn note_idle_elevation(job: &Job) {
    let rules = job.query.rules();
    let limits_heights = rules.max_climb.is_finite() || rules.max_drop.is_finite();
    if job.map.grid.has_elevation() && !uses_slopes(rules) && !limits_heights {
        output::note(
            "--elevation has no effect on prices without --slope, nor on moves without --max-slope, --max-climb \
             or --max-drop",
        );
    }
}

/// For a job that was not told how the hazard spreads.
pub fn note_slow_fire(job: &Job) {
    if job.query.rules().moves != Moves::Four && job.query.hazard().fires().next().is_some() {
        output::note(
            "the fire spreads by 4 moves, so on diagonals it is slower than the traveller; --fire-moves 8 gives it \
             diagonals too, and --fire-moves 4 keeps this",
        );
    }
}

/// For a job that was not told what the traveller's time is.
pub fn note_race_in_steps(job: &Job) {
    let rules = job.query.rules();
    if job.query.hazard().fires().next().is_some()
        && (rules.slope != Slope::Free || rules.cell_size == CellSize::Ground)
    {
        output::note(
            "the fire races the traveller's steps, however long they take; --clock cost compares its times with the \
             costs, and --clock steps keeps this",
        );
    }
}

pub fn note_gaps_as_firebreaks(job: &Job) {
    let grid = &job.map.grid;
    let mut cells = job.storeys.sheets().iter().flat_map(Sheet::cells);
    if grid.has_elevation()
        && job.query.hazard().fires().next().is_some()
        && let Some(cell) = cells.find(|&cell| grid.elevation(cell).is_none())
    {
        output::note(&format!(
            "cells with no height, such as {}, are blocked, so they stop the fire too; if they are only gaps in \
             the elevation, gdal_fillnodata closes them",
            job.storeys.spot(cell)
        ));
    }
}

/// For a `field`, or else for routes. `is_chosen` says whether a flag gave the cell size.
pub fn note_on_lengths(job: &Job, field: Option<FieldKind>, is_chosen: bool) {
    let (Some(placement), rules) = (job.placement(), job.query.rules()) else { return };
    let is_timed_by_cost = rules.clock == Clock::Cost && job.is_threatened();
    let is_total = rules.minimize == Minimize::Cost && field != Some(FieldKind::LeaveBy);
    let lengths_matter = is_total || is_timed_by_cost || uses_slopes(rules);
    let (width, height) = placement.cell_size();
    if is_chosen {
        note_degrees(placement, rules);
        note_feet(placement, rules);
    } else if lengths_matter && (placement.is_geographic() || (width, height) != (1.0, 1.0)) {
        let unit = if placement.is_geographic() { "metres" } else { "the map's units" };
        let slopes = if uses_slopes(rules) { ", and slopes take each cell to be 1 wide" } else { "" };
        output::note(&format!(
            "costs count cells, not {unit}{slopes}; --cell-size ground or --preset gis goes by their true size, \
             and --cell-size 1 keeps this"
        ));
    }
    let is_own_size = is_chosen && matches!(rules.cell_size, CellSize::Sides(..));
    if let Some(scale) = placement.mercator_scale(job.storeys.ground().shape)
        && (scale - 1.0).abs() > TRUE_TO_SCALE
        && lengths_matter
        && !is_own_size
    {
        let [scale, width, height] =
            [scale, width / scale, height / scale].map(|number| gridway_draw::number(number, 4));
        output::note(&format!(
            "the map is in a Mercator projection, whose scale here makes lengths {scale} times the true ones; \
             --cell-size {width},{height} is right at its middle, and gdalwarp can bring it into UTM"
        ));
    }
}

fn note_feet(placement: &Placement, rules: &Rules) {
    if let Some(metres) = placement.metres_a_unit()
        && (metres - 1.0).abs() > TRUE_TO_SCALE
        && matches!(rules.slope, Slope::Tobler | Slope::Langmuir)
        && !matches!(rules.cell_size, CellSize::Sides(..))
    {
        let (width, height) = placement.cell_size();
        let [metres, width, height] =
            [metres, width * metres, height * metres].map(|number| gridway_draw::number(number, 4));
        output::note(&format!(
            "the map's unit is {metres} metres, but this --slope gives seconds only for metres; give --cell-size \
             {width},{height} and heights in metres"
        ));
    }
}

fn note_degrees(placement: &Placement, rules: &Rules) {
    let (width, has_slopes) = (placement.cell_size().0, uses_slopes(rules));
    let slopes = if has_slopes { ", so slopes come out far too steep" } else { "" };
    let is_map_size = match rules.cell_size {
        CellSize::Sides(given, _) => has_slopes && given < STILL_DEGREES * width && given < 1.0,
        size => size == CellSize::Map,
    };
    if placement.is_geographic() && is_map_size {
        output::note(&format!(
            "the map's units are degrees, which are not lengths{slopes}; --cell-size ground measures in metres"
        ));
    } else if !placement.has_system() && rules.cell_size == CellSize::Ground && width < FINE_CELLS {
        output::note(&format!(
            "the map names no coordinate system, so its cells are taken to be {} wide; if that is in degrees, a \
             .prj beside it lets them be measured in metres",
            summary::number(width)
        ));
    }
}
