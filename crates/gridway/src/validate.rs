//! Checks a query against a grid, so that kernels can trust both.

use crate::error::{Result, non_negative};
use crate::{Cells, Error, Grid, Kind, Query};

pub(crate) fn rules(grid: &Grid, query: &Query) -> Result<()> {
    non_negative("the breach cost", query.breach_cost)?;
    non_negative("the margin", query.margin)?;
    if let Some(within) = query.within.filter(|&within| within != f64::INFINITY) {
        non_negative("within", within)?;
    }
    positive("the cell size", query.cell_size)?;
    positive("the fire's pace", query.hazard.pace)?;
    if !(1.0..=2.0).contains(&query.diagonal) {
        return Err(Error::invalid(format!("the diagonal must be from 1 to 2, not {}", query.diagonal)));
    }
    // A total that overflowed to infinity would read as "no route".
    let moves = grid.shape.cells() as f64 + 1.0;
    let dearest = 2.0 * query.cell_size * grid.costs.spread.most.max(1.0) + query.breach_cost;
    if !(2.0 * moves * dearest).is_finite() {
        return Err(Error::invalid(
            "the costs are so large that a total could overflow; scale them down, or block the dearest cells",
        ));
    }
    for (sources, ignition) in &query.hazard.sources {
        if !ignition.is_finite() {
            return Err(Error::invalid(format!("an ignition time must be a finite number, not {ignition}")));
        }
        on_floor(grid, "fire", sources)?;
    }
    match &query.hazard.layer {
        Some(layer) => grid.shape.check_layer("arrival", layer.shape, layer.times.len()),
        None => Ok(()),
    }
}

pub(crate) fn starts(grid: &Grid, query: &Query) -> Result<()> {
    if query.starts.is_empty() {
        return Err(Error::invalid("there is no start; give at least one"));
    }
    on_floor(grid, "start", &query.starts)
}

pub(crate) fn goals(grid: &Grid, query: &Query) -> Result<()> {
    if query.goals.is_empty() && !query.to_edge {
        return Err(Error::invalid("there is no goal; give at least one, or the edge"));
    }
    on_map(grid, "goal", &query.goals)?;
    shelters(grid, query)
}

/// For searches that use the goals only as shelters, and so need none.
pub(crate) fn shelters(grid: &Grid, query: &Query) -> Result<()> {
    if !query.shelter {
        return Ok(());
    }
    on_map(grid, "goal", &query.goals)?;
    let mut sources = query.hazard.sources.iter().flat_map(|(sources, _)| sources.iter());
    match sources.find(|&source| query.goals.contains(source)) {
        Some(cell) => Err(Error::invalid(format!(
            "the fire {cell:?} is on a sheltered goal; move one of them, or turn shelter off"
        ))),
        None => Ok(()),
    }
}

/// For the searches that `within` does not apply to.
pub(crate) fn unbounded(query: &Query) -> Result<()> {
    match query.within {
        Some(_) => Err(Error::invalid("within applies only to from-start and to-goal fields")),
        None => Ok(()),
    }
}

pub(crate) fn to_goal(grid: &Grid, query: &Query) -> Result<()> {
    if query.has_hazard() {
        return Err(Error::invalid(
            "with a hazard, the way to the goal depends on when one leaves; ask for the leave-by field, \
                 or take the hazard away",
        ));
    }
    goals(grid, query)
}

fn positive(name: &str, value: f64) -> Result<()> {
    if value.is_finite() && value > 0.0 {
        return Ok(());
    }
    Err(Error::invalid(format!("{name} must be a finite number above 0, not {value}")))
}

fn on_map(grid: &Grid, role: &'static str, cells: &Cells) -> Result<()> {
    cells.spans().iter().try_for_each(|span| grid.shape.check(role, span.last()))
}

fn on_floor(grid: &Grid, role: &'static str, cells: &Cells) -> Result<()> {
    on_map(grid, role, cells)?;
    for span in cells.spans() {
        let others = span.bits & !grid.floor[grid.shape.word(span.row, span.lane)];
        if others != 0 {
            let cell = span.first_of(others);
            return Err(Error::NotFloor { role, cell, kind: grid.kind(cell).unwrap_or(Kind::Blocked) });
        }
    }
    Ok(())
}
