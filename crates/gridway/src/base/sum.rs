//! Arithmetic under which sums that are equal on paper tie, however long they are.
//!
//! Plain addition rounds at every step, so the error grows with the route, and an allowance large enough to cover
//! it would hide real differences. A [`Sum`] carries what each addition lost into the next. It stays within a few
//! roundings of the truth, so one small [`Tolerance`] serves routes of any length.

/// A compensated sum (Kahan's, with Knuth's two-sum). Packed, so that it shares 16 bytes with a slot.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
pub(crate) struct Sum {
    value: f64,
    /// The high half of the bits of what `value` lacks: an `f32` would not have the range.
    residue: u32,
}

impl Sum {
    pub fn new(value: f64) -> Self {
        Self { value, residue: 0 }
    }

    #[inline(always)]
    pub fn value(self) -> f64 {
        self.value
    }

    #[inline(always)]
    pub fn residue(self) -> f64 {
        f64::from_bits(u64::from(self.residue) << 32)
    }

    /// The value that [`Self::plus`] would give, in a quarter of the operations.
    #[inline(always)]
    pub fn value_plus(self, amount: f64) -> f64 {
        self.value + (amount + self.residue())
    }

    /// If the result is infinite, only its value is of use.
    #[inline(always)]
    pub fn plus(self, amount: f64) -> Self {
        Self::of(self.value, amount + self.residue())
    }

    #[inline(always)]
    pub fn of(first: f64, second: f64) -> Self {
        let value = first + second;
        let taken = value - first;
        let residue = (first - (value - taken)) + (second - taken);
        Self { value, residue: (residue.to_bits() >> 32) as u32 }
    }
}

/// Tells totals that tie from totals that differ.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tolerance {
    /// Sums up to this size do not round at all.
    exact_up_to: f64,
}

impl Tolerance {
    /// Two sums that are equal on paper differ by the roundings in a price and its inputs: about a quarter of this.
    const SHARE: f64 = 32.0 * f64::EPSILON;

    /// For sums of multiples of `grain`, a power of two, or of any numbers if there is none.
    pub fn new(grain: Option<f64>) -> Self {
        Self { exact_up_to: grain.map_or(0.0, |grain| grain * (1u64 << f64::MANTISSA_DIGITS) as f64) }
    }

    pub fn is_exact(self, total: f64) -> bool {
        total < self.exact_up_to
    }

    /// The greatest total that ties with this one.
    #[inline(always)]
    pub fn ceiling(self, total: f64) -> f64 {
        if self.is_exact(total) { total } else { total + total * Self::SHARE }
    }

    /// Whether `a` is less than `b` by more than rounding.
    #[inline(always)]
    pub fn is_less(self, a: f64, b: f64) -> bool {
        self.ceiling(a) < b
    }
}

/// How near a total of this size must come to a limit, such as the hazard's arrival, to count as equal to it.
/// Limits come from other programs' arithmetic, so this is wider than a [`Tolerance`].
#[inline(always)]
pub(crate) fn limit_allowance(size: f64) -> f64 {
    const SHARE: f64 = 1e-12;
    /// Keeps large whole numbers and halves apart.
    const MOST: f64 = 1.0 / 1024.0;
    (size * SHARE).min(MOST)
}
