//! The spread of a hazard whose moves take different times, along diagonals, by a layer of paces or from sources of
//! different times up stairs: Dijkstra's search.

use super::radix_heap::{RadixHeap, Ranked, Scale};
use crate::base::cells::{Cell, Cells};
use crate::base::error::Result;
use crate::base::heading::WAYS;
use crate::base::memory::Workspace;
use crate::base::planes;
use crate::base::sum::Sum;
use crate::base::window::Window;
use crate::model::problem::Problem;
use crate::query::links::Links;

#[derive(Clone, Copy)]
struct Flame {
    time: Sum,
    slot: u32,
    /// Since the first ignition, so that it is not negative.
    rank: f64,
}

impl Ranked for Flame {
    #[inline(always)]
    fn rank(&self) -> f64 {
        self.rank
    }
}

/// The arrival times by slot of the window. The plane of the `fuel`, the `sources`, the `sheltered` and the `links` are
/// the window's. `begin` may change the times before the sources are lit.
pub(crate) fn times(
    problem: &Problem,
    window: Window,
    fuel: &[u64],
    (sources, begin): (&[(Cells, f64)], impl FnOnce(&mut [f64])),
    (sheltered, links): (&Cells, &Links),
    workspace: &Workspace,
) -> Result<Vec<f64>> {
    let (shape, hazard) = (window.shape, &*problem.query.hazard);
    let mut floor = workspace.filled(shape.slots(), 0u8)?;
    planes::add_to_bytes(shape, &mut floor, [(fuel, 1)]);
    // NaN where nothing can come.
    let mut times = workspace.filled(shape.slots(), f64::NAN)?;
    for (time, &floor) in times.iter_mut().zip(floor.iter()) {
        *time = if floor != 0 { f64::INFINITY } else { f64::NAN };
    }
    sheltered.iter().for_each(|cell| times[shape.slot(cell)] = f64::NAN);
    begin(&mut times);
    let mut has_stairs = workspace.filled(if links.has_stairs { shape.slots() } else { 0 }, false)?;
    links.stairs().for_each(|link| has_stairs[shape.slot(link.from)] = true);

    let first = sources.iter().map(|(_, ignition)| *ignition).fold(f64::INFINITY, f64::min);
    let mut queue = RadixHeap::new(Scale::rising(hazard.least_pace()), workspace);
    for &(ref cells, ignition) in sources {
        for slot in cells.iter().map(|cell| shape.slot(cell)) {
            if ignition < times[slot] {
                times[slot] = ignition + 0.0;
                queue.push(Flame {
                    time: Sum::new(times[slot]),
                    slot: slot as u32,
                    rank: times[slot] - first,
                })?;
            }
        }
    }
    let (diagonal, floors_needed) =
        problem.fire_diagonals().map_or((1.0, 0), |(length, corners)| (length, corners.floors_needed()));
    let (ways, paces, mut bucket) =
        (&WAYS[..hazard.moves.count()], hazard.fire_pace_layer(), workspace.list());
    while queue.take_lowest(&mut bucket)? {
        workspace.meter.count(bucket.len())?;
        for &Flame { time, slot, rank } in bucket.iter() {
            let slot = slot as usize;
            if time.value() != times[slot] {
                continue;
            }
            let cell @ (row, col) = shape.cell(slot);
            let mut spread_to = |cell: Cell, length: f64| {
                let next = shape.slot(cell);
                let may_gain = time.value() < times[next];
                if !may_gain {
                    return Ok(());
                }
                let (row, col) = window.to_map(cell);
                let later =
                    time.plus(length * paces.map_or(hazard.pace, |paces| paces[row * window.map.cols + col]));
                if later.value() < times[next] {
                    times[next] = later.value();
                    queue.push(Flame {
                        time: later,
                        slot: next as u32,
                        rank: rank.max(later.value() - first),
                    })?;
                }
                Result::<_>::Ok(())
            };
            for &way @ (down, right) in ways {
                let is_diagonal = down != 0 && right != 0;
                let floors = floor[shape.beside(slot, (down, 0))] + floor[shape.beside(slot, (0, right))];
                if floor[shape.beside(slot, way)] != 0 && !(is_diagonal && floors < floors_needed) {
                    let next = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
                    spread_to(next, if is_diagonal { diagonal } else { 1.0 })?;
                }
            }
            if has_stairs.get(slot) == Some(&true) {
                links
                    .out_of(cell)
                    .iter()
                    .filter(|link| link.is_stairs)
                    .try_for_each(|link| spread_to(link.to, 1.0))?;
            }
        }
    }
    // `min` ignores NaN.
    times.iter_mut().for_each(|time| *time = time.min(f64::INFINITY));
    Ok(times.into_vec())
}
