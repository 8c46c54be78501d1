//! The cost of each cell, held in the smallest form that fits.

use super::shape::Shape;
use crate::Cell;
use crate::cells::Span;
use crate::error::Result;
use crate::memory::filled;

#[derive(Clone, Debug)]
pub(crate) enum Store {
    Uniform(f64),
    /// A bit plane: set where the cost is 1, clear where it is 0.
    Binary(Vec<u64>),
    /// Whole costs up to 255, by slot.
    Bytes(Vec<u8>),
    /// Any costs, by slot.
    Floats(Vec<f64>),
}

/// Bounds on the costs. An edit only widens them, so they stay true without a rescan.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spread {
    pub least: f64,
    pub most: f64,
    pub whole: bool,
}

impl Spread {
    pub fn of(cost: f64) -> Self {
        Self { least: cost, most: cost, whole: is_whole(cost) }
    }

    fn with(self, cost: f64) -> Self {
        Self { least: self.least.min(cost), most: self.most.max(cost), whole: self.whole && is_whole(cost) }
    }

    fn fits(self, most: f64) -> bool {
        self.whole && self.most <= most
    }
}

/// Adding 2^52 rounds the fraction away; `fract` would be a library call on baseline x86.
fn is_whole(cost: f64) -> bool {
    const NO_FRACTION: f64 = (1u64 << 52) as f64;
    (cost >= NO_FRACTION) | (cost + NO_FRACTION - NO_FRACTION == cost)
}

#[derive(Clone, Debug)]
pub(crate) struct Costs {
    pub store: Store,
    pub spread: Spread,
}

impl Costs {
    pub fn uniform(cost: f64) -> Self {
        Self { store: Store::Uniform(cost), spread: Spread::of(cost) }
    }

    /// From a layer in reading order with no negative value. What is not finite takes the least cost.
    pub fn from_layer(shape: Shape, values: &[f64]) -> Result<Self> {
        let spread = spread_of(values);
        if spread.least >= spread.most {
            return Ok(Self::uniform(if spread.least.is_finite() { spread.least } else { 1.0 }));
        }
        let cost = |value: f64| if value < f64::INFINITY { value + 0.0 } else { spread.least };
        let rows = values.chunks_exact(shape.cols).enumerate();
        let store = if spread.fits(1.0) {
            let mut ones = filled(shape.words(), 0)?;
            for (row, values) in rows {
                for (word, values) in ones[shape.row_words(row)].iter_mut().zip(values.chunks(64)) {
                    *word = values.iter().rev().fold(0, |bits, &value| bits << 1 | u64::from(value == 1.0));
                }
            }
            Store::Binary(ones)
        } else if spread.fits(255.0) {
            Store::Bytes(by_slot(shape, values, |value| cost(value) as u8)?)
        } else {
            Store::Floats(by_slot(shape, values, cost)?)
        };
        Ok(Self { store, spread })
    }

    pub fn at(&self, shape: Shape, cell: Cell) -> f64 {
        match &self.store {
            Store::Uniform(cost) => *cost,
            Store::Binary(ones) => {
                let (word, bit) = shape.locate(cell);
                f64::from(ones[word] & bit != 0)
            }
            Store::Bytes(costs) => f64::from(costs[shape.slot(cell)]),
            Store::Floats(costs) => costs[shape.slot(cell)],
        }
    }

    pub fn bytes(&self) -> usize {
        match &self.store {
            Store::Uniform(_) => 0,
            Store::Binary(ones) => size_of_val(&ones[..]),
            Store::Bytes(costs) => costs.len(),
            Store::Floats(costs) => size_of_val(&costs[..]),
        }
    }

    /// Gives `cost` to every cell of `spans`.
    pub fn paint(&mut self, shape: Shape, spans: impl Iterator<Item = Span>, cost: f64) -> Result<()> {
        self.admit(shape, cost)?;
        match &mut self.store {
            Store::Uniform(_) => {}
            Store::Binary(ones) => spans.for_each(|span| {
                let word = &mut ones[shape.word(span.row, span.lane)];
                *word = if cost == 0.0 { *word & !span.bits } else { *word | span.bits };
            }),
            Store::Bytes(costs) => spans.for_each(|span| paint_span(shape, costs, span, cost as u8)),
            Store::Floats(costs) => spans.for_each(|span| paint_span(shape, costs, span, cost)),
        }
        Ok(())
    }

