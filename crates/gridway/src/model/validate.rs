//! Checks a query against a grid, so that kernels can trust both.

use super::prices::Prices;
use super::problem::Problem;
use crate::answer::field::FieldKind;
use crate::base::cause::Cause;
use crate::base::cells::{Cell, Cells, Kind, Span};
use crate::base::error::{Error, Fault, Remedy, Result, non_negative, positive};
use crate::base::shape::Shape;
use crate::grid::map::Grid;
use crate::grid::view::Limits;

use crate::query::builder::Query;
use crate::query::closures::Closure;
use crate::query::hazard::{Duration, Layer};
use crate::query::part::Part;
use crate::query::rules::{Minimize, Moves};
use crate::query::terrain::Slope;

/// A search adds an estimate of what is left to a total so far, and each may be that of a longest route.
const HEADROOM: f64 = 2.0;
const TOO_DEAR: &str =
    "the costs are so large that a total could overflow; scale them down, or block the dearest cells";

pub(crate) fn rules(problem: &Problem) -> Result<()> {
    let (grid, query) = (problem.map, problem.query);
    query.rules.check()?;
    query.start_costs.check("start", &grid.storeys)?;
    query.goal_costs.check("goal", &grid.storeys)?;
    grid.shape.check_all("cell to avoid", query.avoided())?;
    positive("the fire's pace", query.hazard.pace)?;
    slopes(problem)?;
    passages(problem)?;
    closures(problem)?;
    // A total that overflowed to infinity would read as "no route". An explanation lifts the budget.
    let prices = Prices::new(&problem.with_budget(usize::MAX), Minimize::Cost)
        .with_dearer_cells(query.rules.inflate.1, problem);
    if !(HEADROOM * prices.dearest_route(grid.shape.cells())).is_finite() {
        if query.rules.slope == Slope::Tobler {
            return Err(Fault::mended_by(
                Remedy::LimitSlope,
                "the ground is so steep that a total could overflow; check that the heights and the cell size are in \
                 the same unit and that no-data is declared, or set a greatest slope",
            ));
        }
        return Err(Fault::invalid(TOO_DEAR));
    }
    for (sources, ignition) in &query.hazard.sources {
        if !ignition.is_finite() {
            return Err(Fault::invalid(format!("an ignition time must be a finite number, not {ignition}")));
        }
        on_floor(grid, "fire", sources, |span| grid.fuel_in(span), |cell| obstacle(grid, cell))?;
    }
    spread(problem)?;
    match &query.hazard.layer {
        Some(layer) => grid.shape.check_layer("arrival", layer.shape, layer.times.len()),
        None => Ok(()),
    }
}

fn slopes(problem: &Problem) -> Result<()> {
    let rules = &problem.query.rules;
    if !problem.map.has_elevation() && (rules.slope != Slope::Free || rules.limits_slopes()) {
        return Err(Fault::mended_by(
            Remedy::GiveElevation,
            "a price or a limit for slopes needs the height of each cell; give the map an elevation",
        ));
    }
    Ok(())
}

fn spread(problem: &Problem) -> Result<()> {
    let hazard = &problem.query.hazard;
    if hazard.moves == Moves::Sixteen {
        return Err(Fault::invalid("the hazard spreads by 4 moves or 8, not 16"));
    }
    if let Some(layer) = &hazard.paces {
        times(problem.map, "fire's pace", layer, "a cell that never burns")?;
    }
    match &hazard.duration {
        Some(Duration::ByCell(layer)) => {
            times(problem.map, "hazard's duration", layer, "a cell that it never leaves")
        }
        Some(Duration::Everywhere(duration)) if *duration != f64::INFINITY => {
            non_negative("the hazard's duration", *duration).map(drop)
        }
        Some(Duration::Everywhere(_)) | None => Ok(()),
    }
}

/// `no_data` says what that stands for in the layer.
fn times(map: &Grid, name: &str, layer: &Layer, no_data: &str) -> Result<()> {
    map.shape.check_layer(name, layer.shape, layer.values.len())?;
    if layer.least < 0.0
        && let Some(index) = layer.values.iter().position(|&time| time < 0.0)
    {
        let (time, cell) =
            (layer.values[index], map.storeys.name((index / map.shape.cols, index % map.shape.cols)));
        return Err(Fault::invalid(format!(
            "the {name} {time} at {cell} is negative; use no-data for {no_data}"
        )));
    }
    Ok(())
}

