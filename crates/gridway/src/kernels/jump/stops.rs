//! Where a straight run must stop: a bit plane for each direction, so that a run is one scan of words.

use crate::error::Result;
use crate::grid::shape::Shape;
use crate::memory::filled;
use crate::{Grid, bits};

/// The stops for runs along the rows of a map.
#[derive(Clone)]
pub(super) struct Lines {
    stride: usize,
    forward: Vec<u64>,
    backward: Vec<u64>,
    /// Backward and then forward: the cells from which a run that includes them ends on floor. Most runs end at an
    /// obstacle, and one bit tells so without a scan.
    fruitful: [Vec<u64>; 2],
}

#[derive(Clone)]
pub(crate) struct Stops {
    pub(super) rows: Lines,
    /// The rows of the transposed map.
    pub(super) cols: Lines,
}

impl Stops {
    pub fn bytes_for(shape: Shape) -> usize {
        (4 * shape.words() + 5 * shape.transposed().words()) * size_of::<u64>()
    }

    pub fn new(grid: &Grid, cuts_corners: bool) -> Result<Self> {
        let transposed = bits::transpose(grid.shape, &grid.floor)?;
        Ok(Self {
            rows: Lines::new(grid.shape, &grid.floor, cuts_corners)?,
            cols: Lines::new(grid.shape.transposed(), &transposed, cuts_corners)?,
        })
    }
}

impl Lines {
    /// A run stops at what is not floor, and where a way opens to one side that no earlier turn could take.
    fn new(shape: Shape, floor: &[u64], cuts_corners: bool) -> Result<Self> {
        let stride = shape.stride();
        let (mut forward, mut backward) = (filled(floor.len(), u64::MAX)?, filled(floor.len(), u64::MAX)?);
        for word in stride..floor.len() - stride {
            (forward[word], backward[word]) = (!floor[word], !floor[word]);
            for side in [word - stride, word + stride] {
                let before = floor[side] << 1 | floor.get(side.wrapping_sub(1)).map_or(0, |word| word >> 63);
                let after = floor[side] >> 1 | floor.get(side + 1).map_or(0, |word| word << 63);
                forward[word] |= if cuts_corners { after & !floor[side] } else { floor[side] & !before };
                backward[word] |= if cuts_corners { before & !floor[side] } else { floor[side] & !after };
            }
        }
        let mut fruitful = [filled(floor.len(), 0)?, filled(floor.len(), 0)?];
        let (mut rising, mut falling) = (0, 0);
        for (up, down) in (0..floor.len()).zip((0..floor.len()).rev()) {
            let seeds = backward[up] & floor[up] | rising >> 63 & !backward[up];
            rising = seeds | bits::run_east(seeds, !backward[up]);
            falling =
                bits::run_west(forward[down] & floor[down] | falling << 63 & !forward[down], !forward[down]);
            (fruitful[0][up], fruitful[1][down]) = (rising, falling);
        }
        Ok(Self { stride, forward, backward, fruitful })
    }

    /// Whether a run from `position` on `line` ends on floor.
    #[inline(always)]
    pub fn is_fruitful(&self, line: i64, position: i64, direction: i64) -> bool {
        let first = ((line + 1) * self.stride as i64 * 64 + position + direction) as usize;
        self.fruitful[usize::from(direction > 0)][first / 64] >> (first % 64) & 1 != 0
    }

    /// How many cells lie between `position` on `line` and the next stop, the stop included.
    #[inline(always)]
    pub fn run(&self, line: i64, position: i64, direction: i64) -> i64 {
        let first = ((line + 1) * self.stride as i64 * 64 + position + direction) as usize;
        let (mut word, bit) = (first / 64, first % 64);
        if direction > 0 {
            let mut stops = self.forward[word] & u64::MAX << bit;
            while stops == 0 {
                word += 1;
                stops = self.forward[word];
            }
            (word * 64 + stops.trailing_zeros() as usize + 1 - first) as i64
        } else {
            let mut stops = self.backward[word] & u64::MAX >> (63 - bit);
            while stops == 0 {
                word -= 1;
                stops = self.backward[word];
            }
            (first + 1 - word * 64 - stops.ilog2() as usize) as i64
        }
    }
}
