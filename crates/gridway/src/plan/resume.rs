//! A field on one part of a larger raster, taken up where an earlier search of that part left it.
//!
//! These kernels keep one value a cell, and every part of a best route is itself the best. So an offer needs following
//! only where it beats what is known: where it does not, it cannot beat it on any cell behind either.

use super::planner::{Attempt, Planner};
use super::questions::{ask, leaving};
use super::rows::general::field_of;
use super::rows::{exits, hazard};
use super::session::Session;
use super::table::ACROSS_PARTS;
use crate::answer::field::{Field, Values};
use crate::base::cells::Cells;
use crate::base::error::{Fault, Remedy, Result};
use crate::base::window::Window;
use crate::kernel::general::departures::Departures;
use crate::kernel::general::dijkstra::Dijkstra;
use crate::kernel::general::spread;
use crate::model::features::{Features, Totals};
use crate::model::problem::{Direction, Goal, Problem, Threat};
use crate::model::space::{Space, Terrain};
use crate::query::part::Part;

/// Walls keep their totals.
pub(crate) fn field(
    problem: &Problem,
    direction: Direction,
    part: &Part,
    session: &Session,
) -> Result<Field> {
    across_parts(&problem.spreading(direction), part, session, |problem, planner| {
        if problem.deadlines().is_some_and(|deadlines| deadlines.total() != problem.minimize) {
            let advice = "with a fire or an arrival layer, a from-start field can cross chunks only if the clock \
                reads the total that is minimized; minimize steps, or let the cost be the clock";
            return Err(Fault::mended_by(Remedy::ChooseClock, advice).into());
        }
        let (shape, terrain) = (problem.shape(), Terrain::new(problem, planner.workspace())?);
        let space = Space::new(problem, &terrain, problem.minimize);
        let mut search = Dijkstra::new(problem, space, direction, planner.workspace())?;
        (search.limit, search.deadlines) = (problem.within, problem.deadlines());
        part.lay_over(shape, &mut search.totals, |one, other| one < other);
        for offer in part.offers {
            search.add_start(shape.slot(offer.cell), offer.value)?;
        }
        search.finish(problem.budget)?;
        Ok(field_of(problem, search.totals))
    })
}

/// The times, which walls keep, and where they were raised what an offer of each would have as `elapsed`.
pub(crate) fn leave_by(problem: &Problem, part: &Part, session: &Session) -> Result<(Field, Field)> {
    across_parts(&leaving(problem), part, session, |problem, planner| {
        let (shape, terrain) = (problem.shape(), Terrain::new(problem, planner.workspace())?);
        let mut elapsed = planner.workspace().filled(shape.slots(), 0.0)?;
        let mut search = Departures::new(problem, &terrain, planner.workspace())?;
        search.resume(part, |gain| elapsed[gain.slot] = gain.elapsed)?;
        Ok((field_of(problem, search.finish()), field_of(problem, elapsed)))
    })
}

/// The times at which the fires arrive. An arrival layer does not spread, and is left out.
pub(crate) fn arrival(problem: &Problem, part: &Part, session: &Session) -> Result<Field> {
    check(problem)?;
    let (shape, workspace) = (problem.shape(), &session.workspace);
    shape.check_slots()?;
    let window = Window::whole(shape);
    let fires = problem.query.hazard.fires().map(|(cells, ignition)| (cells.clone(), ignition));
    let offers = part.offers.iter().map(|offer| (Cells::from(offer.cell), offer.value));
    let sources: Vec<_> = fires.chain(offers).collect();
    let (fuel, barred) = (problem.map.fuel(window, workspace)?, (problem.sheltered(), problem.links));
    let begin = |times: &mut [f64]| part.lay_over(shape, times, |one, other| one < other);
    let times = spread::times(problem, window, &fuel, (&sources, begin), barred, workspace)?;
    Ok(Field::new(shape, Values::Totals(times)))
}

/// Calls `solve` on the problem with its hazard as deadlines, and the edge as a list of exits.
fn across_parts<T>(
    problem: &Problem,
    part: &Part,
    session: &Session,
    solve: impl FnOnce(&Problem, Planner) -> Attempt<T>,
) -> Result<T> {
    check(problem)?;
    ask(problem, session, |planner| {
        hazard::race(problem, planner, |problem| {
            let mut problem = *problem;
            if let Threat::Deadlines(deadlines) = &mut problem.threat {
                deadlines.offsets += part.head_start;
            }
            match problem.goal {
                Goal::Edge => exits::listed(&problem, |listed| solve(listed, planner)),
                Goal::Cells(_) | Goal::Exits(..) => solve(&problem, planner),
            }
        })
    })
}

fn check(problem: &Problem) -> Result<()> {
    let unsupported = Features::find(problem, Totals::All).without(ACROSS_PARTS);
    // The problem's own budget goes by the walls and the size of this part alone.
    let rule = match problem.query.rules.budget() {
        _ if !unsupported.is_empty() => unsupported.to_string(),
        _ if problem.query.rules.snap > 0.0 => "snap".to_owned(),
        0 | usize::MAX => return Ok(()),
        _ => "a budget other than 0 or any number of breaches".to_owned(),
    };
    Err(Fault::invalid(format!("a field cannot cross chunks with {rule}; leave that out")))
}
