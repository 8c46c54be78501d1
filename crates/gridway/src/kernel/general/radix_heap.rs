//! A radix heap: a priority queue for totals that never decrease, which hands out a bucket at a time.
//!
//! A total becomes an integer key, and a key goes to the level of the highest byte in which it differs from
//! the current one. With ordinary costs nearly everything lands in level 0, a plain array of buckets. Costs
//! that span many powers of ten use the upper levels, and pay at most seven more moves an item.

use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::model::prices::Prices;
use crate::simd::bits::ones;

pub(super) trait Ranked: Copy + Send + 'static {
    /// Not negative, unless the scale is a falling one.
    fn rank(&self) -> f64;
}

/// How totals become keys.
#[derive(Clone, Copy)]
pub(super) enum Scale {
    /// Buckets of equal width; this is one over it.
    Linear(f64),
    /// The same for as far as an `f64` can number them, and then a bucket for each value.
    Graded(f64),
    /// A bucket for each value.
    Exact,
    /// A bucket for each value, the highest first.
    Falling,
    /// Buckets of equal width, the highest first.
    FallingLinear(f64),
}

impl Scale {
    /// A scale on which the order inside a bucket does not matter: no move is cheaper than a bucket is wide,
    /// or else all that a bucket holds is equal. A link may be cheaper, and then gives its bucket another turn.
    pub fn new(prices: &Prices, cells: usize) -> Self {
        let cheapest = prices.cheapest_on_foot();
        let width = if cheapest > 0.0 { cheapest } else { prices.grain().unwrap_or(0.0) };
        if width.is_normal() && prices.dearest_route(cells) / width < MOST_BUCKETS {
            Self::Linear(width.recip())
        } else if prices.is_uneven() {
            // One cliff can raise the bound that far, though no total comes near it.
            Self::rising(width)
        } else {
            Self::Exact
        }
    }

    /// For steps of at least `width`, and totals of any size.
    pub fn rising(width: f64) -> Self {
        if width.is_normal() { Self::Graded(width.recip()) } else { Self::Exact }
    }

    pub fn falling(width: f64) -> Self {
        if width.is_normal() { Self::FallingLinear(width.recip()) } else { Self::Falling }
    }

    #[inline(always)]
    pub fn key(self, total: f64) -> u64 {
        match self {
            Self::Linear(per_bucket) => (total * per_bucket) as i64 as u64,
            Self::Graded(per_bucket) => (total * per_bucket + MOST_BUCKETS).to_bits(),
            Self::FallingLinear(per_bucket) => (-total * per_bucket) as i64 as u64 ^ 1 << 63,
            Self::Exact => total.to_bits(),
            Self::Falling if total < 0.0 => total.to_bits(),
            Self::Falling => i64::MAX as u64 - total.abs().to_bits(),
        }
    }
}

/// Beyond this, an `f64` cannot number every bucket.
const MOST_BUCKETS: f64 = (1u64 << 52) as f64;
/// In each level.
const BUCKETS: usize = 256;
/// A bucket with room for no more items than this keeps its memory when it is emptied.
const SMALL: usize = 64;

pub(super) struct RadixHeap<'w, T: Ranked> {
    pub scale: Scale,
    /// The key of the bucket handed out last.
    pub current: u64,
    buckets: Vec<Buffer<'w, T>>,
    occupied: [u64; 8 * BUCKETS / 64],
    /// Emptied buckets, reused so that the queue stays in cache.
    spare: Vec<Buffer<'w, T>>,
    workspace: &'w Workspace,
}

impl<'w, T: Ranked> RadixHeap<'w, T> {
    pub fn new(scale: Scale, workspace: &'w Workspace) -> Self {
        Self { scale, current: 0, buckets: Vec::new(), occupied: [0; _], spare: Vec::new(), workspace }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn push(&mut self, item: T) -> Result<()> {
        let key = self.scale.key(item.rank());
        debug_assert!(key >= self.current);
        let level = ((key ^ self.current) | 1).ilog2() as usize / 8;
        let index = level * BUCKETS + usize::from((key >> (8 * level)) as u8);
        if self.occupied[index / 64] >> (index % 64) & 1 == 0 {
            self.open(index);
        }
        self.buckets[index].push(item)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn open(&mut self, index: usize) {
        self.occupied[index / 64] |= 1 << (index % 64);
        if index >= self.buckets.len() {
            self.buckets.resize_with(index + 1, || self.workspace.list());
        }
        if let Some(spare) = self.spare.pop() {
            self.buckets[index] = spare;
        }
    }

    /// Moves every item out, in any order. The heap then takes any key again.
    pub fn drain_into(&mut self, items: &mut Buffer<T>) -> Result<()> {
        for (word, bits) in std::mem::take(&mut self.occupied).into_iter().enumerate() {
            for index in ones(bits).map(|bit| word * 64 + bit) {
                items.extend(self.buckets[index].iter().copied())?;
                self.buckets[index].clear();
                self.spare_if_large(index);
            }
        }
        self.current = 0;
        Ok(())
    }

    #[inline(always)]
    fn spare_if_large(&mut self, index: usize) {
        if self.buckets[index].capacity() > SMALL {
            self.spare.push(std::mem::replace(&mut self.buckets[index], self.workspace.list()));
        }
    }

    /// Replaces `bucket` by the lowest one. Returns false if the queue is empty.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn take_lowest(&mut self, bucket: &mut Buffer<'w, T>) -> Result<bool> {
        loop {
            let mut words = self.occupied.iter().enumerate();
            let Some(index) = words.find_map(|(word, &bits)| Some(word * 64 + ones(bits).next()?)) else {
                return Ok(false);
            };
            self.occupied[index / 64] &= !(1 << (index % 64));
            bucket.clear();
            std::mem::swap(bucket, &mut self.buckets[index]);
            self.spare_if_large(index);
            self.current = self.scale.key(bucket[0].rank());
            if index < BUCKETS || bucket.len() == 1 {
                return Ok(true);
            }
            // Above level 0 a bucket holds many keys, and is dealt out again from its least.
            self.current = bucket.iter().map(|item| self.scale.key(item.rank())).fold(self.current, u64::min);
            bucket.iter().try_for_each(|&item| self.push(item))?;
        }
    }
}
