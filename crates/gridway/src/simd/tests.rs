use super::block::{Block, Patch};
use super::*;

#[test]
fn both_twins_find_bytes_at_every_length_and_alignment() {
    let mut random = fastrand::Rng::with_seed(1);
    let symbols = [0, 1, 0x7f, 0x80, 0xff, b'#'];
    let bytes: Vec<u8> = (0..200).map(|_| symbols[random.usize(..symbols.len())]).collect();
    for find in [find_byte, bits::find_byte] {
        for (len, wanted) in (0..=195).zip(symbols.into_iter().cycle()) {
            // A copy of the exact size lets a memory checker see any read past the end.
            let bytes = bytes[len % 5..][..len].to_vec();
            let mut expected = vec![0; len.div_ceil(64)];
            for (index, &byte) in bytes.iter().enumerate() {
                expected[index / 64] |= u64::from(byte == wanted) << (index % 64);
            }
            let mut found = vec![u64::MAX; expected.len()];
            find(&bytes, wanted, &mut found);
            assert_eq!(found, expected, "{len} bytes");
        }
    }
}

#[test]
fn accelerated_code_gives_the_same_result() {
    let words: Vec<u64> = (1..100u64).map(|index| index.wrapping_mul(0x9e37_79b9_7f4a_7c15)).collect();
    let count = || words.iter().map(|word| word.count_ones() + word.trailing_zeros()).sum::<u32>();
    assert_eq!(accelerated(count), count());
}

#[test]
fn tiles_are_claimed_as_by_the_portable_twin() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut any = || Block([(); 4].map(|()| random.u64(..) & random.u64(..) & random.u64(..)));
    for _ in 0..200 {
        let (front, free) = ([Patch { tile: 4, bits: any() }], [(); 9].map(|()| any()));
        let [ours, twin] = [claim_around, block::claim_around].map(|claim| {
            let (mut free, mut touched) = (free.to_vec(), vec![0; 5]);
            let count = claim(&front, 3, &mut free, &mut touched);
            (free, touched[..count].to_vec())
        });
        assert!(ours == twin);
    }
}

#[test]
fn tiles_draw_in_as_by_the_portable_twin() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut any = || Block([(); 4].map(|()| random.u64(..) & random.u64(..)));
    for _ in 0..200 {
        let (from, free) = ([(); 9].map(|()| any()).to_vec(), [(); 9].map(|()| any()));
        let [ours, twin] = [draw_in, block::draw_in].map(|draw| {
            let (mut to, mut free) = (vec![Block::EMPTY; 9], free.to_vec());
            draw(&[3, 5, 4], 3, &from, &mut to, &mut free);
            (to, free)
        });
        assert!(ours == twin);
    }
}

#[test]
fn both_twins_turn_planes_into_bytes() {
    let mut random = fastrand::Rng::with_seed(1);
    let planes = [(); 8].map(|()| Block([(); 4].map(|()| random.u64(..))));
    let byte = |cell: usize| (0..8).map(|n| ((planes[n].0[cell / 64] >> (cell % 64)) as u8 & 1) << n).sum();
    for turn in [interleave, block::interleave] {
        let mut bytes = [[0; 8]; 32];
        turn(&planes, &mut bytes);
        assert_eq!(bytes.as_flattened(), (0..256).map(byte).collect::<Vec<u8>>());
    }
}

#[test]
fn both_twins_add_to_the_chosen_bytes_at_every_length() {
    let mut random = fastrand::Rng::with_seed(1);
    for (len, add) in (0..=195usize).flat_map(|len| [add_where, bits::add_where].map(|add| (len, add))) {
        let words: Vec<u64> = (0..len.div_ceil(64)).map(|_| random.u64(..)).collect();
        let (mut bytes, amount): (Vec<u8>, u8) = ((0..len).map(|_| random.u8(..)).collect(), random.u8(..));
        let added = |cell: usize| amount * (words[cell / 64] >> (cell % 64) & 1) as u8;
        let expected: Vec<u8> = (0..len).map(|cell| bytes[cell].wrapping_add(added(cell))).collect();
        add(&mut bytes, &words, amount);
        assert_eq!(bytes, expected);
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
