//! The values of an array by slot that lie one move from a cell, read a row at a time.

use super::heading::WAYS;

/// For the first `N` of the [`WAYS`], in an array with `stride` slots to a row. A knight's move may lead past the
/// padding, to any value, but it then crosses the padding and is never taken.
#[inline(always)]
pub(crate) fn around<T: Copy, const N: usize>(values: &[T], slot: usize, stride: usize) -> [T; N] {
    // Indices known to be this small cannot overflow, so one bounds check serves them all.
    let (slot, stride) = (slot as u32 as usize, stride as u32 as usize);
    let reach = if N > 8 { 2 } else { 1 };
    let middle = reach * (stride + 1);
    let Some(block) = slot.checked_sub(middle).and_then(|first| values.get(first..first + 2 * middle + 1))
    else {
        return near_the_ends(values, slot, stride);
    };
    let mut found = [block[middle]; N];
    for place in 0..N {
        let (row, col) = (reach.wrapping_add_signed(WAYS[place].0), reach.wrapping_add_signed(WAYS[place].1));
        found[place] = block[row * stride + col];
    }
    found
}

#[cold]
#[inline(never)]
fn near_the_ends<T: Copy, const N: usize>(values: &[T], slot: usize, stride: usize) -> [T; N] {
    std::array::from_fn(|place| {
        let other = slot.wrapping_add_signed(WAYS[place].0 * stride as isize + WAYS[place].1);
        *values.get(other).unwrap_or(&values[slot])
    })
}

/// The same as 64-bit floats. Unlike `map`, it is sure to be inlined into a loop that has vector instructions.
#[inline(always)]
pub(crate) fn floats_around<T: Copy + Into<f64>, const N: usize>(
    values: &[T],
    slot: usize,
    stride: usize,
) -> [f64; N] {
    let (narrow, mut floats) = (around::<T, N>(values, slot, stride), [0.0; N]);
    for place in 0..N {
        floats[place] = narrow[place].into();
    }
    floats
}
