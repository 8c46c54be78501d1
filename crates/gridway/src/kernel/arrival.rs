//! When the hazard reaches each cell.

use super::general::spread;
use super::uniform::wavefront::Wavefront;
use crate::answer::field::{Field, Values};
use crate::base::cells::Cells;
use crate::base::error::Result;
use crate::base::memory::Workspace;
use crate::base::planes;
use crate::base::shape::Shape;
use crate::base::sort;
use crate::base::sum::limit_allowance;
use crate::base::window::Window;
use crate::model::problem::Problem;
use crate::query::links::Link;

/// The queue is moved to the front of its list once half of it is spent, but not for fewer entries than this.
const LEAST_TO_RECLAIM: usize = 1024;

/// The most cells that the hazard can have crossed by `time` if it takes no stairs, and one more for rounding.
pub(crate) fn reach_by(problem: &Problem, time: f64) -> usize {
    let hazard = &problem.query.hazard;
    let Some(first) = hazard.fires().map(|(_, ignition)| ignition).reduce(f64::min) else { return 0 };
    let cells = (time + limit_allowance(time + first.abs()) - first) / hazard.least_pace();
    // A time that is no number, as 0 times infinity is, may be any.
    if cells.is_nan() { usize::MAX } else { (cells as usize).saturating_add(1) }
}

/// The arrival times in a window, as the field of a map of that size. Fires outside it are left out, and so are ways
/// that leave it.
pub(crate) fn times(problem: &Problem, window: Window, workspace: &Workspace) -> Result<Field> {
    let (shape, hazard, sheltered) =
        (window.shape, &*problem.query.hazard, &window.cells(problem.sheltered()));
    shape.check_slots()?;
    let fuel = problem.map.fuel(window, workspace)?;
    let sources: Vec<(Cells, f64)> =
        hazard.fires().map(|(cells, ignition)| (window.cells(cells), ignition)).collect();
    let ignition = sources.first().map_or(0.0, |(_, ignition)| *ignition);
    let links = if window.is_whole() {
        problem.query.sorted_links()
    } else {
        &problem.query.sorted_links().inside(window)
    };
    let are_lit_together = sources.iter().all(|(_, other)| *other == ignition);
    let is_uneven =
        hazard.paces.is_some() || problem.fire_diagonals().is_some() || links.has_stairs && !are_lit_together;
    let spread = if !sources.is_empty() && is_uneven {
        let unlit = (&sources[..], |_: &mut [f64]| {});
        Values::Totals(spread::times(problem, window, &fuel, unlit, (sheltered, links), workspace)?)
    } else if are_lit_together {
        let stairs: Vec<Link> = links.stairs().copied().collect();
        let sources =
            Cells::from_spans(sources.iter().flat_map(|(cells, _)| cells.spans()).copied().collect());
        let counts =
            Wavefront { closed: sheltered, links: &stairs, ..Wavefront::new(shape, &fuel, &sources) }
                .field(workspace)?;
        Values::Steps { counts: counts.into_vec(), first: ignition + 0.0, each: hazard.pace }
    } else {
        Values::Totals(staggered(shape, &fuel, (&sources, hazard.pace), sheltered, workspace)?)
    };
    let spread = Field::new(shape, spread);
    let Some(layer) = &hazard.layer else { return Ok(spread) };
    workspace.admit(shape.slots().saturating_mul(size_of::<f64>()).saturating_add(spread.bytes()))?;
    let mut times = workspace.filled(shape.slots(), f64::INFINITY)?;
    for row in 0..shape.rows {
        let given = &layer.times[(window.origin.0 + row) * window.map.cols + window.origin.1..];
        // `min` ignores NaN, which means never.
        shape.row_slots(row).zip(given).for_each(|(slot, given)| times[slot] = spread.at(slot).min(*given));
    }
    sheltered.iter().for_each(|cell| times[shape.slot(cell)] = f64::INFINITY);
    Ok(Field::new(shape, Values::Totals(times.into_vec())))
}

/// The spread from sources that ignite at different times. Every move takes equally long, so a plain queue
/// stays in order of time, and merging it with the sorted sources needs no heap.
fn staggered(
    shape: Shape,
    plane: &[u64],
    (sources, pace): (&[(Cells, f64)], f64),
    sheltered: &Cells,
    workspace: &Workspace,
) -> Result<Vec<f64>> {
    #[derive(Clone, Copy)]
    struct Flame {
        ignition: f64,
        steps: u32,
        slot: u32,
    }
    let time = |flame: &Flame| flame.ignition + pace * f64::from(flame.steps);
    let mut fuel = workspace.filled(shape.slots(), 0u8)?;
    planes::add_to_bytes(shape, &mut fuel, [(plane, 1)]);
    sheltered.iter().for_each(|cell| fuel[shape.slot(cell)] = 0);
    let mut unlit = workspace.list();
    for &(ref cells, ignition) in sources {
        unlit.extend(cells.iter().map(|cell| Flame { ignition, steps: 0, slot: shape.slot(cell) as u32 }))?;
    }
    sort::unstable(&mut unlit, |a, b| b.ignition.total_cmp(&a.ignition));

    let mut times = workspace.filled(shape.slots(), f64::INFINITY)?;
    let (mut queue, mut head) = (workspace.list::<Flame>(), 0);
    loop {
        let source_is_next = |source: &&Flame| queue.get(head).is_none_or(|next| time(source) < time(next));
        let flame = if let Some(&source) = unlit.last().filter(source_is_next) {
            unlit.pop();
            source
        } else if let Some(&next) = queue.get(head) {
            head += 1;
            next
        } else {
            return Ok(times.into_vec());
        };
        let slot = flame.slot as usize;
        if time(&flame) < times[slot] {
            workspace.meter.count(1)?;
            times[slot] = time(&flame);
            fuel[slot] = 0;
            for next in shape.sides().map(|side| slot.wrapping_add(side)) {
                if std::mem::take(&mut fuel[next]) != 0 {
                    queue.push(Flame { steps: flame.steps + 1, slot: next as u32, ..flame })?;
                }
            }
        }
        if head > queue.len() / 2 + LEAST_TO_RECLAIM {
            queue.copy_within(head.., 0);
            queue.truncate(queue.len() - std::mem::take(&mut head));
        }
    }
}
