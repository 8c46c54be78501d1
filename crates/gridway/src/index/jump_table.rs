//! What jump point search needs to know of a map: which ways are worth taking from each cell, and where straight
//! runs end. A *jump point* is a cell beside an obstacle where a shortest route may have to turn.

use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::memory::filled;
use crate::base::planes;
use crate::base::progress::Meter;
use crate::base::shape::Shape;
use crate::query::rules::Corners;
use crate::simd::{self, bits};

/// A row and a column, or a change of them.
pub(crate) type Point = (i64, i64);

/// Clockwise from the east. Diagonal `4 + n` lies between the straight ways `n` and `n + 1`.
pub(crate) const WAYS: [Point; 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];

/// What a table is made from.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub shape: Shape,
    /// The planes of the cells that a route may enter, and of those that count as floor beside a diagonal. Those
    /// include the open ones.
    pub open: &'a [u64],
    pub floor: &'a [u64],
    pub corners: Corners,
}

impl Ground<'_> {
    /// Whether a diagonal may pass a cell that is not open.
    pub fn cuts_corners(&self) -> bool {
        self.corners != Corners::Never || !std::ptr::eq(self.open, self.floor)
    }

    /// For the cells of a word: by straight way, those that a run passes, and by diagonal, those that may take it.
    #[inline(always)]
    fn rules_for(&self, word: usize) -> ([u64; 4], [u64; 4]) {
        let (open, floor) = (self.around(self.open, word), self.around(self.floor, word));
        let (mut passed, mut diagonals) = ([0; 4], [0; 4]);
        for way in 0..4 {
            let (right, left, behind) = ((way + 1) % 4, (way + 3) % 4, (way + 2) % 4);
            let may_take = |diagonal: usize| {
                let (one, other) = (floor[diagonal], floor[(diagonal + 1) % 4]);
                open[4 + diagonal]
                    & match self.corners {
                        Corners::Never => one & other,
                        Corners::One => one | other,
                        Corners::Always => u64::MAX,
                    }
            };
            // A run stops where a way opens to one side that no earlier turn could take.
            let mut opens = may_take(way) & !open[right] | may_take(left) & !open[left];
            if self.corners == Corners::Never {
                opens |= open[right] & !floor[4 + right] | open[left] & !floor[4 + behind];
            }
            (passed[way], diagonals[way]) = (self.open[word] & !opens, may_take(way));
        }
        (passed, diagonals)
    }

    /// The word of each of [`WAYS`]' neighbours.
    #[inline(always)]
    fn around(&self, plane: &[u64], word: usize) -> [u64; 8] {
        let word_at = |word: usize| plane.get(word).copied().unwrap_or(0);
        std::array::from_fn(|way| {
            let word = word.wrapping_add_signed(WAYS[way].0 as isize * self.shape.word_stride() as isize);
            match WAYS[way].1 {
                0 => plane[word],
                1 => plane[word] >> 1 | word_at(word + 1) << 63,
                _ => plane[word] << 1 | word_at(word.wrapping_sub(1)) >> 63,
            }
        })
    }

    fn cell(&self, (row, col): Point) -> Option<Cell> {
        Some((usize::try_from(row).ok()?, usize::try_from(col).ok()?))
            .filter(|&cell| self.shape.contains(cell))
    }
}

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

    pub fn new(ground: Ground, meter: &Meter) -> Result<Self> {
        let Ground { shape, open, .. } = ground;
        let plane = || filled(open.len(), 0);
        let (mut passed, mut ways) = ([plane()?, plane()?, plane()?, plane()?], filled(open.len(), [0; 64])?);
        let mut columns = filled(shape.word_stride(), 0)?;
        simd::accelerated(
            #[inline(always)]
            || {
                look_behind(ground, &mut passed, &mut ways, &mut columns, meter)?;
                columns.fill(0);
                look_ahead(shape, open, &passed, &mut ways, &mut columns);
                Ok(())
            },
        )?;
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

    /// Brings the table up to date with the `ground`, which has changed only on the `edited` cells.
    pub fn repair(&mut self, ground: Ground, edited: &[Cell]) {
        let points = edited.iter().map(|&(row, col)| (row as i64, col as i64));
        for (row, col) in points.clone() {
            for point in (0..9).map(|place| (row + place / 3 - 1, col + place % 3 - 1)) {
                let Some(cell) = ground.cell(point) else { continue };
                let (word, bit) = ground.shape.locate(cell);
                let (passed, diagonals) = ground.rules_for(word);
                for way in 0..4 {
                    self.runs[way].set(point, passed[way] & bit != 0);
                    self.set_way(point, 4 + way, diagonals[way] & bit != 0);
                }
            }
        }
        for (row, col) in points {
            for (way, &(down, right)) in WAYS[..4].iter().enumerate() {
                for aside in -1..=1 {
                    self.repair_line(ground, (row + aside * right, col + aside * down), way);
                }
            }
        }
    }

    /// Works out again whether runs along one line end at a jump point, back from `middle` for as far as that changes.
    fn repair_line(&mut self, ground: Ground, middle: Point, way: usize) {
        let (down, right) = WAYS[way];
        for back in 0.. {
            let point = (middle.0 - back * down, middle.1 - back * right);
            let next = (point.0 + down, point.1 + right);
            if ground.cell(point).is_none() {
                return;
            }
            let is_open = |cell| ground.open[ground.shape.locate(cell).0] & ground.shape.locate(cell).1 != 0;
            let leads_to_jump = ground.cell(next).is_some_and(is_open)
                && (!self.runs[way].passes(next) || self.ways(self.place(next)) >> way & 1 != 0);
            // The edit has changed the cells up to one back, and so what those up to two back lead to.
            if !self.set_way(point, way, leads_to_jump) && back >= 2 {
                return;
            }
        }
    }

    /// Returns whether that is a change.
    fn set_way(&mut self, point: Point, way: usize, is_set: bool) -> bool {
        let place = (self.place(point) + self.row_bits) as usize;
        let ways = &mut self.ways.as_flattened_mut()[place];
        let changed = (*ways ^ u8::from(is_set) << way) & 1 << way;
        *ways ^= changed;
        changed != 0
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
    fn locate(&self, (row, col): Point) -> (usize, u64) {
        let bit = (self.first - 1 + row * self.per_row + col * self.per_col) as usize;
        (bit / 64, 1 << (bit % 64))
    }

    fn passes(&self, point: Point) -> bool {
        let (word, bit) = self.locate(point);
        self.passed[word] & bit != 0
    }

    fn set(&mut self, point: Point, passes: bool) {
        let (word, bit) = self.locate(point);
        self.passed[word] = self.passed[word] & !bit | if passes { bit } else { 0 };
    }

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
    ground: Ground,
    passed: &mut [Vec<u64>; 4],
    ways: &mut [[u8; 64]],
    columns: &mut [u64],
    meter: &Meter,
) -> Result<()> {
    let (stride, open) = (ground.shape.word_stride(), ground.open);
    let mut carry = 0;
    for (word, lane) in (stride..open.len() - stride).zip((0..stride).cycle()) {
        meter.count(1)?;
        let (planes, rules) = (ways[word].as_chunks_mut::<8>().0, ground.rules_for(word));
        for way in 0..4 {
            (passed[way][word], planes[4 + way]) = (rules.0[way], rules.1[way].to_le_bytes());
        }
        let (west, north) = (passed[2][word], passed[3][word]);
        let seeds = open[word] & !west | carry & west;
        let leads_to_jump = seeds | bits::run_east(seeds, west);
        (planes[2], planes[3]) = ((leads_to_jump << 1 | carry).to_le_bytes(), columns[lane].to_le_bytes());
        (carry, columns[lane]) = (leads_to_jump >> 63, open[word] & (!north | columns[lane]));
    }
    Ok(())
}

/// The pass from the bottom right. Adds east and south, and turns the eight planes of each word into 64 bytes.
#[inline(always)]
fn look_ahead(
    shape: Shape,
    open: &[u64],
    passed: &[Vec<u64>; 4],
    ways: &mut [[u8; 64]],
    columns: &mut [u64],
) {
    let stride = shape.word_stride();
    let mut carry = 0;
    for (word, lane) in (stride..open.len() - stride).rev().zip((0..stride).cycle()) {
        let (east, south) = (passed[0][word], passed[1][word]);
        let leads_to_jump = bits::run_west(open[word] & !east | carry & east, east);
        let eights = ways[word].as_chunks_mut::<8>().0;
        let mut planes: [u64; 8] = std::array::from_fn(|way| u64::from_le_bytes(eights[way]));
        (planes[0], planes[1]) = (leads_to_jump >> 1 | carry, columns[lane]);
        (carry, columns[lane]) = (leads_to_jump << 63, open[word] & (!south | columns[lane]));
        eights.copy_from_slice(&bits::interleave(planes).map(u64::to_le_bytes));
    }
}
