//! Each routine at each level, against code that goes cell by cell.

use fastrand::Rng;

use super::block::{Block, Patch};
use super::dispatch::Level;
use super::*;

/// The maps of these tests have 4 x 5 tiles, of which the outer ring holds no front.
const ACROSS: usize = 5;
const TILES: usize = 4 * ACROSS;
const INNER_TILES: [usize; 6] = [6, 7, 8, 11, 12, 13];

/// So many cases at each level.
fn cases(count: usize) -> impl Iterator<Item = (Level, usize)> {
    [Level::Baseline, Level::best()]
        .into_iter()
        .flat_map(move |level| (0..count).map(move |case| (level, case)))
}

/// From about one cell to half of them, so that tiles both meet and miss each other.
fn any_block(random: &mut Rng) -> Block {
    let halvings = random.usize(1..=8);
    Block([(); 4].map(|()| (0..halvings).fold(u64::MAX, |word, _| word & random.u64(..))))
}

fn is_set(words: &[u64], cell: usize) -> bool {
    words[cell / 64] >> (cell % 64) & 1 == 1
}

fn flip(words: &mut [u64], cell: usize) {
    words[cell / 64] ^= 1 << (cell % 64);
}

/// The tile and the place in it of the four cells beside one.
fn beside(tile: usize, cell: usize) -> [(usize, usize); 4] {
    let (row, col) = (tile / ACROSS * 16 + cell / 16, tile % ACROSS * 16 + cell % 16);
    [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
        .map(|(row, col)| (row / 16 * ACROSS + col / 16, row % 16 * 16 + col % 16))
}

/// The other tests pass without vectors too. WebAssembly needs `-C target-feature=+simd128` to have them.
#[test]
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "wasm32"))]
fn the_vectors_of_the_processor_are_used() {
    assert!(!fearless_simd::Level::baseline().is_fallback());
    #[cfg(target_arch = "x86_64")]
    {
        let is_allowed = std::env::var_os("GRIDWAY_PORTABLE").unwrap_or_default().is_empty();
        assert_eq!(
            matches!(Level::current(), Level::Avx2(_)),
            is_allowed && is_x86_feature_detected!("avx2")
        );
    }
}

#[test]
fn accelerated_code_gives_the_same_result() {
    let words: Vec<u64> = (1..100u64).map(|index| index.wrapping_mul(0x9e37_79b9_7f4a_7c15)).collect();
    let count = || words.iter().map(|word| word.count_ones() + word.trailing_zeros()).sum::<u32>();
    assert_eq!(accelerated(count), count());
}

#[test]
fn bytes_are_found_at_every_length() {
    let mut random = Rng::with_seed(1);
    let symbols = [0, 1, 0x7f, 0x80, 0xff, b'#'];
    for (level, len) in cases(196) {
        // A vector of the exact size lets a memory checker see any read past the end.
        let bytes: Vec<u8> = (0..len).map(|_| symbols[random.usize(..symbols.len())]).collect();
        let (wanted, mut expected) = (symbols[len % symbols.len()], vec![0; len.div_ceil(64)]);
        (0..len).filter(|&cell| bytes[cell] == wanted).for_each(|cell| flip(&mut expected, cell));

        let mut found = vec![u64::MAX; expected.len()];
        level.find_byte(&bytes, wanted, &mut found);
        assert_eq!(found, expected, "{len} bytes, {level:?}");
    }
}

#[test]
fn the_chosen_bytes_are_added_to_at_every_length_and_alignment() {
    let mut random = Rng::with_seed(1);
    for (level, len) in cases(196) {
        let words: Vec<u64> = (0..len.div_ceil(64)).map(|_| random.u64(..)).collect();
        let (skipped, amount) = (len % 5, random.u8(..));
        let mut bytes: Vec<u8> = (0..skipped + len).map(|_| random.u8(..)).collect();
        let mut expected = bytes.clone();
        for cell in (0..len).filter(|&cell| is_set(&words, cell)) {
            expected[skipped + cell] = expected[skipped + cell].wrapping_add(amount);
        }

        level.add_where(&mut bytes[skipped..], &words, amount);
        assert_eq!(bytes, expected, "{len} bytes, {level:?}");
    }
}

#[test]
fn planes_are_turned_into_bytes() {
    let mut random = Rng::with_seed(1);
    for (level, case) in cases(8) {
        let planes = [(); 8].map(|()| Block([(); 4].map(|()| random.u64(..))));
        let byte = |cell: usize| (0..8).map(|n| u8::from(is_set(&planes[n].0, cell)) << n).sum();

        let mut bytes = [[0xa5; 8]; 32];
        level.interleave(&planes, &mut bytes);
        assert_eq!(bytes.as_flattened(), (0..256).map(byte).collect::<Vec<u8>>(), "case {case}, {level:?}");
    }
}

#[test]
fn a_front_claims_the_free_cells_beside_it() {
    let mut random = Rng::with_seed(1);
    for (level, case) in cases(100) {
        let mut any_patch =
            || Patch { tile: random.choice(INNER_TILES).unwrap(), bits: any_block(&mut random) };
        let front: Vec<Patch> = (0..case % 5).map(|_| any_patch()).collect();
        let mut free = [(); TILES].map(|()| any_block(&mut random));

        // A tile is listed once for each patch to which it loses cells.
        let (mut left, mut losers) = (free, Vec::new());
        for patch in &front {
            let before = left;
            let cells = (0..256).filter(|&cell| is_set(&patch.bits.0, cell));
            for (tile, cell) in cells.flat_map(|cell| beside(patch.tile, cell)) {
                if is_set(&left[tile].0, cell) {
                    flip(&mut left[tile].0, cell);
                }
            }
            losers
                .extend((0..TILES).rev().filter(|&tile| left[tile] != before[tile]).map(|tile| tile as u32));
        }

        let mut touched = vec![0; 5 * front.len()];
        let count = level.claim_around(&front, ACROSS, &mut free, &mut touched);
        assert!(free == left, "case {case}, {level:?}");
        assert_eq!(touched[..count], losers, "case {case}, {level:?}");
    }
}

#[test]
fn tiles_draw_in_the_front_beside_their_free_cells() {
    let mut random = Rng::with_seed(1);
    for (level, case) in cases(100) {
        let [from, mut to, mut free] = [(); 3].map(|()| [(); TILES].map(|()| any_block(&mut random)));
        let mut tiles = INNER_TILES.map(|tile| tile as u32);
        random.shuffle(&mut tiles);
        let tiles = &tiles[..case % 7];

        let (mut reached, mut left) = (to, free);
        for tile in tiles.iter().map(|&tile| tile as usize) {
            reached[tile] = Block::EMPTY;
            for cell in (0..256).filter(|&cell| is_set(&free[tile].0, cell)) {
                if beside(tile, cell).iter().any(|&(tile, cell)| is_set(&from[tile].0, cell)) {
                    flip(&mut reached[tile].0, cell);
                    flip(&mut left[tile].0, cell);
                }
            }
        }

        level.draw_in(tiles, ACROSS, &from, &mut to, &mut free);
        assert!(to == reached && free == left, "case {case}, {level:?}");
    }
}

#[test]
fn advice_leaves_contents_alone() {
    let mut bytes = Vec::with_capacity(5 << 20);
    bytes.push(7u8);
    prefer_huge_pages(bytes.spare_capacity_mut());
    populate(bytes.spare_capacity_mut());
    prefetch(&bytes, usize::MAX);
    bytes.resize(5 << 20, 7);
    assert!(bytes.iter().all(|&byte| byte == 7));
}
