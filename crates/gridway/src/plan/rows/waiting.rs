//! The row of the search over safe intervals, with the bounds that the other rows find for it.

use super::general::field_of;
use super::reach;
use crate::answer::field::Field;
use crate::answer::route::Route;
use crate::base::cells::{Cell, NOWHERE};
use crate::base::sort;
use crate::base::window::Window;
use crate::kernel::general::safe_intervals::{self, Best, Bounds};
use crate::model::prices::Prices;
use crate::model::problem::{Direction, Problem};
use crate::model::route_totals::{self, Walk};
use crate::model::space::Terrain;
use crate::model::timetable::Timetable;
use crate::plan::planner::{Attempt, Planner, Stop};
use crate::query::rules::{Corners, Minimize};

/// A label takes about as long as so many cells of the fields that steer the second try, and of those for the third.
const CELLS_A_BEELINE_LABEL: usize = 128;
const CELLS_A_STEERED_LABEL: usize = 4;
/// The first try may also have so many, which a route that goes straight takes.
const LABELS_A_STEP: usize = 4;
/// A route is ruled out only if it is later by this share of its time, which is far more than its rounding.
const CLEARLY_LATE: f64 = 1e-11;

const MAY_DELAY: Stop = Stop::Declined("a closure may change a total");

pub fn route(problem: &Problem, planner: Planner) -> Attempt<Option<Route>> {
    Ok(best(problem, true, planner)?.map(|(walk, _)| route_totals::priced(problem, walk)))
}

pub fn total(problem: &Problem, planner: Planner) -> Attempt<Option<f64>> {
    Ok(best(problem, false, planner)?.map(|(_, total)| total))
}

pub fn tradeoffs(problem: &Problem, planner: Planner) -> Attempt<Vec<Route>> {
    let bounds = bounds(problem, &problem.minimize.with_ties(), planner)?;
    let terrain = Terrain::new(problem, planner.workspace())?;
    let walks = safe_intervals::tradeoffs(problem, &terrain, &bounds, planner.workspace())?;
    Ok(walks.into_iter().map(|walk| route_totals::priced(problem, walk)).collect())
}

pub fn field(problem: &Problem, direction: Direction, planner: Planner) -> Attempt<Field> {
    if direction == Direction::ToGoals {
        return Err(Stop::Declined("it searches only from the starts"));
    }
    let terrain = Terrain::new(problem, planner.workspace())?;
    Ok(field_of(problem, safe_intervals::field::by_labels(problem, &terrain, planner.workspace())?))
}

/// A field from the starts that the closures do not change.
pub fn undelayed(problem: &Problem, direction: Direction, planner: Planner) -> Attempt<Field> {
    let (Some(closures), times) = (problem.closures, Timetable::new(problem)) else { return Err(MAY_DELAY) };
    let free = &Problem { closures: None, wanted: &NOWHERE, ..*problem };
    let is_closable = |start| closures.cells.contains(start);
    if problem.minimize != times.clock {
        // Whoever waits at a start until all is over adds only to the clock.
        let can_sit_it_out = closures.period.is_none()
            && !problem.starts.iter().any(is_closable)
            && closures
                .all()
                .iter()
                .all(|closure| times.first_after(0.0, closure.until - problem.depart).is_finite());
        return if can_sit_it_out && problem.deadlines().is_none() {
            planner.field(free, direction)
        } else {
            Err(MAY_DELAY)
        };
    }
    if !is_one_way_enough(problem) {
        return Err(MAY_DELAY);
    }
    let field = planner.field(free, direction)?;
    let is_open_in_time = |cell| {
        let (slot, time) = (problem.shape().slot(cell), field.on_map(problem.shape().slot(cell)));
        time == f64::INFINITY || times.closing_after(slot, (time, time)).is_some()
    };
    if closures.cells.iter().all(is_open_in_time) { Ok(field) } else { Err(MAY_DELAY) }
}

