//! Short queries on large maps, solved in a window around their ends.

use crate::error::Result;
use crate::kernels::{Kernel, Tools};
use crate::prices::Prices;
use crate::problem::{Problem, gap};
use crate::window::Window;

/// Solves in ever larger windows, until the answer is better than any route that leaves the window can be.
pub(super) fn solve<T>(
    problem: &Problem,
    tools: &Tools,
    total_of: impl Fn(&T) -> f64,
    search: impl Fn(&Problem) -> Result<Option<T>>,
) -> Result<Option<(T, Window)>> {
    let (shape, cheapest) = (problem.shape(), Prices::new(problem, problem.minimize).cheapest());
    if cheapest > 0.0
        && let Some((starts, goals)) = problem.starts.bounds().zip(problem.goal.bounds())
    {
        let both = (
            (starts.0.0.min(goals.0.0), starts.0.1.min(goals.0.1)),
            (starts.1.0.max(goals.1.0), starts.1.1.max(goals.1.1)),
        );
        let (rows, cols) = gap(starts, goals);
        // Leaving the window and coming back takes twice the margin; with 4 moves, on top of the way itself.
        let direct = if problem.diagonals().is_some() { 0 } else { rows + cols };
        let mut margin = 16 + rows.max(cols) * if problem.diagonals().is_some() { 3 } else { 1 } / 4;
        loop {
            let window = Window::around(shape, both, margin);
            if window.is_whole() {
                break;
            }
            tools.note(Kernel::Window);
            margin = match window.solve(problem, &tools.workspace, &search)? {
                Some(found) => {
                    let enough = ((total_of(&found) / cheapest - direct as f64) / 2.0).ceil() as usize;
                    if enough <= margin {
                        return Ok(Some((found, window)));
                    }
                    enough
                }
                None => 4 * margin,
            };
        }
    }
    Ok(search(problem)?.map(|found| (found, Window::whole(shape))))
}