fn passages(problem: &Problem) -> Result<()> {
    let (map, links) = (problem.map, problem.links);
    if !map.shape.contains(links.extent) {
        for link in &links.given {
            let role = if link.is_stairs { "end of the stairs" } else { "end of the link" };
            map.shape.check(role, link.from)?;
            map.shape.check(role, link.to)?;
        }
    }
    if let Some(link) = links.invalid {
        let (from, to) = (map.storeys.name(link.from), map.storeys.name(link.to));
        non_negative(&format!("the cost of the link from {from} to {to}"), link.cost)?;
    }
    let Some(layer) = &problem.query.directions else { return Ok(()) };
    map.shape.check_layer("directions", layer.shape, layer.len)?;
    match layer.invalid {
        Some((cell, value)) => Err(Fault::invalid(format!(
            "the directions {value} at {} must be from 0 to 15: a sum of 1 for east, 2 for south, 4 for west and 8 \
             for north",
            map.storeys.name(cell)
        ))),
        None => Ok(()),
    }
}

fn closures(problem: &Problem) -> Result<()> {
    let Some(closures) = problem.closures else { return Ok(()) };
    problem.shape().check_all("closed cell", &closures.cells)?;
    match closures.invalid {
        Some(Closure { cell, from, until }) => Err(Fault::invalid(format!(
            "the closure of {} is from {from} until {until}; give two numbers, the earlier first",
            problem.map.storeys.name(cell)
        ))),
        None => Ok(()),
    }
}

/// For the searches that time a traveller against the hazard.
pub(crate) fn clock(query: &Query) -> Result<()> {
    let hazard = &query.hazard;
    let layer = match (&hazard.layer, &hazard.paces) {
        _ if !hazard.is_in_real_time || query.is_clock_chosen || hazard.is_empty() => return Ok(()),
        (Some(_), _) => "arrival",
        (None, Some(_)) => "pace",
        (None, None) if matches!(hazard.duration, Some(Duration::ByCell(_))) => "duration",
        (None, None) => return Ok(()),
    };
    Err(Fault::mended_by(
        Remedy::ChooseClock,
        &format!(
            "the {layer} layer's times are probably minutes or seconds; choose the clock: cost if the costs are \
             travel times in the same unit, or steps if a step takes one unit"
        ),
    ))
}

pub(crate) fn next_moves(query: &Query) -> Result<()> {
    if query.rules.budget() != 0 && query.rules.budget() != usize::MAX {
        return Err(Fault::invalid("next moves need a budget of 0 or any number of breaches"));
    }
    if query.rules.turn_cost > 0.0 {
        return Err(Fault::invalid(
            "with a turn cost the next move depends on the heading; leave out the turn cost or the next moves",
        ));
    }
    Ok(())
}

/// The way to a cell and the way on from it must not depend on each other.
pub(crate) fn through(query: &Query) -> Result<()> {
    let rule = match query.rules.budget() {
        _ if !query.hazard.is_empty() => "a hazard",
        _ if query.closures.is_some() => "a closure",
        _ if query.rules.turn_cost > 0.0 => "a turn cost",
        0 | usize::MAX => return Ok(()),
        _ => "a budget other than 0 or any number of breaches",
    };
    Err(Fault::invalid(format!(
        "with {rule}, the way on from a cell depends on the way to it, so there is no through field; leave it out"
    )))
}

/// For the searches that give routes.
pub(crate) fn nearest(query: &Query) -> Result<()> {
    if query.rules.nearest && query.to_edge {
        return Err(Fault::mended_by(
            Remedy::GiveGoalCell,
            "nearest needs a cell as the goal, and not the edge",
        ));
    }
    Ok(())
}

pub(crate) fn any_start(query: &Query) -> Result<()> {
    if query.starts.is_empty() {
        return Err(Fault::mended_by(Remedy::GiveStart, "there is no start; give at least one"));
    }
    Ok(())
}

pub(crate) fn starts(problem: &Problem) -> Result<()> {
    any_start(problem.query)?;
    can_stand_on(problem, &problem.query.starts)
}

fn can_stand_on(problem: &Problem, starts: &Cells) -> Result<()> {
    let grid = problem.grid;
    let floor_in = |span: Span| grid.floor[grid.shape.word(span.row, span.lane)];
    on_floor(problem.map, "start", starts, floor_in, |cell| why_not_floor(problem, cell))
}

/// As for a whole field, but a part of a raster need have no ends, and cannot judge those beyond its inner cells.
pub(crate) fn part(problem: &Problem, kind: FieldKind, part: &Part) -> Result<()> {
    let (map, query) = (problem.map, problem.query);
    part.check(map.shape)?;
    map.shape.check_all("start", &query.starts)?;
    map.shape.check_all("goal", &query.goals)?;
    shelters(map, query)?;
    match kind {
        FieldKind::FromStart => {
            can_stand_on(problem, &query.starts.iter().filter(|&start| part.is_inner(start)).collect())?
        }
        FieldKind::ToGoal => no_hazard(query)?,
        _ => unbounded(query)?,
    }
    // No part sees the whole of a route. Its own stretch fits within the headroom, so what comes before must too.
    let is_total = matches!(kind, FieldKind::FromStart | FieldKind::ToGoal);
    if is_total && part.offers.iter().any(|offer| !(HEADROOM * offer.value).is_finite()) {
        return Err(Fault::invalid(TOO_DEAR));
    }
    Ok(())
}