pub fn field_in_turns(problem: &Problem, _: Direction, planner: Planner) -> Attempt<Field> {
    let times = Timetable::new(problem);
    if !is_one_way_enough(problem) || problem.minimize != times.clock && !times.aftermath().1 {
        return Err(Stop::Declined("a cell that never closes may need several labels"));
    }
    let terrain = Terrain::new(problem, planner.workspace())?;
    let totals = safe_intervals::field::in_turns(problem, &terrain, planner.workspace())?;
    totals.map(|totals| field_of(problem, totals)).ok_or(Stop::Declined("it takes too many turns"))
}

/// Whether every part of a best way is a best way, if nothing closes. A knight's move needs more cells than its own.
fn is_one_way_enough(problem: &Problem) -> bool {
    !problem.is_rationed() && problem.query.rules.turn_cost == 0.0 && !problem.has_knights()
}

/// It tries ever better bounds, each for about as long as the next would take to find.
fn best(problem: &Problem, breaks_ties: bool, planner: Planner) -> Attempt<Option<(Walk, f64)>> {
    let (workspace, cells, order) =
        (planner.workspace(), problem.shape().cells(), problem.minimize.with_ties());
    let terrain = Terrain::new(problem, workspace)?;
    let search = |bounds: &Bounds, breaks_ties: bool, most_labels: usize| {
        safe_intervals::best(problem, &terrain, bounds, breaks_ties, most_labels, workspace)
    };
    let straight = LABELS_A_STEP * reach::apart(problem);
    if let Best::Done(found) =
        search(&Bounds::new(problem), breaks_ties, cells / CELLS_A_BEELINE_LABEL + straight)?
    {
        return Ok(found);
    }
    planner.remark("it searches safe intervals, steered by the totals that are left if nothing closes");
    let steered = match (breaks_ties, problem.minimize) {
        (false, _) => &order[..1],
        (true, Minimize::Breaches) => &order[..],
        (true, _) => &order[..2],
    };
    let mut bounds = bounds(problem, steered, planner)?;
    if breaks_ties && problem.minimize == Timetable::new(problem).clock {
        if let Best::Done(found) = search(&bounds, true, cells / CELLS_A_STEERED_LABEL)? {
            return Ok(found);
        }
        planner.remark("it finds the earliest arrival over safe intervals, and then breaks the ties");
        let Best::Done(Some((_, arrival))) = search(&bounds, false, usize::MAX)? else { return Ok(None) };
        tighten(&mut bounds, arrival, problem, &terrain, planner)?;
    }
    let Best::Done(found) = search(&bounds, breaks_ties, usize::MAX)? else {
        return Err(workspace.exhausted().into());
    };
    Ok(found)
}

/// For the routes that end at the earliest `arrival`.
fn tighten(
    bounds: &mut Bounds,
    arrival: f64,
    problem: &Problem,
    terrain: &Terrain,
    planner: Planner,
) -> Attempt<()> {
    let ([clock, other, _], latest) = (problem.minimize.with_ties(), arrival + arrival * CLEARLY_LATE);
    let in_time = &Problem { within: latest, ..problem.spreading(Direction::FromStarts) };
    let earliest = match held_field(in_time, Direction::FromStarts, planner)? {
        Some(earliest) => earliest,
        None => field(in_time, Direction::FromStarts, planner)?,
    };
    let totals =
        safe_intervals::tie_bound(problem, terrain, bounds, (&earliest, latest), planner.workspace())?;
    let totals = field_of(problem, totals);
    planner.workspace().hold(totals.bytes())?;
    (bounds.fields[other as usize], bounds.floor[clock as usize]) = (Some(totals), arrival);
    Ok(())
}

