//! What jump point search needs to know of a map: which ways are worth taking from each cell, and where straight
//! runs end. A *jump point* is a cell beside an obstacle where a shortest route may have to turn.

use crate::base::error::Result;
use crate::base::memory::filled;
use crate::base::planes;
use crate::base::shape::Shape;
use crate::query::rules::Corners;
use crate::simd::{self, bits};

/// A row and a column, or a change of them.
pub(crate) type Point = (i64, i64);

/// Clockwise from the east. Diagonal `4 + n` lies between the straight ways `n` and `n + 1`.
pub(crate) const WAYS: [Point; 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];

#[derive(Clone)]
pub(crate) struct JumpTable {
    /// A byte for each bit of a plane, with a bit for each of [`WAYS`]. A straight way is set if its run ends at
    /// a jump point, and not at an obstacle as most do. A diagonal is set if one move is allowed.
    ways: Vec<[u8; 64]>,
    row_bits: i64,
    runs: [Runs; 4],
}

/// The cells that a straight run passes, in a plane that is turned so that the run goes towards higher bits.
#[derive(Clone)]
struct Runs {
    passed: Vec<u64>,
    /// A run from `(row, col)` begins at bit `first + row * per_row + col * per_col`.
    first: i64,
    per_row: i64,
    per_col: i64,
}

impl JumpTable {
    /// At most, while they are being made.
    pub fn bytes_for(shape: Shape) -> usize {
        // Eight planes of ways and four of runs, two of which are transposed.
        (12 * shape.words() + 2 * shape.transposed().words()).saturating_mul(size_of::<u64>())
    }

    pub fn new(shape: Shape, floor: &[u64], corners: Corners) -> Result<Self> {
        let plane = || filled(floor.len(), 0);
        let (mut passed, mut ways) =
            ([plane()?, plane()?, plane()?, plane()?], filled(floor.len(), [0; 64])?);
        let mut columns = filled(shape.word_stride(), 0)?;
        simd::accelerated(
            #[inline(always)]
            || {
                look_behind(shape, floor, corners, &mut passed, &mut ways, &mut columns);
                columns.fill(0);
                look_ahead(shape, floor, &passed, &mut ways, &mut columns);
            },
        );
        let [east, south, west, north] = passed;
        let row_bits = shape.word_stride() as i64 * 64;
        let col_bits = shape.transposed().word_stride() as i64 * 64;
        let level = |passed| Runs { passed, first: row_bits + 1, per_row: row_bits, per_col: 1 };
        let upright = |passed: Vec<u64>| -> Result<Runs> {
            let passed = planes::transpose(shape, &passed)?;
            Ok(Runs { passed, first: col_bits + 1, per_row: 1, per_col: col_bits })
        };
        let runs = [level(east), upright(south)?, level(west).reversed(), upright(north)?.reversed()];
        Ok(Self { ways, row_bits, runs })
    }

    /// Adding the place of a move to that of a cell gives that of the cell entered.
    #[inline(always)]
    pub fn place(&self, (row, col): Point) -> i64 {
        row * self.row_bits + col
    }

    #[inline(always)]
    pub fn ways(&self, place: i64) -> u8 {
        self.ways.as_flattened()[(place + self.row_bits) as usize]
    }

    /// How many straight moves lead from a cell to the next jump point or obstacle.
    #[inline(always)]
    pub fn run(&self, (row, col): Point, way: usize) -> i64 {
        let Runs { passed, first, per_row, per_col } = &self.runs[way];
        let first = (first + row * per_row + col * per_col) as usize;
        let mut bit = first;
        loop {
            let words = &passed[bit / 64..][..2];
            let next = ((u128::from(words[1]) << 64 | u128::from(words[0])) >> (bit % 64)) as u64;
            if next != u64::MAX {
                return (bit - first) as i64 + i64::from(next.trailing_ones()) + 1;
            }
            bit += 64;
        }
    }
}

