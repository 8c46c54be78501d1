//! Portable routines on words of 64 bits.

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

/// Byte `i` of the result is bit `i`.
#[inline(always)]
fn scatter(bits: u8) -> u64 {
    const TABLE: [u64; 256] = {
        let mut table = [0; 256];
        let mut bits = 1;
        while bits < 256 {
            table[bits] = table[bits >> 1] << 8 | (bits & 1) as u64;
            bits += 1;
        }
        table
    };
    TABLE[usize::from(bits)]
}

/// Adds `amount` to byte `i` where bit `i` of `words` is set, with wrapping.
#[inline(always)]
pub(crate) fn add_where(bytes: &mut [u8], words: &[u64], amount: u8) {
    let eighths = words.iter().flat_map(|word| word.to_le_bytes());
    for (bytes, bits) in bytes.chunks_mut(8).zip(eighths) {
        let add = |(byte, added): (&mut u8, u8)| *byte = byte.wrapping_add(added);
        let added = (scatter(bits) * u64::from(amount)).to_le_bytes();
        match bytes.first_chunk_mut::<8>() {
            Some(eight) => eight.iter_mut().zip(added).for_each(add),
            None => bytes.iter_mut().zip(added).for_each(add),
        }
    }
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

/// Sets bit `i % 64` of `found[i / 64]` where `bytes[i] == wanted`, and clears the other bits.
pub(crate) fn find_byte(bytes: &[u8], wanted: u8, found: &mut [u64]) {
    by_chunks(bytes, wanted, found, |chunk| portable_matches(chunk, wanted));
}

/// Fills `found` from a routine that `matches` 64 bytes at a time.
#[inline(always)]
pub(super) fn by_chunks(bytes: &[u8], wanted: u8, found: &mut [u64], matches: impl Fn(&[u8; 64]) -> u64) {
    debug_assert_eq!(found.len(), bytes.len().div_ceil(64));
    let (chunks, rest) = bytes.as_chunks::<64>();
    for (bits, chunk) in found.iter_mut().zip(chunks) {
        *bits = matches(chunk);
    }
    if !rest.is_empty() {
        found[chunks.len()] = match bytes.last_chunk() {
            Some(overlapping) => matches(overlapping) >> (64 - rest.len()),
            None => {
                let mut padded = [!wanted; 64];
                padded[..rest.len()].copy_from_slice(rest);
                matches(&padded)
            }
        };
    }
}

/// Compares eight bytes at a time inside a `u64`.
fn portable_matches(chunk: &[u8; 64], wanted: u8) -> u64 {
    const LOW_SEVEN: u64 = u64::from_ne_bytes([0x7f; 8]);
    chunk.as_chunks::<8>().0.iter().rev().fold(0, |bits, eight| {
        let difference = u64::from_le_bytes(*eight) ^ u64::from_ne_bytes([wanted; 8]);
        let zero_bytes = !(((difference & LOW_SEVEN) + LOW_SEVEN) | difference | LOW_SEVEN);
        bits << 8 | u64::from(gather(zero_bytes >> 7))
    })
}
