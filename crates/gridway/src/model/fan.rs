//! All the moves around one cell of uneven or one-way ground, priced together so that vector instructions can do it.

use super::cell_costs::AnyCosts;
use super::prices::Prices;
use super::problem::{Direction, Problem};
use super::topography::Topography;
use crate::base::around::around;
use crate::base::heading::{BESIDE, Bearing, FIRST_KNIGHT, WAYS, Way, sides_of};
use crate::query::rules::{Corners, Moves};
use crate::simd;

/// The flags of a [`Terrain`](super::space::Terrain). The second is set only if the budget lets walls be entered.
pub(super) const FLOOR: u8 = 1;
pub(super) const WALL: u8 = 2;

/// A cell one move from another, as a [`Space`](super::space::Space) gives it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Neighbour {
    pub slot: usize,
    /// As the traveller goes. A link has none.
    pub way: (i8, i8),
    /// Whether the rules allow the move, if both its cells are passable.
    pub is_allowed: bool,
    pub is_breach: bool,
    pub price: f64,
}

impl Neighbour {
    #[inline(always)]
    pub fn way(self) -> Way {
        (self.way.0.into(), self.way.1.into())
    }

    #[inline(always)]
    pub fn is_link(self) -> bool {
        self.way == (0, 0)
    }

    #[inline(always)]
    pub fn bearing(self) -> Option<Bearing> {
        Bearing::of(self.way())
    }
}

/// What a search holds for one cell.
pub(crate) trait Placed: Copy {
    fn slot(&self) -> u32;
}

/// So many cells are priced before any of their moves is looked at. The processor then works on several at once.
const BATCH: usize = 16;

/// A move that gains leads to new ground. What lies so many moves beyond is fetched while the front gets there.
const MOVES_AHEAD: usize = 2;

struct Batch {
    prices: [[f64; WAYS.len()]; BATCH],
    /// The first `count` are the hopeful moves, each as its place among all the `prices`.
    moves: [u8; BATCH * WAYS.len()],
    count: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Fan<'a> {
    pub(super) ground: Topography<'a>,
    flags: &'a [u8],
    costs: AnyCosts<'a>,
    /// By slot, the sides by which a cell may not be left. Empty if there are none.
    barred: &'a [u8],
    prices: Prices,
    stride: usize,
    moves: Moves,
    /// How many of the two cells beside a diagonal must be floor.
    floors_beside: u8,
}

impl<'a> Fan<'a> {
    pub(super) fn new(problem: &Problem<'a>, flags: &'a [u8], costs: AnyCosts<'a>, prices: Prices) -> Self {
        Self {
            ground: Topography::new(problem),
            flags,
            costs,
            barred: problem.directions.map_or(&[], |layer| &layer.barred),
            prices,
            stride: problem.shape().slot_stride(),
            moves: problem.query.rules.moves,
            floors_beside: problem.diagonals().map_or(0, Corners::floors_needed),
        }
    }

    pub(super) fn with_prices(self, prices: Prices) -> Self {
        Self { prices, ..self }
    }

    #[inline(always)]
    pub(super) fn has_knights(&self) -> bool {
        self.moves == Moves::Sixteen
    }

