//! Routines on words of 64 bits.

const LOW_BITS: u64 = u64::from_ne_bytes([1; 8]);

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Bit `i` of the result is the low bit of byte `i`.
#[inline(always)]
pub(crate) fn gather(bytes: u64) -> u8 {
    ((bytes & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// The 64 bytes in which bit `n` of byte `i` is bit `i` of plane `n`.
#[inline(always)]
pub(crate) fn interleave(mut planes: [u64; 8]) -> [u64; 8] {
    swap_blocks::<1>(&mut planes, 1);
    swap_blocks::<2>(&mut planes, 2);
    swap_blocks::<4>(&mut planes, 4);
    swap_blocks::<8>(&mut planes, 1);
    swap_blocks::<16>(&mut planes, 2);
    swap_blocks::<32>(&mut planes, 4);
    planes
}

/// For words that are `apart`, swaps the odd blocks of `WIDTH` bits in the first with the even ones in the second.
#[inline(always)]
pub(crate) fn swap_blocks<const WIDTH: u32>(words: &mut [u64], apart: usize) {
    let even_blocks = u64::MAX / ((1 << WIDTH) + 1);
    for group in words.chunks_exact_mut(2 * apart) {
        let (first, second) = group.split_at_mut(apart);
        for (first, second) in first.iter_mut().zip(second) {
            let swapped = (*first >> WIDTH ^ *second) & even_blocks;
            *first ^= swapped << WIDTH;
            *second ^= swapped;
        }
    }
}

/// The cells that `seeds` reach by moving towards higher bits through `open`.
#[inline(always)]
pub(crate) fn run_east(seeds: u64, open: u64) -> u64 {
    let stretch = open | seeds;
    (stretch.wrapping_add(seeds) ^ stretch) & stretch
}

/// The same towards lower bits, where no carry runs: the reach doubles six times instead.
#[inline(always)]
pub(crate) fn run_west(mut seeds: u64, mut open: u64) -> u64 {
    for shift in [1, 2, 4, 8, 16, 32] {
        seeds |= open & seeds >> shift;
        open &= open >> shift;
    }
    seeds
}
