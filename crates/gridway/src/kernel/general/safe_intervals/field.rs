//! The least total of a safe way to each cell.
//!
//! Often one label is enough on a cell that never closes. Dijkstra's search then takes those cells, and labels only the
//! closable ones. The two take turns, each going on from where the other has improved a total, until neither does.

use super::label::Label;
use super::search::Search;
use crate::base::cells::NOWHERE;
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::kernel::general::dijkstra::Dijkstra;
use crate::kernel::general::label::Keep;
use crate::model::problem::{Direction, Problem};
use crate::model::space::{Space, Terrain};
use crate::model::timetable::Timetable;

/// Gates in a row, each with a way round, can make every turn cover the map. So many visits a cell take about as long as
/// a label for each.
const MOST_VISITS_A_CELL: usize = 16;

/// By slot, within the problem's range.
pub(crate) fn by_labels<'w>(
    problem: &Problem,
    terrain: &Terrain,
    workspace: &'w Workspace,
) -> Result<Buffer<'w, f64>> {
    let mut search = Search::new(problem, terrain, None, Keep::Total, workspace)?;
    let mut totals = workspace.filled(problem.shape().slots(), f64::INFINITY)?;
    while let Some((entry, label)) = search.pop(problem.within)? {
        let total = &mut totals[label.slot as usize];
        *total = total.min(label.total(problem.minimize));
        search.expand(entry, &label)?;
    }
    Ok(totals)
}

/// The same, unless it takes too many turns. There must be no turn cost, knight's move, hazard that passes or budget that
/// can run out, and either the clock must read the minimized total or all that closes must open again.
pub(crate) fn in_turns<'w>(
    problem: &Problem,
    terrain: &Terrain,
    workspace: &'w Workspace,
) -> Result<Option<Buffer<'w, f64>>> {
    let (shape, times) = (problem.shape(), Timetable::new(problem));
    let space = Space::new(problem, terrain, problem.minimize);
    let mut open =
        Dijkstra::new(&Problem { starts: &NOWHERE, ..*problem }, space, Direction::FromStarts, workspace)?;
    (open.limit, open.deadlines) = (problem.within, problem.deadlines());
    // The cells from which a closable one can be entered, each with the total that it has last passed on.
    let mut shore = workspace.list();
    for slot in
        problem.closures.iter().flat_map(|closures| closures.cells.iter()).map(|cell| shape.slot(cell))
    {
        open.totals[slot] = f64::NAN;
        let around = space.neighbours(slot, Direction::ToGoals).filter(|from| !space.is_closable(from.slot));
        shore.extend(around.map(|from| (from.slot, f64::INFINITY)))?;
    }
    let mut search = Search::new(problem, terrain, None, Keep::Total, workspace)?;
    let (mut closable, late) = (workspace.list(), times.after_closures());
    let most_visits =
        workspace.meter.visits().saturating_add(shape.cells().saturating_mul(MOST_VISITS_A_CELL));
    loop {
        let mut has_improved = false;
        while let Some((entry, label)) = search.pop(problem.within)? {
            let (slot, total) = (label.slot as usize, label.total(problem.minimize));
            if space.is_closable(slot) {
                closable.push((slot, total))?;
                search.expand(entry, &label)?;
            } else {
                has_improved |= open.add_start(slot, total)?;
            }
        }
        if !has_improved {
            break;
        }
        if workspace.meter.visits() > most_visits {
            return Ok(None);
        }
        open.round()?;
        search.forget_queue();
        workspace.meter.count(shore.len())?;
        for (slot, passed_on) in shore.iter_mut().filter(|(slot, known)| open.totals[*slot] < *known) {
            *passed_on = open.totals[*slot];
            // If the clock reads another total, it is as well to wait until the closures are over or only repeat.
            let label = Label { slot: *slot as u32, ..Label::default() }.with(times.clock, late);
            search.go_on_from(label.with(problem.minimize, *passed_on))?;
        }
    }
    open.finish(0)?;
    for &(slot, total) in closable.iter() {
        open.totals[slot] = open.totals[slot].min(total);
    }
    Ok(Some(open.totals))
}
