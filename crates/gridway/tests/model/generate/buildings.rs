//! Random buildings.

use fastrand::Rng;

use super::{Maker, landscape};
use crate::case::Case;
use crate::passages::Passage;
use crate::storeys::Storey;

impl Maker {
    /// One to four storeys of different sizes, of about `cells` cells together, with stairs between most.
    pub fn building(seed: u64, cells: usize) -> Self {
        let (mut random, mut storeys, mut kinds) = (Rng::with_seed(seed), Vec::new(), Vec::new());
        let count = [1, 2, 2, 2, 3, 3, 4][random.usize(..7)];
        let side = (cells / count).isqrt();
        for _ in 0..count {
            let (rows, cols) = (random.usize(1..=side + 1), random.usize(1..=2 * side));
            storeys.push(Storey { top: kinds.len(), rows, cols });
            kinds.extend(landscape(&mut random, rows, cols));
            kinds.push(Vec::new());
        }
        kinds.pop();
        let widest = kinds.iter().map(Vec::len).max().unwrap();
        kinds.iter_mut().for_each(|row| row.resize(widest, b'X'));
        let mut maker = Self { case: Case { storeys: storeys.clone(), ..Case::new(kinds) }, random };
        for pair in storeys.windows(2) {
            for _ in 0..maker.pick(&[0, 1, 1, 1, 2, 2]) {
                let [from, to] = [pair[0], pair[1]].map(|storey| maker.cell_of(storey));
                (maker.case.kinds[from.0][from.1], maker.case.kinds[to.0][to.1]) = (b'.', b'.');
                maker.case.passages.links.push(Passage { from, to, cost: 1.0, is_stairs: true });
            }
        }
        (maker.case.starts, maker.case.goals) = (vec![maker.floor()], vec![maker.cell()]);
        maker
    }

    /// A plain map, or now and then a building.
    pub fn any(seed: u64, cells: usize) -> Self {
        if seed % 7 == 6 { Self::building(seed, cells) } else { Self::new(seed, cells) }
    }
}