    /// Notices when painting has left one cost everywhere, which opens the fastest kernels.
    pub fn simplify(&mut self, shape: Shape) {
        let first = self.at(shape, (0, 0));
        let mut rows = (0..shape.rows).map(|row| shape.row_slots(row));
        let uniform = match &self.store {
            Store::Uniform(_) => return,
            Store::Binary(ones) => shape.everything().all(|span| {
                ones[shape.word(span.row, span.lane)] & span.bits == if first == 0.0 { 0 } else { span.bits }
            }),
            Store::Bytes(costs) => rows.all(|row| costs[row].iter().all(|&cost| f64::from(cost) == first)),
            Store::Floats(costs) => rows.all(|row| costs[row].iter().all(|&cost| cost == first)),
        };
        if uniform {
            *self = Self::uniform(first);
        }
    }

    /// Moves to a form that can hold `cost` too.
    fn admit(&mut self, shape: Shape, cost: f64) -> Result<()> {
        let spread = self.spread.with(cost);
        let wider = match self.store {
            Store::Uniform(old) if old == cost => None,
            Store::Uniform(old) if spread.fits(1.0) => {
                Some(Store::Binary(filled(shape.words(), if old == 0.0 { 0 } else { u64::MAX })?))
            }
            Store::Binary(_) if spread.fits(1.0) => None,
            Store::Bytes(_) if spread.fits(255.0) => None,
            Store::Floats(_) => None,
            _ if spread.fits(255.0) => Some(Store::Bytes(self.converted(shape, |cost| cost as u8)?)),
            _ => Some(Store::Floats(self.converted(shape, |cost| cost)?)),
        };
        if let Some(store) = wider {
            self.store = store;
        }
        self.spread = spread;
        Ok(())
    }

    fn converted<T: Copy>(&self, shape: Shape, convert: impl Fn(f64) -> T) -> Result<Vec<T>> {
        let mut costs = filled(shape.slots(), convert(self.spread.least))?;
        if !matches!(self.store, Store::Uniform(_)) {
            for row in 0..shape.rows {
                for (col, cost) in costs[shape.row_slots(row)].iter_mut().enumerate() {
                    *cost = convert(self.at(shape, (row, col)));
                }
            }
        }
        Ok(costs)
    }
}

/// The spread of the finite values; `least` is infinite if there are none.
fn spread_of(values: &[f64]) -> Spread {
    // Independent lanes let the compiler use vector instructions.
    const LANES: usize = 8;
    let (mut least, mut most, mut whole) = ([f64::INFINITY; LANES], [0.0; LANES], [true; LANES]);
    let mut note = |lane: usize, value: f64| {
        let finite = if value < f64::INFINITY { value } else { 0.0 };
        least[lane] = if value < least[lane] { value } else { least[lane] };
        most[lane] = if finite > most[lane] { finite } else { most[lane] };
        whole[lane] &= is_whole(finite);
    };
    let (chunks, rest) = values.as_chunks::<LANES>();
    for chunk in chunks {
        (0..LANES).for_each(|lane| note(lane, chunk[lane]));
    }
    rest.iter().for_each(|&value| note(0, value));
    Spread {
        least: least.into_iter().fold(f64::INFINITY, f64::min) + 0.0,
        most: most.into_iter().fold(0.0, f64::max),
        whole: whole == [true; LANES],
    }
}

fn by_slot<T: Copy>(shape: Shape, values: &[f64], convert: impl Fn(f64) -> T) -> Result<Vec<T>> {
    let mut costs = filled(shape.slots(), convert(0.0))?;
    for (row, values) in values.chunks_exact(shape.cols).enumerate() {
        costs[shape.row_slots(row)].iter_mut().zip(values).for_each(|(cost, &value)| *cost = convert(value));
    }
    Ok(costs)
}

fn paint_span<T: Copy>(shape: Shape, costs: &mut [T], span: Span, cost: T) {
    if span.bits == u64::MAX {
        costs[shape.slot(span.first_of(span.bits))..][..64].fill(cost);
    } else {
        span.cells().for_each(|cell| costs[shape.slot(cell)] = cost);
    }
}
