//! Reading the cells' costs by slot, in each of the forms in which a grid holds them.

use crate::base::around::{around, floats_around};
use crate::simd;

/// A flag of a [`Terrain`](super::space::Terrain). Set only if the costs are a bit plane, which cannot be read by slot.
pub(super) const COSTS_ONE: u8 = 16;

/// The cells' costs, by slot. A kernel's inner loop is compiled once for each form.
pub(crate) trait CellCosts: Copy {
    /// Whether this form also serves uneven ground. Loops for the others pay nothing for that.
    const IS_GENERAL: bool = false;

    fn at(self, slot: usize) -> f64;
}

impl<F: Fn(usize) -> f64 + Copy> CellCosts for F {
    #[inline(always)]
    fn at(self, slot: usize) -> f64 {
        self(slot)
    }
}

/// The cells' costs in whatever form the grid has them.
#[derive(Clone, Copy)]
pub(crate) enum AnyCosts<'a> {
    Uniform(f64),
    Flags(&'a [u8]),
    Bytes(&'a [u8]),
    Singles(&'a [f32]),
    Floats(&'a [f64]),
}

impl AnyCosts<'_> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn prefetch(self, slot: usize) {
        match self {
            Self::Uniform(_) | Self::Flags(_) => {}
            Self::Bytes(costs) => simd::prefetch(costs, slot),
            Self::Singles(costs) => simd::prefetch(costs, slot),
            Self::Floats(costs) => simd::prefetch(costs, slot),
        }
    }

    /// As [`around`].
    #[inline(always)]
    pub(super) fn around<const N: usize>(self, slot: usize, stride: usize) -> [f64; N] {
        match self {
            Self::Uniform(cost) => [cost; N],
            Self::Flags(flags) => around(flags, slot, stride).map(|flags| f64::from(flags & COSTS_ONE != 0)),
            Self::Bytes(costs) => floats_around(costs, slot, stride),
            Self::Singles(costs) => floats_around(costs, slot, stride),
            Self::Floats(costs) => around(costs, slot, stride),
        }
    }
}

impl CellCosts for AnyCosts<'_> {
    const IS_GENERAL: bool = true;

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn at(self, slot: usize) -> f64 {
        match self {
            Self::Uniform(cost) => cost,
            Self::Flags(flags) => f64::from(flags[slot] & COSTS_ONE != 0),
            Self::Bytes(costs) => f64::from(costs[slot]),
            Self::Singles(costs) => f64::from(costs[slot]),
            Self::Floats(costs) => costs[slot],
        }
    }
}
