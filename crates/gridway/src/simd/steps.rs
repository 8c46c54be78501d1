//! Vector routines that move a front one step over tiles.
//!
//! A vector holds a tile, and each of its 16 lanes a row. Shifting the lanes' bits moves the cells east or west,
//! and sliding the lanes moves them north or south.

use fearless_simd::prelude::*;
use fearless_simd::{u16x16, u64x4};

use super::block::{Block, Patch};

#[inline(always)]
fn rows<S: Simd>(simd: S, block: Block) -> u16x16<S> {
    in_order(u64x4::load_array(simd, block.0.map(u64::to_le)).bitcast())
}

#[inline(always)]
fn block<S: Simd>(rows: u16x16<S>) -> Block {
    Block(in_order(rows).bitcast::<u64x4<S>>().to_array().map(u64::from_le))
}

/// Turns lanes from little-endian to the processor's order, or back.
#[inline(always)]
fn in_order<S: Simd>(rows: u16x16<S>) -> u16x16<S> {
    if cfg!(target_endian = "big") { rows.swap_bytes() } else { rows }
}

/// For each of `tiles`, claims the neighbours of the cells in `from` and writes them into `to`.
#[inline(always)]
pub(super) fn draw_in<S: Simd>(
    simd: S,
    tiles: &[u32],
    across: usize,
    from: &[Block],
    to: &mut [Block],
    free: &mut [Block],
) {
    // Slices of one length, each shifted to a neighbour, share one bounds check.
    let len = from.len() - 2 * across;
    let (north, middle, south) = (&from[..len], &from[across..][..len], &from[2 * across..][..len]);
    let (west, east) = (&from[across - 1..][..len], &from[across + 1..][..len]);
    let (to, free) = (&mut to[across..][..len], &mut free[across..][..len]);
    for tile in tiles.iter().map(|&tile| (tile as usize).wrapping_sub(across)) {
        let own = rows(simd, middle[tile]);
        let southward = rows(simd, north[tile]).slide::<15>(own);
        let northward = own.slide::<1>(rows(simd, south[tile]));
        let eastward = own << 1 | rows(simd, west[tile]) >> 15;
        let westward = own >> 1 | rows(simd, east[tile]) << 15;
        let before = rows(simd, free[tile]);
        let reached = before & (southward | northward | eastward | westward);
        (to[tile], free[tile]) = (block(reached), block(before ^ reached));
    }
}

/// Claims the neighbours of `front` without a branch, and lists the tiles that lost cells.
#[inline(always)]
pub(super) fn claim_around<S: Simd>(
    simd: S,
    front: &[Patch],
    across: usize,
    free: &mut [Block],
    touched: &mut [u32],
) -> usize {
    // Spares the loop its checks of the offsets.
    assert!((1..=free.len() / 2).contains(&across));
    let (none, mut total) = (u16x16::splat(simd, 0), 0);
    for &Patch { tile, bits } in front {
        let around = &mut free[tile - across..][..=2 * across];
        let (room, mut count) = (&mut touched[total..][..5], 0);
        let own = rows(simd, bits);
        let inside = none.slide::<15>(own) | own.slide::<1>(none) | own << 1 | own >> 1;
        let claims = [
            (2 * across, own.slide::<15>(none)),
            (across + 1, own >> 15),
            (across, inside),
            (across - 1, own << 15),
            (0, none.slide::<1>(own)),
        ];
        for (offset, reached) in claims {
            let before = rows(simd, around[offset]);
            around[offset] = block(before & !reached);
            room[count] = (tile - across + offset) as u32;
            count += usize::from((before & reached).bitcast::<u64x4<S>>().simd_eq(0).any_false());
        }
        total += count;
    }
    total
}
