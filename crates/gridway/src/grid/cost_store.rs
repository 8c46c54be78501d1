//! The cost of each cell, held in the smallest form that has been needed.

use super::cost_range::CostRange;
use crate::base::cells::{Cell, Span};
use crate::base::error::Result;
use crate::base::memory::filled;
use crate::base::shape::Shape;
use crate::base::window::Window;
use crate::simd::bits::ones;

const MOST_IN_A_BYTE: f64 = u8::MAX as f64;

#[derive(Clone, Debug)]
pub(crate) enum Store {
    Uniform(f64),
    /// A bit plane: set where the cost is 1, clear where it is 0.
    Binary(Vec<u64>),
    /// Whole costs up to 255, by slot.
    Bytes(Vec<u8>),
    /// Costs that an `f32` holds exactly, by slot.
    Singles(Vec<f32>),
    /// Any costs, by slot.
    Floats(Vec<f64>),
}

impl Store {
    /// From a layer in reading order whose finite values have this `range`. The others take the least cost.
    pub(super) fn from_layer(shape: Shape, values: &[f64], range: CostRange) -> Result<Self> {
        let cost = |value: f64| if value < f64::INFINITY { value + 0.0 } else { range.least };
        if range.is_whole_up_to(1.0) {
            let mut ones = filled(shape.words(), 0)?;
            for (row, values) in values.chunks_exact(shape.cols).enumerate() {
                for (word, values) in ones[shape.row_words(row)].iter_mut().zip(values.chunks(64)) {
                    *word = values.iter().rev().fold(0, |bits, &value| bits << 1 | u64::from(value == 1.0));
                }
            }
            Ok(Self::Binary(ones))
        } else if range.is_whole_up_to(MOST_IN_A_BYTE) {
            Ok(Self::Bytes(by_slot(shape, values, |value| cost(value) as u8)?))
        } else if are_singles(values) {
            Ok(Self::Singles(by_slot(shape, values, |value| cost(value) as f32)?))
        } else {
            Ok(Self::Floats(by_slot(shape, values, cost)?))
        }
    }

    pub(super) fn inside(&self, window: Window) -> Result<Self> {
        Ok(match self {
            Self::Uniform(cost) => Self::Uniform(*cost),
            Self::Binary(ones) => Self::Binary(window.plane(ones)?),
            Self::Bytes(costs) => Self::Bytes(window.array(costs)?),
            Self::Singles(costs) => Self::Singles(window.array(costs)?),
            Self::Floats(costs) => Self::Floats(window.array(costs)?),
        })
    }

    #[inline]
    pub fn at(&self, shape: Shape, cell: Cell) -> f64 {
        match self {
            Self::Uniform(cost) => *cost,
            Self::Binary(ones) => {
                let (word, bit) = shape.locate(cell);
                f64::from(ones[word] & bit != 0)
            }
            Self::Bytes(costs) => f64::from(costs[shape.slot(cell)]),
            Self::Singles(costs) => f64::from(costs[shape.slot(cell)]),
            Self::Floats(costs) => costs[shape.slot(cell)],
        }
    }

    #[inline]
    pub fn in_slot(&self, shape: Shape, slot: usize) -> f64 {
        match self {
            Self::Bytes(costs) => f64::from(costs[slot]),
            Self::Singles(costs) => f64::from(costs[slot]),
            Self::Floats(costs) => costs[slot],
            Self::Uniform(_) | Self::Binary(_) => self.at(shape, shape.cell(slot)),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Uniform(_) => 0,
            Self::Binary(ones) => size_of_val(&ones[..]),
            Self::Bytes(costs) => costs.len(),
            Self::Singles(costs) => size_of_val(&costs[..]),
            Self::Floats(costs) => size_of_val(&costs[..]),
        }
    }

