//! Fields of totals and of leave-by times.

use crate::cells::{NOWHERE, Span};
use crate::error::Result;
use crate::field::{UNREACHED, Values};
use crate::kernels::buckets::{Direction, Sweep};
use crate::kernels::labels::Labels;
use crate::kernels::terrain::Terrain;
use crate::kernels::wave::Wave;
use crate::kernels::{Kernel, Tools, dial, leave_by};
use crate::prices::{Prices, rounding_of};
use crate::problem::{Goal, Problem, UNLIMITED};
use crate::window::Window;
use crate::{Cells, Field, Flow, Minimize, flow};

pub(crate) fn from_start(problem: &Problem, tools: &Tools) -> Result<Field> {
    let problem = &Problem { goal: Goal::Cells(&NOWHERE), ..*problem };
    Ok(in_range(problem, Direction::FromStarts, false, tools)?.totals)
}

/// The moves are empty unless they are wanted.
pub(crate) fn to_goal(problem: &Problem, wants_moves: bool, tools: &Tools) -> Result<Flow> {
    in_range(&Problem { starts: &NOWHERE, ..*problem }, Direction::ToGoals, wants_moves, tools)
}

pub(crate) fn leave_by(problem: &Problem, tools: &Tools) -> Result<Field> {
    tools.note(Kernel::LeaveBy);
    let problem = &Problem { starts: &NOWHERE, ..*problem };
    let mut latest = leave_by::search(problem, &Terrain::new(problem, &tools.workspace)?, &tools.workspace)?;
    set_walls(problem, &mut latest, f64::NEG_INFINITY);
    Ok(Field::new(problem.shape(), Values::Totals(latest.into_vec())))
}

/// Searches ever larger windows, until nothing within the query's range reaches the window's rim.
fn in_range(problem: &Problem, direction: Direction, wants_moves: bool, tools: &Tools) -> Result<Flow> {
    let within = problem.query.within.map_or(f64::INFINITY, |within| within + rounding_of(within));
    let sources = match direction {
        Direction::FromStarts => problem.starts.bounds(),
        Direction::ToGoals => problem.goal.bounds(),
    };
    let reach = within / Prices::new(problem, problem.minimize).cheapest();
    let mut margin = if reach < 64.0 { reach as usize + 2 } else { 64 };
    loop {
        let window = match sources.filter(|_| within.is_finite()) {
            Some(sources) => Window::around(problem.shape(), sources, margin),
            None => Window::whole(problem.shape()),
        };
        let found = window.solve(problem, &tools.workspace, |problem| {
            let mut flow = totals(problem, direction, within, wants_moves, tools)?;
            let is_contained =
                window.is_whole() || window.rim().all(|slot| !flow.totals.at(slot).is_finite());
            if let (Direction::ToGoals, Values::Totals(totals)) = (direction, &mut flow.totals.values) {
                set_walls(problem, totals, f64::INFINITY);
            }
            Ok(is_contained.then_some(flow))
        })?;
        if !window.is_whole() {
            tools.note(Kernel::Window);
        }
        if let Some(mut flow) = found {
            flow.totals.window = window;
            return Ok(flow);
        }
        margin *= 3;
    }
}

fn totals(
    problem: &Problem,
    direction: Direction,
    within: f64,
    wants_moves: bool,
    tools: &Tools,
) -> Result<Flow> {
    if problem.minimize == Minimize::Breaches && problem.is_rationed() {
        let within = within.min(f64::from(problem.budget));
        return totals(&Problem { budget: UNLIMITED, ..*problem }, direction, within, wants_moves, tools);
    }
    let (shape, workspace) = (problem.shape(), &tools.workspace);
    let prices = Prices::new(problem, problem.minimize);
    let per_step = (prices.cheapest() == prices.dearest()).then(|| prices.cheapest());
    let flow = |values, moves| Ok(Flow { totals: Field::new(shape, values), moves });
    let is_plain = problem.budget == 0 && problem.diagonals().is_none() && problem.safety.is_none();
    if let Some(each) = per_step.filter(|_| is_plain && !wants_moves) {
        return flow(by_wave(problem, direction, each, within, tools)?, Vec::new());
    }
    if dial::suits(problem) && !wants_moves {
        tools.note(Kernel::Dial);
        let counts = dial::search(problem, direction, None, workspace)?.into_vec();
        return flow(counted(counts, 0.0, problem.query.cell_size, within), Vec::new());
    }
    let terrain = Terrain::new(problem, workspace)?;
    // Where every step has one price, the earliest arrival by any clock that counts steps is also the cheapest.
    let (swept, scale) = match (problem.safety.map(|safety| safety.total()), per_step) {
        (None, _) => (problem.minimize, 1.0),
        (Some(clock), _) if clock == problem.minimize => (clock, 1.0),
        (Some(Minimize::Steps), Some(each)) => (Minimize::Steps, each),
        _ => {
            tools.note(Kernel::Labels);
            return flow(Values::Totals(Labels::field(problem, &terrain, within, workspace)?), Vec::new());
        }
    };
    tools.note(Kernel::Buckets);
    let mut sweep = Sweep::new(problem, &terrain, (swept, direction), workspace)?;
    (sweep.limit, sweep.deadlines) = (if scale == 1.0 { within } else { f64::INFINITY }, problem.safety);
    sweep.finish(problem.budget)?;
    let mut totals = sweep.totals;
    if scale != 1.0 {
        // Infinity times 0 is NaN, which fails the test as it should.
        totals
            .iter_mut()
            .for_each(|total| *total = if *total * scale <= within { *total * scale } else { f64::INFINITY });
    }
    let moves = if wants_moves { flow::moves(problem, &terrain, &totals, workspace)? } else { Vec::new() };
    flow(Values::Totals(totals.into_vec()), moves)
}

fn by_wave(problem: &Problem, direction: Direction, each: f64, within: f64, tools: &Tools) -> Result<Values> {
    tools.note(Kernel::Wave);
    let (sources, first) = match direction {
        Direction::FromStarts => (problem.starts.clone(), 0.0),
        Direction::ToGoals => {
            let goals = Cells::from_spans(problem.goal.spans(problem.shape()).collect());
            (goals, if problem.goal.exits() { each } else { 0.0 })
        }
    };
    Ok(counted(Wave::new(problem.grid, &sources).field(&tools.workspace)?.into_vec(), first, each, within))
}

fn counted(mut counts: Vec<u32>, first: f64, each: f64, within: f64) -> Values {
    if within.is_finite() {
        let is_beyond = |count: &&mut u32| first + each * f64::from(**count) > within;
        counts.iter_mut().filter(is_beyond).for_each(|count| *count = UNREACHED);
    }
    Values::Steps { counts, first, each }
}

/// A search backwards passes through walls, but no route starts in one.
fn set_walls(problem: &Problem, values: &mut [f64], none: f64) {
    let shape = problem.shape();
    if problem.budget > 0 {
        let walls = shape
            .everything()
            .map(|span| Span { bits: problem.grid.wall[shape.word(span.row, span.lane)], ..span });
        walls.flat_map(Span::cells).for_each(|cell| values[shape.slot(cell)] = none);
    }
}