pub(crate) fn goals(grid: &Grid, query: &Query) -> Result<()> {
    if query.goals.is_empty() && !query.to_edge {
        return Err(Fault::mended_by(Remedy::GiveGoal, "there is no goal; give at least one, or the edge"));
    }
    grid.shape.check_all("goal", &query.goals)?;
    shelters(grid, query)
}

/// For searches that use the goals only as shelters, and so need none.
pub(crate) fn shelters(grid: &Grid, query: &Query) -> Result<()> {
    if !query.rules.shelter {
        return Ok(());
    }
    grid.shape.check_all("goal", &query.goals)?;
    let mut sources = query.hazard.sources.iter().flat_map(|(sources, _)| sources.iter());
    match sources.find(|&source| query.goals.contains(source)) {
        Some(cell) => Err(Fault::invalid(format!(
            "the fire {} is on a sheltered goal; move one of them, or turn shelter off",
            grid.storeys.name(cell)
        ))),
        None => Ok(()),
    }
}

/// For the searches that `within` does not apply to.
pub(crate) fn unbounded(query: &Query) -> Result<()> {
    match query.rules.within {
        Some(_) => Err(Fault::invalid("within applies only to from-start, to-goal and through fields")),
        None => Ok(()),
    }
}

pub(crate) fn from_start(problem: &Problem) -> Result<()> {
    clock(problem.query)?;
    starts(problem)?;
    shelters(problem.map, problem.query)
}

pub(crate) fn leave_by(problem: &Problem) -> Result<()> {
    clock(problem.query)?;
    unbounded(problem.query)?;
    no_waiting(problem.query, "leave-by")?;
    goals(problem.map, problem.query)
}

fn no_waiting(query: &Query, kind: &str) -> Result<()> {
    if !query.may_wait() {
        return Ok(());
    }
    Err(Fault::mended_by(
        Remedy::DropWaiting,
        &format!(
            "with closures or a hazard that passes, leaving later may be better or worse, so there is no {kind} \
             field; ask for the from-start field, or take them away"
        ),
    ))
}

pub(crate) fn to_goal(grid: &Grid, query: &Query) -> Result<()> {
    no_waiting(query, "to-goal")?;
    no_hazard(query)?;
    goals(grid, query)
}

fn no_hazard(query: &Query) -> Result<()> {
    if !query.hazard.is_empty() {
        return Err(Fault::mended_by(
            Remedy::DropHazard,
            "with a hazard, the way to the goal depends on when one leaves; ask for the leave-by field, \
             or take the hazard away",
        ));
    }
    Ok(())
}

/// Why the traveller cannot stand on a start or a goal.
pub(crate) fn why_not_floor(problem: &Problem, cell: Cell) -> Cause {
    let (map, more) = (problem.map, problem.query.rules.body - 1);
    if !map.shape.is_set(map.open(), cell) {
        return obstacle(map, cell);
    }
    let last = (cell.0.saturating_add(more), cell.1.saturating_add(more));
    // What an end's square covers is never avoided.
    let is_open = |span: Span| span.bits & !map.open()[map.shape.word(span.row, span.lane)] == 0;
    if !(map.shape.contains(last) && Shape::rectangle(cell, last).all(is_open)) {
        return Cause::Body;
    }
    let clearance = Limits::of(map, problem.query).clearance;
    if map.is_nearer_than(clearance, cell) { Cause::Clearance } else { Cause::Avoid }
}

fn obstacle(map: &Grid, cell: Cell) -> Cause {
    match map.kind(cell) {
        Some(Kind::Wall) => Cause::Walls,
        _ if map.is_off_limits(cell) => Cause::KeepOut,
        _ => Cause::Blocked,
    }
}

/// `floor_in` gives the cells of a span that will do.
fn on_floor(
    map: &Grid,
    role: &'static str,
    cells: &Cells,
    floor_in: impl Fn(Span) -> u64,
    cause_at: impl Fn(Cell) -> Cause,
) -> Result<()> {
    map.shape.check_all(role, cells)?;
    for &span in cells.spans() {
        let others = span.bits & !floor_in(span);
        if others != 0 {
            let cell = span.first_of(others);
            let cause = cause_at(cell);
            let kind = if cause == Cause::Walls { Kind::Wall } else { Kind::Blocked };
            let (storey, cell) =
                map.storeys.locate(cell).map_or((None, cell), |(storey, own)| (Some(storey), own));
            return Err(Error::NotFloor { role, cell, storey, kind, cause }.into());
        }
    }
    Ok(())
}
