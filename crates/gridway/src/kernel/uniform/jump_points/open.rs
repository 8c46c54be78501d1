//! The nodes that wait to be expanded, least estimate first.
//!
//! Many are improved on or never needed, so they wait unsorted in a ring of buckets, and only the bucket in
//! hand is a heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::nodes::{NONE, Node, STRAIGHT};
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};

/// Of a bucket.
const WIDTH: u128 = 2 * STRAIGHT as u128;
const BUCKETS: u64 = 64;
/// A bucket seldom holds more nodes than this.
const HEAP_ROOM: usize = 32;

pub(super) struct Open<'w> {
    /// For each node, its estimate, and in the low 32 bits the next node in its bucket.
    links: Buffer<'w, u128>,
    heads: [u32; BUCKETS as usize],
    /// Bit `n` is set if the bucket `n` after the one in hand has nodes.
    occupied: u64,
    in_hand: u64,
    /// The estimate in the high bits, and the node's index inverted in the low 32, so the newest wins ties.
    heap: BinaryHeap<Reverse<u128>>,
    /// The nodes whose estimate is that of the node in hand. Most are, and they need no sorting.
    ties: Buffer<'w, u32>,
    estimate: u128,
    workspace: &'w Workspace,
}

impl<'w> Open<'w> {
    pub fn new(room: usize, workspace: &'w Workspace) -> Result<Self> {
        let mut links = workspace.list_for(room)?;
        links.push(0)?;
        Ok(Self {
            links,
            heads: [NONE; BUCKETS as usize],
            occupied: 0,
            in_hand: 0,
            heap: BinaryHeap::with_capacity(HEAP_ROOM),
            ties: workspace.list(),
            estimate: 0,
            workspace,
        })
    }

    /// Skips the buckets below the least estimate of any start.
    pub fn begin_at(&mut self, least: u128) {
        (self.estimate, self.in_hand) = (least, (least / WIDTH) as u64);
    }

    /// Nodes must come in the order of their indices.
    #[inline(always)]
    pub fn push(&mut self, estimate: u128, index: u32) -> Result<()> {
        self.links.push(0)?;
        if estimate == self.estimate { self.ties.push(index) } else { self.file(estimate, index) }
    }

    /// A node beyond the ring goes into its last bucket, and is filed again from there.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn file(&mut self, estimate: u128, index: u32) -> Result<()> {
        let ahead = ((estimate / WIDTH) as u64 - self.in_hand).min(BUCKETS - 1);
        if ahead == 0 {
            if self.heap.len() == self.heap.capacity() {
                self.workspace.admit_values::<u128>(2 * self.heap.len())?;
            }
            self.heap.push(Reverse(estimate << 32 | u128::from(!index)));
            return Ok(());
        }
        let head = &mut self.heads[((self.in_hand + ahead) % BUCKETS) as usize];
        self.links[index as usize] = estimate << 32 | u128::from(std::mem::replace(head, index));
        self.occupied |= 1 << ahead;
        Ok(())
    }

    #[inline(always)]
    pub fn pop(&mut self, nodes: &[Node]) -> Result<Option<u32>> {
        if let Some(index) = self.ties.pop() {
            return Ok(Some(index));
        }
        loop {
            if let Some(Reverse(key)) = self.heap.pop() {
                self.estimate = key >> 32;
                return Ok(Some(!(key as u32)));
            }
            if self.occupied == 0 {
                return Ok(None);
            }
            let ahead = self.occupied.trailing_zeros();
            (self.in_hand, self.occupied) = (self.in_hand + u64::from(ahead), self.occupied >> ahead & !1);
            let mut index = std::mem::replace(&mut self.heads[(self.in_hand % BUCKETS) as usize], NONE);
            while index != NONE {
                let link = self.links[index as usize];
                if !nodes[index as usize].is_stale {
                    self.file(link >> 32, index)?;
                }
                index = link as u32;
            }
        }
    }
}
