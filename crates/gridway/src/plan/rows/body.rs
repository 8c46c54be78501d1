//! A body leaves the map where its square touches the edge. Without the last rows and columns, where its position
//! cannot be, that is the border of the map as every kernel knows it.

use super::general::field_of;
use crate::answer::field::Field;
use crate::answer::flow::{Flow, NO_MOVE};
use crate::base::memory::Buffer;
use crate::base::shape::Shape;
use crate::base::window::Window;
use crate::model::problem::{Direction, Problem, Threat};
use crate::plan::planner::{Attempt, Planner};

/// A body that is larger than the map is left one cell, which is not floor.
fn window(problem: &Problem) -> Window {
    let (map, cut) = (problem.shape(), |size: usize| size.saturating_sub(problem.overhang).max(1));
    Window { map, origin: (0, 0), shape: Shape { rows: cut(map.rows), cols: cut(map.cols) } }
}

/// Calls `solve` on the problem without those rows and columns. Positions stay as they are.
pub fn cropped<T>(
    problem: &Problem,
    planner: Planner,
    solve: impl FnOnce(&Problem) -> Attempt<T>,
) -> Attempt<T> {
    let (window, workspace) = (window(problem), planner.workspace());
    let times = problem.deadlines().map_or(0, |deadlines| deadlines.arrival.bytes());
    workspace.hold(problem.grid.bytes() + times)?;
    let grid = problem.grid.inside(window)?;
    let part = Problem { grid: &grid, overhang: 0, ..*problem };
    let Some(deadlines) = problem.deadlines() else { return solve(&part) };
    let arrival = &Field::new(window.shape, deadlines.arrival.values.inside(window)?);
    solve(&Problem { threat: Threat::Deadlines(deadlines.with_arrival(arrival)), ..part })
}

pub fn field(problem: &Problem, direction: Direction, planner: Planner) -> Attempt<Field> {
    let field = cropped(problem, planner, |part| planner.field(part, direction))?;
    Ok(Field { window: window(problem), ..field })
}

pub fn flow(problem: &Problem, planner: Planner) -> Attempt<Flow> {
    let mut flow = cropped(problem, planner, |part| planner.flow(part))?;
    flow.totals.window = window(problem);
    Ok(flow)
}

/// A field is infinite outside its window, which here would mean that any time will do.
pub fn leave_by(problem: &Problem, planner: Planner) -> Attempt<Field> {
    let part = cropped(problem, planner, |part| planner.leave_by(part))?;
    Ok(field_of(problem, padded(problem, planner, f64::NEG_INFINITY, |slot| part.at(slot))?))
}

pub fn leave_by_flow(problem: &Problem, planner: Planner) -> Attempt<Flow> {
    let part = cropped(problem, planner, |part| planner.leave_by_flow(part))?;
    let totals = field_of(problem, padded(problem, planner, f64::NEG_INFINITY, |slot| part.totals.at(slot))?);
    Ok(Flow::without_links(totals, padded(problem, planner, NO_MOVE, |slot| part.moves[slot])?.into_vec()))
}

/// The values by slot of the whole map, from those by slot of the cropped one.
fn padded<'s, T: Copy + Send>(
    problem: &Problem,
    planner: Planner<'s>,
    outside: T,
    value_at: impl Fn(usize) -> T,
) -> Attempt<Buffer<'s, T>> {
    let (shape, part) = (problem.shape(), window(problem).shape);
    let mut values = planner.workspace().filled(shape.slots(), outside)?;
    for row in 0..part.rows {
        for (value, slot) in values[shape.row_slots(row)].iter_mut().zip(part.row_slots(row)) {
            *value = value_at(slot);
        }
    }
    Ok(values)
}
