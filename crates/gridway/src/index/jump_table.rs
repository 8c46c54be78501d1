//! What jump point search needs to know of a map: which ways are worth taking from each cell, and where straight
//! runs end. A *jump point* is a cell beside an obstacle where a shortest route may have to turn.

use crate::base::cells::{Cell, Rectangle};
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

/// Edited cells are repaired together if they fit in a square of this side.
const CLUMP: usize = 8;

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
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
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
                Result::<_>::Ok(())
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
        // A unit's size or clearance changes cells in clumps, whose surroundings overlap.
        let mut clumps: Vec<Rectangle> = Vec::new();
        for &cell in edited {
            match clumps.last_mut() {
                Some((first, last)) if is_near_all_of(cell, (*first, *last)) => {
                    (*first, *last) = (
                        (first.0.min(cell.0), first.1.min(cell.1)),
                        (last.0.max(cell.0), last.1.max(cell.1)),
                    );
                }
                _ => clumps.push((cell, cell)),
            }
        }
        let surroundings = || clumps.iter().map(|&clump| ground.shape.grown(clump, (1, 1)));
        for span in surroundings().flat_map(|(first, last)| Shape::rectangle(first, last)) {
            let (passed, diagonals) = ground.rules_for(ground.shape.word(span.row, span.lane));
            for (row, col) in span.cells() {
                for way in 0..4 {
                    let (point, bit) = ((row as i64, col as i64), 1 << (col % 64));
                    self.runs[way].set(point, passed[way] & bit != 0);
                    self.set_way(point, 4 + way, diagonals[way] & bit != 0);
                }
            }
        }
        for ((top, left), (bottom, right)) in surroundings() {
            for row in top..=bottom {
                self.repair_line(ground, (row, right), right - left, 0);
                self.repair_line(ground, (row, left), right - left, 2);
            }
            for col in left..=right {
                self.repair_line(ground, (bottom, col), bottom - top, 1);
                self.repair_line(ground, (top, col), bottom - top, 3);
            }
        }
    }

    /// Works out again whether runs along one line end at a jump point. Whether they pass a cell has changed only from
    /// `front` to so many `more` cells back.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn repair_line(&mut self, ground: Ground, front: Cell, more: usize, way: usize) {
        let ((down, right), shape) = (WAYS[way], ground.shape);
        let behind = [front.1, front.0, shape.cols - 1 - front.1, shape.rows - 1 - front.0][way];
        // The front's own run has not changed, as the cells beyond it have not.
        let mut next = (front.0 as i64, front.1 as i64);
        let mut leads_to_jump = self.ways(self.place(next)) >> way & 1 != 0;
        for back in 1..=behind.min(more + 1) {
            let is_open = shape.is_set(ground.open, (next.0 as usize, next.1 as usize));
            leads_to_jump = is_open && (leads_to_jump || !self.runs[way].passes(next));
            next = (next.0 - down, next.1 - right);
            if self.set_way(next, way, leads_to_jump) && back > more {
                self.set_runs_into(next, way, leads_to_jump, behind - back);
            }
        }
    }

    /// Runs that pass a cell end where its own does, so they change with it. So many cells lie `behind` it.
    fn set_runs_into(&mut self, cell: Point, way: usize, is_set: bool, behind: usize) {
        let (last, stride) = (self.place(cell) + self.row_bits, self.place(WAYS[way]));
        let ways = self.ways.as_flattened_mut();
        for back in 1..=self.runs[way].passed_up_to(cell).min(behind as i64) {
            let ways = &mut ways[(last - back * stride) as usize];
            *ways = *ways & !(1 << way) | u8::from(is_set) << way;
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

    /// How many cells in a row a run passes, of which this is the last.
    fn passed_up_to(&self, point: Point) -> i64 {
        let (word, bit) = self.locate(point);
        let own = (self.passed[word] << bit.leading_zeros()).leading_ones();
        let mut count = i64::from(own);
        if own > bit.trailing_zeros() {
            for earlier in self.passed[..word].iter().rev() {
                count += i64::from(earlier.leading_ones());
                if *earlier != u64::MAX {
                    break;
                }
            }
        }
        count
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

fn is_near_all_of((row, col): Cell, (first, last): Rectangle) -> bool {
    [first, last].into_iter().all(|corner| corner.0.abs_diff(row).max(corner.1.abs_diff(col)) < CLUMP)
}

/// The pass from the top left. Fills `passed`, and leaves in `ways` a plane for each way but east and south.
/// `columns` carries from row to row the cells from which a run along a column leads to a jump point.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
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
#[cfg_attr(not(target_family = "wasm"), inline(always))]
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