/// For these totals. Turns are left out, as the kernels without them are much faster.
fn bounds(problem: &Problem, totals: &[Minimize], planner: Planner) -> Attempt<Bounds> {
    let query = &problem.query.clone().turn_cost(0.0);
    let free =
        Problem { query, wanted: &NOWHERE, ..problem.without_hazard() }.with_budget(problem.budget as usize);
    let is_one_price = Prices::new(&free, Minimize::Cost).of_every_move().is_some();
    let mut bounds = Bounds::new(problem);
    for &total in totals {
        // The steps then bound the cost as well.
        let minimize = if total == Minimize::Cost && is_one_price { Minimize::Steps } else { total };
        if bounds.fields[minimize as usize].is_none() && (minimize != Minimize::Breaches || free.budget > 0) {
            bounds.fields[minimize as usize] =
                held_field(&Problem { minimize, ..free }, Direction::ToGoals, planner)?;
        }
    }
    let times = Timetable::new(problem);
    if totals.contains(&times.clock) {
        let timed = &Problem { minimize: times.clock, ..free };
        let delays = delays(problem, timed, &bounds, planner)?;
        bounds.floor[times.clock as usize] = earliest_arrival(timed, delays, planner)?;
    }
    Ok(bounds)
}

/// The search is right without it, only slower.
fn held_field(problem: &Problem, direction: Direction, planner: Planner) -> Attempt<Option<Field>> {
    match planner.field(&problem.spreading(direction), direction) {
        Err(Stop::Declined(_)) => Ok(None),
        found => {
            let field = found?;
            planner.workspace().hold(field.bytes())?;
            Ok(Some(field))
        }
    }
}

/// The cells that are closed when they can first be reached, each after the earliest that a route through it can end.
fn delays(
    problem: &Problem,
    timed: &Problem,
    bounds: &Bounds,
    planner: Planner,
) -> Attempt<Vec<(f64, Cell)>> {
    let Some(closures) = problem.closures.filter(|_| !problem.has_knights()) else { return Ok(Vec::new()) };
    let Some(earliest) = held_field(timed, Direction::FromStarts, planner)? else { return Ok(Vec::new()) };
    let (times, mut delays) = (Timetable::new(problem), Vec::new());
    for cell in closures.cells.iter().filter(|&cell| !problem.starts.contains(cell)) {
        let slot = problem.shape().slot(cell);
        let time = earliest.on_map(slot);
        let latest = times.period().map_or(f64::INFINITY, |period| time + period);
        let opens =
            times.interval(&times.schedule(slot, true), time, latest).map_or(latest, |next| next.opens);
        if opens > time {
            delays.push((opens + bounds.left(slot, problem)[timed.minimize as usize], cell));
        }
    }
    Ok(delays)
}

/// No route ends earlier. With this bound, the search does not try every other way while a gate that it must pass is shut.
///
/// For any time, a route either passes a cell that delays it until then, or goes round all those. The best such time is
/// found by bisection.
fn earliest_arrival(timed: &Problem, mut delays: Vec<(f64, Cell)>, planner: Planner) -> Attempt<f64> {
    sort::unstable(&mut delays, |a, b| a.0.total_cmp(&b.0));
    // A closed cell does not count beside a diagonal, though a blocked one would.
    let query = &timed.query.clone().corners(Corners::Always);
    let (mut low, mut high, mut bound, mut middle) = (0, delays.len(), 0.0_f64, 0);
    while low < high {
        planner.workspace().admit(timed.grid.bytes())?;
        let mut grid = timed.grid.inside(Window::whole(timed.shape()))?;
        grid.close(&delays[middle..].iter().map(|&(_, cell)| cell).collect());
        let way_round = match planner.total(&Problem { grid: &grid, query, ..*timed }) {
            Err(Stop::Declined(_)) => break,
            found => found?.unwrap_or(f64::INFINITY),
        };
        bound = bound.max(way_round.min(delays[middle].0));
        if way_round > delays[middle].0 {
            low = middle + 1
        } else {
            high = middle
        }
        middle = low.midpoint(high);
    }
    Ok(bound)
}
