//! Dial's algorithm: small whole costs, 4 moves, priced by the cell entered, over floor.
//!
//! A cell's price does not depend on where it is entered from, so the first total that it is given is final
//! and one byte a cell, its cost until it is claimed, is all there is to look up. Totals in the queue differ
//! by less than 64, so a ring of buckets holds them and one word tells which are in use.

use crate::answer::field::UNREACHED;
use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::base::planes;
use crate::grid::cost_store::Store;
use crate::model::problem::{Direction, Problem};
use crate::simd;

const RING: usize = 64;
/// Added to the cost of a cell that is free to claim.
const OPEN: u8 = RING as u8;

/// Whether every cost fits the ring, and every total a `u32`.
pub(crate) fn fits(problem: &Problem) -> bool {
    let most = problem.grid.costs.range.most;
    most < RING as f64 && most * (problem.shape().slots() as f64) < f64::from(UNREACHED)
}

pub(crate) fn costs_by_slot<'w>(problem: &Problem, workspace: &'w Workspace) -> Result<Buffer<'w, u8>> {
    let mut bytes = workspace.filled(problem.shape().slots(), 0)?;
    // The remainder keeps a blocked cell, which may have any cost, from looking open.
    match &*problem.grid.costs.store {
        Store::Uniform(cost) => bytes.fill(*cost as u8 % OPEN),
        Store::Binary(ones) => planes::add_to_bytes(problem.shape(), &mut bytes, [(ones, 1)]),
        Store::Bytes(costs) => bytes.iter_mut().zip(costs).for_each(|(byte, cost)| *byte = cost % OPEN),
        Store::Singles(costs) => {
            bytes.iter_mut().zip(costs).for_each(|(byte, &cost)| *byte = cost as u8 % OPEN)
        }
        Store::Floats(costs) => {
            bytes.iter_mut().zip(costs).for_each(|(byte, &cost)| *byte = cost as u8 % OPEN)
        }
    }
    Ok(bytes)
}

/// The totals by slot, in units of the cell size. Once `until` has its total, higher ones may be missing, and
/// so may those beyond the problem's range.
pub(crate) fn search<'w>(
    problem: &Problem,
    direction: Direction,
    until: Option<Cell>,
    workspace: &'w Workspace,
) -> Result<Buffer<'w, u32>> {
    let (grid, shape) = (problem.grid, problem.shape());
    shape.check_slots()?;
    let mut marks = costs_by_slot(problem, workspace)?;
    planes::add_to_bytes(shape, &mut marks, [(&grid.floor, OPEN)]);
    let mut totals = workspace.filled(shape.slots(), UNREACHED)?;
    let mut ring: [Buffer<u32>; RING] = std::array::from_fn(|_| workspace.list());
    // Bit `i` is set if the bucket of `current + i` holds cells.
    let (mut occupied, mut current) = (0u64, 0u32);
    // Backwards, a cell's own cost is not in its total but in those of the cells behind it.
    let (own_share, sources) = match direction {
        Direction::FromStarts => (u32::MAX, problem.starts.iter().collect::<Vec<_>>()),
        Direction::ToGoals => (0, problem.goal.cells(shape).collect()),
    };
    for slot in sources.into_iter().map(|cell| shape.slot(cell)) {
        if let Some(cost) = std::mem::take(&mut marks[slot]).checked_sub(OPEN) {
            let key = u32::from(cost) & !own_share;
            (totals[slot], occupied) = (0, occupied | 1 << key);
            ring[key as usize].push(slot as u32)?;
        }
    }
    let (stride, watched) = (shape.slot_stride(), until.map_or(0, |cell| shape.slot(cell)));
    let most = (problem.within / problem.sides().0 + 1.0) as u32;
    let mut claimed = workspace.list::<(u32, u8)>();
    simd::accelerated(
        #[inline(always)]
        || {
            let (marks, totals) = (&mut marks[..], &mut totals[..]);
            while occupied != 0 && totals[watched] == UNREACHED && current <= most {
                current += occupied.trailing_zeros();
                occupied = occupied >> occupied.trailing_zeros() & !1;
                let bucket = &mut ring[current as usize % RING];
                if let (0, [slot]) = (occupied, &mut bucket[..]) {
                    // A lone cell in a corridor needs no bucket until the way forks.
                    let mut lone = *slot as usize;
                    while lone != watched
                        && let Some(next) = only_way_on(lone, marks, stride)
                    {
                        let cost = u32::from(std::mem::take(&mut marks[next]) % OPEN);
                        totals[next] = current + (cost & own_share);
                        simd::prefetch(
                            totals,
                            next.wrapping_add(next.wrapping_sub(lone).wrapping_mul(simd::PREFETCH_AHEAD)),
                        );
                        (lone, current) = (next, current + cost);
                    }
                    *slot = lone as u32;
                }
                workspace.meter.count(bucket.len())?;
                claimed.lengthen(4 * bucket.len(), (0, 0))?;
                let count = claim_around(bucket, marks, stride, &mut claimed, totals);
                bucket.clear();
                for &(slot, mark) in &claimed[..count] {
                    let cost = u32::from(mark % OPEN);
                    totals[slot as usize] = current + (cost & own_share);
                    ring[(current + cost) as usize % RING].push(slot)?;
                    occupied |= 1 << cost;
                }
            }
            Result::<_>::Ok(())
        },
    )?;
    Ok(totals)
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn only_way_on(slot: usize, marks: &[u8], stride: usize) -> Option<usize> {
    let around = &marks[slot - stride..][..=2 * stride];
    match [stride + 1, 2 * stride, stride - 1, 0].map(|offset| around[offset] >= OPEN) {
        [true, false, false, false] => Some(slot + 1),
        [false, true, false, false] => Some(slot + stride),
        [false, false, true, false] => Some(slot - 1),
        [false, false, false, true] => Some(slot - stride),
        _ => None,
    }
}

/// Lists the open neighbours of `bucket` with their marks, and closes them, without a branch. Their `totals`
/// are fetched meanwhile.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn claim_around(
    bucket: &[u32],
    marks: &mut [u8],
    stride: usize,
    claimed: &mut [(u32, u8)],
    totals: &[u32],
) -> usize {
    let mut total = 0;
    for &slot in bucket {
        let first = slot as usize - stride;
        simd::prefetch(totals, first);
        simd::prefetch(totals, first + 2 * stride);
        let around = &mut marks[first..][..=2 * stride];
        let moves = [stride + 1, 2 * stride, stride - 1, 0].map(|offset| (offset, around[offset]));
        let (room, mut count) = (&mut claimed[total..][..4], 0);
        for (offset, mark) in moves {
            (room[count], around[offset]) = (((first + offset) as u32, mark), 0);
            count += usize::from(mark >= OPEN);
        }
        total += count;
    }
    total
}
