//! The spread of a hazard whose moves take different times, along diagonals or by a layer of paces: Dijkstra's search.

use super::radix_heap::{RadixHeap, Ranked, Scale};
use crate::base::cells::Cells;
use crate::base::error::Result;
use crate::base::heading::WAYS;
use crate::base::memory::Workspace;
use crate::base::planes;
use crate::base::sum::Sum;
use crate::base::window::Window;
use crate::model::problem::Problem;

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

/// The arrival times by slot of the window. The plane of the `fuel`, the `sources` and the `sheltered` are the window's.
pub(crate) fn times(
    problem: &Problem,
    window: Window,
    fuel: &[u64],
    sources: &[(Cells, f64)],
    sheltered: &Cells,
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
    let (ways, paces, mut bucket) = (&WAYS[..hazard.moves.count()], hazard.fire_paces(), workspace.list());
    while queue.take_lowest(&mut bucket)? {
        workspace.meter.count(bucket.len())?;
        for &Flame { time, slot, rank } in bucket.iter() {
            let slot = slot as usize;
            if time.value() != times[slot] {
                continue;
            }
            let (row, col) = window.to_map(shape.cell(slot));
            for &way @ (down, right) in ways {
                let (next, is_diagonal) = (shape.beside(slot, way), down != 0 && right != 0);
                let floors = floor[shape.beside(slot, (down, 0))] + floor[shape.beside(slot, (0, right))];
                let may_gain = time.value() < times[next];
                if !may_gain || is_diagonal && floors < floors_needed {
                    continue;
                }
                let index = row.wrapping_add_signed(down) * window.map.cols + col.wrapping_add_signed(right);
                let pace = paces.map_or(hazard.pace, |paces| paces[index]);
                let later = time.plus(if is_diagonal { diagonal * pace } else { pace });
                if later.value() < times[next] {
                    times[next] = later.value();
                    queue.push(Flame {
                        time: later,
                        slot: next as u32,
                        rank: rank.max(later.value() - first),
                    })?;
                }
            }
        }
    }
    // `min` ignores NaN.
    times.iter_mut().for_each(|time| *time = time.min(f64::INFINITY));
    Ok(times.into_vec())
}
