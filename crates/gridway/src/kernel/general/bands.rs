//! A queue that keeps a search in one neighbourhood for a while, as in delta-stepping.
//!
//! In strict order, each cell of a wide front is far from the one before, and nearly every read misses the caches. Here
//! the front advances by a *band* of keys at a time, one square of the map after another, and the order is strict only
//! within a square's turn. That may reach a cell too dearly at first, so it suits the kernels that give a cell another
//! turn when it improves. On smooth ground a few cells in a hundred have one.

use super::radix_heap::{RadixHeap, Ranked, Scale};
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::base::shape::Shape;
use crate::base::sort;
use crate::model::fan::Placed;

/// A front of fewer items stays in the caches, and is kept in strict order.
const WIDE_FRONT: usize = 4096;
/// Much of a map of fewer cells is in the caches too, so there it takes twice as many.
const LARGE_MAP: usize = 1 << 21;
/// The side of a square. Work is wasted where the front crosses from one into the next.
const SIDE: u32 = 256;
/// A band is widened until it yields so many items for each one in the front, which pays for sorting them.
const LEAST_DEPTH: usize = 10;
/// A square's turn ends at so many for each of its own, and the band is narrowed. Where cheap ground begins, that keeps
/// one square from flooding it all with totals that the next will beat.
const MOST_DEPTH: usize = 64;
/// In keys.
const FIRST_WIDTH: u64 = 8;

pub(super) struct Bands<'w, T: Ranked + Placed> {
    /// Of the square in hand, or else of the whole front.
    heap: RadixHeap<'w, T>,
    /// How many items the heap holds.
    len: usize,
    /// `None` while the order is strict.
    band: Option<Band>,
    /// The items that begin the turns to come in this band, each with its square, the next last.
    due: Buffer<'w, (u32, T)>,
    later: Buffer<'w, T>,
    /// How many items make a front wide.
    wide: usize,
    width: u64,
    stride: u32,
}

#[derive(Clone, Copy)]
struct Band {
    first_key: u64,
    last_key: u64,
    /// The items of the front when it began, how many each square may yield besides its own share, and how many all have.
    front: usize,
    spare: usize,
    yielded: usize,
    /// What `yielded` may come to in this turn.
    most_yielded: usize,
    is_too_wide: bool,
}

impl<'w, T: Ranked + Placed> Bands<'w, T> {
    pub fn new(scale: Scale, shape: Shape, workspace: &'w Workspace) -> Self {
        Self {
            heap: RadixHeap::new(scale, workspace),
            len: 0,
            band: None,
            due: workspace.list(),
            later: workspace.list(),
            wide: if shape.cells() < LARGE_MAP { 2 * WIDE_FRONT } else { WIDE_FRONT },
            width: FIRST_WIDTH,
            stride: shape.slot_stride() as u32,
        }
    }

    /// Keeps the order strict, however wide the front.
    pub fn stay_strict(&mut self) {
        self.wide = usize::MAX;
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) -> Result<()> {
        self.len += 1;
        self.heap.push(item)
    }

    /// No item to come has a lower key.
    #[inline(always)]
    pub fn least_key(&self) -> u64 {
        self.band.map_or(self.heap.current, |band| band.first_key)
    }

    /// Replaces `bucket` by the next. Returns false if no key is left up to `most`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn take_next(&mut self, bucket: &mut Buffer<'w, T>, most: u64) -> Result<bool> {
        loop {
            if !self.heap.take_lowest(bucket)? {
                bucket.clear();
            }
            self.len -= bucket.len();
            match &mut self.band {
                None if bucket.is_empty() || self.heap.current > most => return Ok(false),
                None if self.len < self.wide => return Ok(true),
                Some(band) if !bucket.is_empty() && self.heap.current <= band.last_key.min(most) => {
                    if band.yielded < band.most_yielded {
                        band.yielded += bucket.len();
                        return Ok(true);
                    }
                    band.is_too_wide = true;
                }
                None | Some(_) => {}
            }
            self.next_turn(bucket, most)?;
        }
    }

    /// Sets the `bucket` and the rest of the heap aside, and fills the heap again.
    #[inline(never)]
    fn next_turn(&mut self, bucket: &mut Buffer<'w, T>, most: u64) -> Result<()> {
        self.later.extend(bucket.iter().copied())?;
        self.heap.drain_into(&mut self.later)?;
        self.len = 0;
        if self.due.is_empty() {
            self.next_band(most)?;
        }
        let (Some(band), Some(&(square, _))) = (&mut self.band, self.due.last()) else { return Ok(()) };
        let first = self.due.partition_point(|&(other, _)| other < square);
        self.len = self.due.len() - first;
        band.most_yielded = band.yielded + MOST_DEPTH * self.len + band.spare;
        self.heap.current = band.first_key;
        self.due[first..].iter().try_for_each(|&(_, item)| self.heap.push(item))?;
        self.due.truncate(first);
        Ok(())
    }

    fn next_band(&mut self, most: u64) -> Result<()> {
        match self.band.take() {
            Some(band) if band.is_too_wide => self.width = (self.width / 2).max(1),
            Some(band) if band.yielded < LEAST_DEPTH * band.front => {
                self.width = self.width.saturating_mul(2)
            }
            _ => {}
        }
        let (scale, front) = (self.heap.scale, self.later.len());
        let first_key = self.later.iter().map(|item| scale.key(item.rank())).fold(u64::MAX, u64::min);
        // The lower mark keeps a front that is just wide from changing back and forth.
        if front < self.wide / 2 || first_key > most {
            self.later.iter().try_for_each(|&item| self.heap.push(item))?;
            self.later.clear();
            self.len = front;
            return Ok(());
        }
        let (last_key, mut kept) = (first_key.saturating_add(self.width), 0);
        for index in 0..front {
            let item = self.later[index];
            if scale.key(item.rank()) <= last_key {
                let (row, col) = (item.slot() / self.stride, item.slot() % self.stride);
                self.due.push((row / SIDE * self.stride.div_ceil(SIDE) + col / SIDE, item))?;
            } else {
                self.later[kept] = item;
                kept += 1;
            }
        }
        self.later.truncate(kept);
        sort::unstable_by_key(&mut self.due, |&(square, _)| square);
        let spare = front / self.due.chunk_by(|a, b| a.0 == b.0).count();
        self.band =
            Some(Band { first_key, last_key, front, spare, yielded: 0, most_yielded: 0, is_too_wide: false });
        Ok(())
    }
}