impl Runs {
    fn reversed(mut self) -> Self {
        self.passed.reverse();
        self.passed.iter_mut().for_each(|word| *word = word.reverse_bits());
        let first = self.passed.len() as i64 * 64 + 1 - self.first;
        // A run reads one word past its end.
        self.passed.reserve_exact(1);
        self.passed.push(0);
        Self { first, per_row: -self.per_row, per_col: -self.per_col, ..self }
    }
}

/// The pass from the top left. Fills `passed`, and leaves in `ways` a plane for each way but east and south.
/// `columns` carries from row to row the cells from which a run along a column leads to a jump point.
#[inline(always)]
fn look_behind(
    shape: Shape,
    floor: &[u64],
    corners: Corners,
    passed: &mut [Vec<u64>; 4],
    ways: &mut [[u8; 64]],
    columns: &mut [u64],
) {
    let stride = shape.word_stride();
    let mut carry = 0;
    for (word, lane) in (stride..floor.len() - stride).zip((0..stride).cycle()) {
        let word_at = |word: usize| floor.get(word).copied().unwrap_or(0);
        let around: [u64; 8] = std::array::from_fn(|way| {
            let word = word.wrapping_add_signed(WAYS[way].0 as isize * stride as isize);
            match WAYS[way].1 {
                0 => floor[word],
                1 => floor[word] >> 1 | word_at(word + 1) << 63,
                _ => floor[word] << 1 | word_at(word.wrapping_sub(1)) >> 63,
            }
        });
        let (straight, diagonal) = (|way: usize| around[way % 4], |way: usize| around[4 + way % 4]);
        let planes = ways[word].as_chunks_mut::<8>().0;
        for way in 0..4 {
            // A run stops where a way opens to one side that no earlier turn could take.
            let (right, left) = (straight(way + 1), straight(way + 3));
            let opens = match corners {
                Corners::Never => right & !diagonal(way + 1) | left & !diagonal(way + 2),
                _ => diagonal(way) & !right | diagonal(way + 3) & !left,
            };
            passed[way][word] = floor[word] & !opens;
            let beside = match corners {
                Corners::Never => straight(way) & right,
                Corners::One => straight(way) | right,
                Corners::Always => u64::MAX,
            };
            planes[4 + way] = (diagonal(way) & beside).to_le_bytes();
        }
        let (west, north) = (passed[2][word], passed[3][word]);
        let seeds = floor[word] & !west | carry & west;
        let leads_to_jump = seeds | bits::run_east(seeds, west);
        (planes[2], planes[3]) = ((leads_to_jump << 1 | carry).to_le_bytes(), columns[lane].to_le_bytes());
        (carry, columns[lane]) = (leads_to_jump >> 63, floor[word] & (!north | columns[lane]));
    }
}

/// The pass from the bottom right. Adds east and south, and turns the eight planes of each word into 64 bytes.
#[inline(always)]
fn look_ahead(
    shape: Shape,
    floor: &[u64],
    passed: &[Vec<u64>; 4],
    ways: &mut [[u8; 64]],
    columns: &mut [u64],
) {
    let stride = shape.word_stride();
    let mut carry = 0;
    for (word, lane) in (stride..floor.len() - stride).rev().zip((0..stride).cycle()) {
        let (east, south) = (passed[0][word], passed[1][word]);
        let leads_to_jump = bits::run_west(floor[word] & !east | carry & east, east);
        let eights = ways[word].as_chunks_mut::<8>().0;
        let mut planes: [u64; 8] = std::array::from_fn(|way| u64::from_le_bytes(eights[way]));
        (planes[0], planes[1]) = (leads_to_jump >> 1 | carry, columns[lane]);
        (carry, columns[lane]) = (leads_to_jump << 63, floor[word] & (!south | columns[lane]));
        eights.copy_from_slice(&bits::interleave(planes).map(u64::to_le_bytes));
    }
}
