//! Numbers of the form a + b√2, with no rounding: what the generated decimals mean on paper.
//!
//! Slopes and knight's moves have prices of no such form. Those are rounded once, and summed apart without more loss.

use std::cmp::Ordering;
use std::f64::consts::SQRT_2;
use std::ops::{Add, Sub};

/// Holds a cost in thousandths, times a size in tenths, times a diagonal in twentieths, halved.
const UNIT: i128 = 400_000;
const INFINITE: i128 = 1 << 100;

const ROUGH_UNIT: f64 = (1u64 << 60) as f64;
/// Numbers with rough parts are equal if they differ by less than this share.
const ROUGH_TIE: f64 = 1e-14;

/// In units of one over [`UNIT`], and of one over [`ROUGH_UNIT`].
#[derive(Clone, Copy, Debug)]
pub struct Exact {
    plain: i128,
    roots: i128,
    rough: i128,
}

impl Exact {
    pub const ZERO: Self = Self { plain: 0, roots: 0, rough: 0 };
    pub const INFINITY: Self = Self { plain: INFINITE, ..Self::ZERO };
    pub const NEG_INFINITY: Self = Self { plain: -INFINITE, ..Self::ZERO };

    /// The short decimal, or the square root of 2, that `value` stands for. NaN is infinite.
    pub fn of(value: f64) -> Self {
        if value == SQRT_2 {
            return Self { roots: UNIT, ..Self::ZERO };
        }
        if !value.is_finite() {
            return if value < 0.0 { Self::NEG_INFINITY } else { Self::INFINITY };
        }
        let thousandths = (value * 1000.0).round();
        assert_eq!(thousandths / 1000.0, value, "the naive solver takes no more than three decimals");
        Self { plain: thousandths as i128 * (UNIT / 1000), ..Self::ZERO }
    }

    pub fn rough(value: f64) -> Self {
        Self { rough: (value * ROUGH_UNIT) as i128, ..Self::ZERO }
    }

    pub fn count(count: usize) -> Self {
        Self { plain: count as i128 * UNIT, ..Self::ZERO }
    }

    pub fn times(self, other: Self) -> Self {
        assert_eq!((self.rough, other.rough), (0, 0));
        let plain = self.plain * other.plain + 2 * self.roots * other.roots;
        let roots = self.plain * other.roots + self.roots * other.plain;
        let product = Self { plain: plain / UNIT, roots: roots / UNIT, rough: 0 };
        assert_eq!((product.plain * UNIT, product.roots * UNIT), (plain, roots), "the product is too fine");
        product
    }

    pub fn float(self) -> f64 {
        if self.plain.abs() == INFINITE {
            return f64::INFINITY * self.plain.signum() as f64;
        }
        (self.plain as f64 + self.roots as f64 * SQRT_2) / UNIT as f64 + self.rough as f64 / ROUGH_UNIT
    }
}

impl Add for Exact {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        if self.plain.abs() == INFINITE {
            return self;
        }
        Self {
            plain: self.plain + other.plain,
            roots: self.roots + other.roots,
            rough: self.rough + other.rough,
        }
    }
}

impl Sub for Exact {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.add(Self { plain: -other.plain, roots: -other.roots, rough: -other.rough })
    }
}

impl Ord for Exact {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.rough != other.rough && self.plain.abs().max(other.plain.abs()) < INFINITE {
            let size = |of: &Self| of.float().abs().max(of.rough.abs() as f64 / ROUGH_UNIT);
            let difference = (*self - *other).float();
            let is_tie = difference.abs() <= ROUGH_TIE * size(self).max(size(other));
            return if is_tie { Ordering::Equal } else { difference.total_cmp(&0.0) };
        }
        let (plain, roots) = (self.plain - other.plain, self.roots - other.roots);
        // The difference has the sign of its larger part. Squares are needed only where the two are close.
        let is_plain_larger = plain.abs() > 2 * roots.abs() || plain * plain > 2 * roots * roots;
        if is_plain_larger { plain.cmp(&0) } else { roots.cmp(&0) }
    }
}

impl PartialEq for Exact {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Exact {}

impl PartialOrd for Exact {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[test]
fn sums_that_are_equal_on_paper_are_equal() {
    let (of, root) = (Exact::of, Exact::of(SQRT_2));
    assert_eq!(of(0.1) + of(0.2), of(0.3));
    assert_eq!(root.times(root), of(2.0));
    assert!(of(1.414) < root && root < of(1.415) && of(99.0) > root.times(of(70.0)));
    assert_eq!(Exact::rough(0.1) + Exact::rough(0.2), of(0.3));
    assert!(Exact::rough(0.3 + 1e-13) > of(0.3) && Exact::rough(1e9) < Exact::INFINITY);
    assert!(Exact::NEG_INFINITY < of(-1e12) && Exact::INFINITY - of(1e12) == Exact::INFINITY);
}
