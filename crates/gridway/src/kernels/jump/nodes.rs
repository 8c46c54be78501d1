//! The jump points met so far, in a hash table, so that memory follows the search and not the map.

use crate::error::Result;
use crate::memory::{Buffer, Workspace};

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub weight: u128,
    pub row: i32,
    pub col: i32,
    /// A start is its own parent.
    pub parent: u32,
    /// Of the last move; none at a start.
    pub direction: (i8, i8),
    pub is_closed: bool,
}

pub(super) struct Nodes<'w> {
    pub list: Buffer<'w, Node>,
    /// Indices into `list`; the length is a power of two.
    table: Buffer<'w, u32>,
}

const EMPTY: u32 = u32::MAX;

impl<'w> Nodes<'w> {
    pub fn new(workspace: &'w Workspace) -> Result<Self> {
        Ok(Self { list: workspace.list(), table: workspace.filled(256, EMPTY)? })
    }

    /// Keeps `node` if it is the best on its cell so far, and then returns its index.
    #[inline(always)]
    pub fn improve(&mut self, node: Node) -> Result<Option<u32>> {
        let place = self.place_of(&node);
        let index = self.table[place];
        if index != EMPTY {
            let known = &mut self.list[index as usize];
            let is_better = node.weight < known.weight;
            if is_better {
                *known = node;
            }
            return Ok(is_better.then_some(index));
        }
        let index = self.list.len() as u32;
        self.table[place] = index;
        self.list.push(node)?;
        if 4 * self.list.len() > self.table.len() {
            self.grow()?;
        }
        Ok(Some(index))
    }

    #[inline(always)]
    fn place_of(&self, node: &Node) -> usize {
        let key = (node.row as u64) << 32 | node.col as u64;
        let mut place = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - self.table.len().ilog2())) as usize;
        while self
            .list
            .get(self.table[place] as usize)
            .is_some_and(|other| (other.row, other.col) != (node.row, node.col))
        {
            place = (place + 1) & (self.table.len() - 1);
        }
        place
    }

    #[cold]
    fn grow(&mut self) -> Result<()> {
        let len = 8 * self.table.len();
        self.table.clear();
        self.table.resize(len, EMPTY)?;
        for index in 0..self.list.len() {
            let place = self.place_of(&self.list[index]);
            self.table[place] = index as u32;
        }
        Ok(())
    }
}