    /// The range of the costs of `span`, which must not be empty.
    pub(super) fn range_of(&self, shape: Shape, span: Span) -> CostRange {
        let whole =
            |least: u8, most: u8| CostRange { least: least.into(), most: most.into(), is_whole: true };
        let first = shape.slot((span.row, span.lane * 64));
        match self {
            Self::Uniform(cost) => CostRange::of(*cost),
            Self::Binary(ones) => {
                let ones = ones[shape.word(span.row, span.lane)] & span.bits;
                whole(u8::from(ones == span.bits), u8::from(ones != 0))
            }
            Self::Bytes(costs) => {
                let costs = chosen(&costs[first..], span.bits);
                whole(costs.into_iter().fold(u8::MAX, u8::min), costs.into_iter().fold(0, u8::max))
            }
            Self::Singles(costs) => CostRange::of_finite(&chosen(&costs[first..], span.bits).map(f64::from)),
            Self::Floats(costs) => CostRange::of_finite(&chosen(&costs[first..], span.bits)),
        }
    }

    /// Gives `cost` to every cell of `spans`. The store must have been [widened](Self::widen) for it.
    pub(super) fn paint(&mut self, shape: Shape, spans: impl Iterator<Item = Span>, cost: f64) {
        match self {
            Self::Uniform(_) => {}
            Self::Binary(ones) => spans.for_each(|span| {
                let word = &mut ones[shape.word(span.row, span.lane)];
                *word = if cost == 0.0 { *word & !span.bits } else { *word | span.bits };
            }),
            Self::Bytes(costs) => spans.for_each(|span| paint_span(shape, costs, span, cost as u8)),
            Self::Singles(costs) => spans.for_each(|span| paint_span(shape, costs, span, cost as f32)),
            Self::Floats(costs) => spans.for_each(|span| paint_span(shape, costs, span, cost)),
        }
    }

    /// Moves to a form that can hold `cost` too.
    pub(super) fn widen(&mut self, shape: Shape, cost: f64) -> Result<()> {
        let held = match *self {
            Self::Uniform(old) => CostRange::of(old),
            Self::Binary(_) => CostRange::of(1.0),
            Self::Bytes(_) => CostRange::of(MOST_IN_A_BYTE),
            Self::Singles(_) if are_singles(&[cost]) => return Ok(()),
            Self::Singles(_) => CostRange::of(f64::MAX),
            Self::Floats(_) => return Ok(()),
        };
        let needed = held.union(CostRange::of(cost));
        let (fits_bit, fits_byte) = (needed.is_whole_up_to(1.0), needed.is_whole_up_to(MOST_IN_A_BYTE));
        *self = match *self {
            Self::Uniform(old) if old == cost => return Ok(()),
            Self::Binary(_) if fits_bit => return Ok(()),
            Self::Bytes(_) if fits_byte => return Ok(()),
            Self::Uniform(old) if fits_bit => {
                Self::Binary(filled(shape.words(), if old == 0.0 { 0 } else { u64::MAX })?)
            }
            _ if fits_byte => Self::Bytes(self.converted(shape, |cost| cost as u8)?),
            _ => Self::Floats(self.converted(shape, |cost| cost)?),
        };
        Ok(())
    }

    fn converted<T: Copy>(&self, shape: Shape, convert: impl Fn(f64) -> T) -> Result<Vec<T>> {
        let mut costs = filled(shape.slots(), convert(self.at(shape, (0, 0))))?;
        if !matches!(self, Self::Uniform(_)) {
            for row in 0..shape.rows {
                for (col, cost) in costs[shape.row_slots(row)].iter_mut().enumerate() {
                    *cost = convert(self.at(shape, (row, col)));
                }
            }
        }
        Ok(costs)
    }
}

/// The first 64 `values`, with one whose bit is set in place of each whose bit is not.
fn chosen<T: Copy>(values: &[T], bits: u64) -> [T; 64] {
    match values.first_chunk() {
        Some(&all) if bits == u64::MAX => all,
        _ => {
            let mut some = [values[bits.trailing_zeros() as usize]; 64];
            ones(bits).for_each(|bit| some[bit] = values[bit]);
            some
        }
    }
}

/// Whether an `f32` holds each of the values that is a number.
pub(super) fn are_singles(values: &[f64]) -> bool {
    /// Values are compared so many at a time, without a branch.
    const AT_ONCE: usize = 256;
    let fits = |all: bool, &value: &f64| all & ((f64::from(value as f32) == value) | value.is_nan());
    values.chunks(AT_ONCE).all(|chunk| chunk.iter().fold(true, fits))
}

pub(super) fn by_slot<T: Copy>(shape: Shape, values: &[f64], convert: impl Fn(f64) -> T) -> Result<Vec<T>> {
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
