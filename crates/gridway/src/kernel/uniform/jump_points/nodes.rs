//! The jump points met so far, in a hash table, so that memory follows the search and not the map.

use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};

/// The weight of a straight move.
pub(super) const STRAIGHT: u64 = 1 << 60;

/// The table has at least so many places for each node, so that probes seldom collide.
const PLACES_A_NODE: usize = 4;
/// A smaller table grows fourfold, as rehashing costs more than its memory.
const LARGE_TABLE: usize = 1 << 14;
/// Two to the 64 over the golden ratio, for Fibonacci hashing.
const HASH_FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub weight: u128,
    pub row: i32,
    pub col: i32,
    /// [`NONE`] at a start.
    pub parent: u32,
    /// Of the last move.
    pub way: u8,
    /// Whether a better node has since reached the cell.
    pub is_stale: bool,
}

/// The index of a node that is worse than any other, so that a new cell needs no test of its own.
pub(super) const NONE: u32 = 0;

pub(super) struct Nodes<'w> {
    pub list: Buffer<'w, Node>,
    /// Indices into `list`; the length is a power of two.
    table: Buffer<'w, u32>,
    /// Leaves as many bits of a hash as index the table.
    shift: u32,
}

impl<'w> Nodes<'w> {
    pub fn new(room: usize, workspace: &'w Workspace) -> Result<Self> {
        let mut list = workspace.list_for(room)?;
        list.push(Node { weight: u128::MAX, row: -1, col: -1, parent: NONE, way: 0, is_stale: true })?;
        let len = (2 * PLACES_A_NODE * room).next_power_of_two();
        Ok(Self { list, table: workspace.filled(len, NONE)?, shift: 64 - len.ilog2() })
    }

    /// Keeps `node` if it is the best on its cell so far, and then returns its index.
    #[inline(always)]
    pub fn improve(&mut self, node: Node) -> Result<Option<u32>> {
        let place = self.place_of(&node);
        let known = &mut self.list[self.table[place] as usize];
        if node.weight >= known.weight {
            return Ok(None);
        }
        known.is_stale = true;
        let index = self.list.len() as u32;
        self.table[place] = index;
        self.list.push(node)?;
        if PLACES_A_NODE * self.list.len() > self.table.len() {
            self.grow()?;
        }
        Ok(Some(index))
    }

    #[inline(always)]
    fn place_of(&self, node: &Node) -> usize {
        let key = |node: &Node| (node.col as u64) << 32 | u64::from(node.row as u32);
        let mut place = (key(node).wrapping_mul(HASH_FACTOR) >> self.shift) as usize;
        loop {
            let index = self.table[place];
            // The place is empty, or holds this cell. Either alone is unpredictable, so they share one branch.
            if u64::from(index).min(key(&self.list[index as usize]) ^ key(node)) == 0 {
                return place;
            }
            place = (place + 1) & (self.table.len() - 1);
        }
    }

    #[cold]
    fn grow(&mut self) -> Result<()> {
        let doublings = if self.table.len() < LARGE_TABLE { 2 } else { 1 };
        let len = self.table.len() << doublings;
        self.shift -= doublings;
        self.table.clear();
        self.table.resize(len, NONE)?;
        for index in 1..self.list.len() {
            let place = self.place_of(&self.list[index]);
            self.table[place] = index as u32;
        }
        Ok(())
    }
}
