//! What a rise or a fall does to a move: whether it is allowed, and its price.

use crate::grid::relief::Heights;
use crate::query::rules::{Rules, VERTICAL};
use crate::query::terrain::Slope;

/// Tobler's function: the seconds for a metre at the best slope, how fast they grow, and that slope.
const TOBLER_PACE: f64 = 0.6;
const TOBLER_GROWTH: f64 = 3.5;
const TOBLER_BEST: f64 = -0.05;

/// A slope that equals a limit on paper is within it. The limit may be off by this share, and a difference of
/// heights by this share of the heights.
const LIMIT_ROUNDING: f64 = 1e-12;
const HEIGHT_ROUNDING: f64 = 4.0 * f64::EPSILON;

#[derive(Clone, Copy)]
pub(crate) struct Slopes<'a> {
    pub heights: &'a Heights,
    rules: &'a Rules,
    pub has_limits: bool,
    /// The most that a move may rise and fall, outright and for each unit of its length.
    up: (f64, f64),
    down: (f64, f64),
    /// By how much a difference of heights may be off.
    rounding: f64,
}

impl<'a> Slopes<'a> {
    /// `None` if the heights change no move.
    pub fn new(heights: Option<&'a Heights>, rules: &'a Rules) -> Option<Self> {
        let has_limits = rules.limits_slopes();
        let heights = heights.filter(|_| has_limits || rules.slope != Slope::Free)?;
        let (lowest, highest) = match &rules.slope {
            Slope::Table(table) => table.first().zip(table.last()).map_or((0.0, 0.0), |(a, b)| (a.0, b.0)),
            Slope::Free | Slope::Tobler | Slope::Langmuir => (-VERTICAL, VERTICAL),
        };
        let gradient = |degrees: f64| match degrees.min(rules.max_slope) {
            VERTICAL => f64::INFINITY,
            degrees => degrees.to_radians().tan() * (1.0 + LIMIT_ROUNDING),
        };
        Some(Self {
            heights,
            rules,
            has_limits,
            up: (rules.max_climb, gradient(highest)),
            down: (rules.max_drop, gradient(-lowest)),
            rounding: heights.magnitude * HEIGHT_ROUNDING,
        })
    }

    #[inline(always)]
    pub fn allows(&self, length: f64, rise: f64) -> bool {
        let is_within = |height: f64, (most, gradient): (f64, f64)| {
            (height - self.rounding <= most) & (height - self.rounding <= gradient * length)
        };
        is_within(rise, self.up) & is_within(-rise, self.down)
    }

    /// Turns the prices of some moves on the level into their own. With the choice of rule outside the loops, the
    /// compiler can price four moves at a time.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn reprice<const N: usize>(&self, prices: &mut [f64; N], lengths: &[f64; N], rises: &[f64; N]) {
        match &self.rules.slope {
            Slope::Free => {}
            Slope::Tobler => {
                for way in 0..N {
                    prices[way] *= tobler(rises[way] / lengths[way]);
                }
            }
            Slope::Langmuir => {
                let [a, b, c, d, e] = self.rules.langmuir;
                let last_gentle = e * (1.0 + LIMIT_ROUNDING);
                for way in 0..N {
                    let (length, rise) = (lengths[way], rises[way]);
                    let downhill = if rise + self.rounding >= last_gentle * length { c } else { d };
                    let more = a * length + if rise >= 0.0 { b } else { downhill } * rise;
                    // Only rounding can make it negative.
                    prices[way] += if more < 0.0 { 0.0 } else { more };
                }
            }
            Slope::Table(table) => {
                for way in 0..N {
                    prices[way] *= interpolated(table, (rises[way] / lengths[way]).atan().to_degrees());
                }
            }
        }
    }

    /// Bounds on the price of a move, from those on the level and those on its length.
    pub fn bounds(&self, (cheapest, dearest): (f64, f64), (shortest, longest): (f64, f64)) -> (f64, f64) {
        // A knight's move spans two such steps, but is more than twice as long.
        let step = self.heights.greatest_step.min(self.up.0.max(self.down.0) + self.rounding);
        match &self.rules.slope {
            Slope::Free => (cheapest, dearest),
            Slope::Tobler => {
                let steepest = (step / shortest).min(self.up.1.max(self.down.1) + self.rounding / shortest);
                (cheapest * TOBLER_PACE, dearest * tobler(steepest))
            }
            Slope::Langmuir => {
                let [a, b, c, d, e] = self.rules.langmuir;
                let gentle_fall =
                    if e < 0.0 { e * (1.0 + LIMIT_ROUNDING) * shortest - self.rounding } else { 0.0 };
                let least = a * shortest + c.max(0.0) * gentle_fall;
                let most = a * longest + b.max(-c).max(-d) * 2.0 * step;
                (cheapest + least.max(0.0), dearest + most)
            }
            Slope::Table(table) => {
                let factors = || table.iter().map(|&(_, factor)| factor);
                (cheapest * factors().fold(f64::INFINITY, f64::min), dearest * factors().fold(0.0, f64::max))
            }
        }
    }
}

#[inline(always)]
fn tobler(slope: f64) -> f64 {
    TOBLER_PACE * (TOBLER_GROWTH * (slope - TOBLER_BEST).abs()).exp()
}

/// From a table of two rows or more. Beyond it, the factor is that of its end.
fn interpolated(table: &[(f64, f64)], degrees: f64) -> f64 {
    let above = table.partition_point(|row| row.0 < degrees).clamp(1, table.len() - 1);
    let ((from, first), (to, last)) = (table[above - 1], table[above]);
    if first == last {
        return first;
    }
    let share = ((degrees - from) / (to - from)).clamp(0.0, 1.0);
    first * (1.0 - share) + last * share
}