    /// Visits the moves that are allowed, if their cells are passable.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn each_neighbour(&self, slot: usize, direction: Direction, mut visit: impl FnMut(Neighbour)) {
        let prices = self.all_prices(slot, direction);
        for (place, &price) in prices.iter().enumerate().take(self.moves.count()) {
            if price < f64::INFINITY {
                visit(self.neighbour(slot, place, price, direction));
            }
        }
    }

    /// See [`Space::each_hopeful`](super::space::Space::each_hopeful).
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn each_hopeful<T: Placed>(
        &self,
        (cells, direction): (&[T], Direction),
        values: &mut [f64],
        may_gain: impl Fn(&T, f64, f64) -> bool,
        mut visit: impl FnMut((usize, T), Neighbour, &mut [f64]),
    ) {
        let mut batch = Batch { prices: [[0.0; WAYS.len()]; BATCH], moves: [0; _], count: 0 };
        for (cells, first) in cells.chunks(BATCH).zip((0..).step_by(BATCH)) {
            match self.moves {
                Moves::Four => self.list::<4, T>((cells, direction), values, &may_gain, &mut batch),
                Moves::Eight => self.list::<8, T>((cells, direction), values, &may_gain, &mut batch),
                Moves::Sixteen => self.list::<16, T>((cells, direction), values, &may_gain, &mut batch),
            }
            for &code in &batch.moves[..batch.count] {
                let (index, place) = (usize::from(code) / WAYS.len(), usize::from(code) % WAYS.len());
                let next = self.neighbour(
                    cells[index].slot() as usize,
                    place,
                    batch.prices[index][place],
                    direction,
                );
                self.prefetch(
                    next.slot.wrapping_add(self.ground.offsets[place].wrapping_mul(MOVES_AHEAD)),
                    values,
                );
                visit((first + index, cells[index]), next, values);
            }
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn prefetch(&self, slot: usize, values: &[f64]) {
        simd::prefetch(values, slot);
        simd::prefetch(self.flags, slot);
        self.costs.prefetch(slot);
        if let Some(slopes) = &self.ground.slopes {
            slopes.heights.prefetch(slot);
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn list<const N: usize, T: Placed>(
        &self,
        (cells, direction): (&[T], Direction),
        values: &[f64],
        may_gain: &impl Fn(&T, f64, f64) -> bool,
        batch: &mut Batch,
    ) {
        let mut hopeful = [0u32; BATCH];
        for ((cell, all), bits) in cells.iter().zip(&mut batch.prices).zip(&mut hopeful) {
            let slot = cell.slot() as usize;
            let (prices, known) =
                (self.prices::<N>(slot, direction), around::<f64, N>(values, slot, self.stride));
            all[..N].copy_from_slice(&prices);
            for place in 0..N {
                *bits |= u32::from(may_gain(cell, prices[place], known[place])) << place;
            }
        }
        batch.count = 0;
        for (index, mut bits) in hopeful.into_iter().enumerate().take(cells.len()) {
            // Half the moves are written whether they are hopeful or not, as a loop of any other length is mispredicted.
            let mut end = batch.count;
            batch.count += bits.count_ones() as usize;
            loop {
                for code in &mut batch.moves[end..end + N / 2] {
                    *code = (index * WAYS.len() + bits.trailing_zeros() as usize) as u8;
                    bits &= bits.wrapping_sub(1);
                }
                end += N / 2;
                if bits == 0 {
                    break;
                }
            }
        }
    }

    /// Not inlined, as the kernels that take the moves one by one are many.
    #[inline(never)]
    fn all_prices(&self, slot: usize, direction: Direction) -> [f64; 16] {
        let mut all = [f64::INFINITY; 16];
        simd::accelerated(
            #[inline(always)]
            || match self.moves {
                Moves::Four => all[..4].copy_from_slice(&self.prices::<4>(slot, direction)),
                Moves::Eight => all[..8].copy_from_slice(&self.prices::<8>(slot, direction)),
                Moves::Sixteen => all = self.prices::<16>(slot, direction),
            },
        );
        all
    }

    /// By place in [`WAYS`]. A move that is not allowed has an infinite price, or NaN.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn prices<const N: usize>(&self, slot: usize, direction: Direction) -> [f64; N] {
        let for_all = self.prices.of_every_way();
        let is_out = direction == Direction::FromStarts;
        let mut prices = self.ground.prices_around::<N>(slot, self.costs, for_all, is_out);
        if self.prices.with_breach(0.0, true) > 0.0 {
            let entered = if is_out { around(self.flags, slot, self.stride) } else { [self.flags[slot]; N] };
            for place in 0..N {
                prices[place] = self.prices.with_breach(prices[place], entered[place] & WALL != 0);
            }
        }
        if !self.barred.is_empty() {
            let left = if is_out { [self.barred[slot]; N] } else { around(self.barred, slot, self.stride) };
            for place in 0..N {
                let (down, right) = WAYS[place];
                let sides = sides_of(if is_out { (down, right) } else { (-down, -right) });
                prices[place] = if left[place] & sides != 0 { f64::INFINITY } else { prices[place] };
            }
        }
        let near = around::<u8, FIRST_KNIGHT>(self.flags, slot, self.stride);
        if near.into_iter().fold(FLOOR, |all, flags| all & flags) == 0 {
            // The straight moves have no cells beside them.
            for place in 4..N {
                let floors = (near[BESIDE[place][0]] & FLOOR) + (near[BESIDE[place][1]] & FLOOR);
                let needed = if place < FIRST_KNIGHT { self.floors_beside } else { 2 };
                prices[place] = if floors < needed { f64::INFINITY } else { prices[place] };
            }
        }
        prices
    }

    #[inline(always)]
    fn neighbour(&self, slot: usize, place: usize, price: f64, direction: Direction) -> Neighbour {
        let (other, (down, right)) = (slot.wrapping_add(self.ground.offsets[place]), WAYS[place]);
        let (to, way) = match direction {
            Direction::FromStarts => (other, (down as i8, right as i8)),
            Direction::ToGoals => (slot, (-down as i8, -right as i8)),
        };
        let is_breach = self.flags.get(to).is_some_and(|flags| flags & WALL != 0);
        Neighbour { slot: other, way, is_allowed: true, is_breach, price }
    }
}
