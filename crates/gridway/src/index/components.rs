//! Which cells are connected at all, to answer "no route" without a search.
//!
//! The unit is a run of passable cells in a row. Runs that touch in neighbouring rows are joined by union-find.
//! An edit that opens a cell joins the components around it. One that closes a cell parts none, so cells that are
//! said to be cut off always are, and those said to be connected may no longer be.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::jump_table::WAYS;
use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::memory::Workspace;
use crate::base::shape::Shape;
use crate::base::sort;
use crate::simd::bits::ones;

#[derive(Clone, Copy)]
struct Run {
    start: u32,
    end: u32,
    /// Its parent, which at a component's root is itself.
    label: u32,
}

pub(crate) struct Components {
    runs: Vec<Run>,
    /// Where each row's runs begin, and then where the last row's end.
    rows: Vec<u32>,
    /// The run of each cell that an edit has opened. Those runs come after the rows'.
    opened: HashMap<Cell, u32>,
    is_edited: bool,
    /// The visits of searches that failed although it said that their ends were connected.
    misled: AtomicUsize,
}

impl Components {
    pub fn new(
        shape: Shape,
        passable: impl Fn(usize) -> u64,
        diagonally: bool,
        workspace: &Workspace,
    ) -> Result<Self> {
        let (mut runs, mut rows) = (workspace.list::<Run>(), workspace.filled(1, 0u32)?);
        let mut above = 0..0;
        for row in 0..shape.rows {
            let (first, mut start, mut carry) = (runs.len(), None, 0);
            for (lane, word) in shape.row_words(row).map(&passable).enumerate() {
                for col in ones(word ^ (word << 1 | carry)).map(|bit| (lane * 64 + bit) as u32) {
                    match start.take() {
                        Some(start) => runs.push(Run { start, end: col, label: runs.len() as u32 })?,
                        None => start = Some(col),
                    }
                }
                carry = word >> 63;
            }
            let own = first..runs.len();
            unite_rows(&mut runs, std::mem::replace(&mut above, own.clone()), own, u32::from(diagonally));
            rows.push(runs.len() as u32)?;
        }
        // A parent always comes before its child, so one pass leaves every run with its root.
        for index in 0..runs.len() {
            runs[index].label = runs[runs[index].label as usize].label;
        }
        Ok(Self {
            runs: runs.into_vec(),
            rows: rows.into_vec(),
            opened: HashMap::new(),
            is_edited: false,
            misled: AtomicUsize::new(0),
        })
    }

    /// Whether any of `starts` is connected to any of `goals`, also by `links` from one cell to another.
    pub fn connect(
        &self,
        starts: impl Iterator<Item = Cell>,
        goals: impl Iterator<Item = Cell>,
        links: impl Iterator<Item = (Cell, Cell)>,
    ) -> bool {
        let mut links: Vec<(u32, u32)> =
            links.filter_map(|(from, to)| self.label(from).zip(self.label(to))).collect();
        sort::unstable_by_key(&mut links, |&link| link);
        let (mut reached, mut open) =
            (BTreeSet::new(), starts.filter_map(|cell| self.label(cell)).collect::<Vec<_>>());
        while let Some(label) = open.pop() {
            if reached.insert(label) {
                let own = links[links.partition_point(|link| link.0 < label)..].iter();
                open.extend(own.take_while(|link| link.0 == label).map(|link| link.1));
            }
        }
        goals.filter_map(|cell| self.label(cell)).any(|label| reached.contains(&label))
    }

    /// Takes in a change of one cell's kind. `is_open` tells the cells that can now be entered.
    pub fn edit(&mut self, shape: Shape, cell: Cell, is_open: impl Fn(Cell) -> bool, diagonally: bool) {
        self.is_edited = true;
        if !is_open(cell) {
            return;
        }
        let own = self.run_of(cell).unwrap_or_else(|| {
            let label = self.runs.len() as u32;
            self.runs.push(Run { start: 0, end: 0, label });
            self.opened.insert(cell, label);
            label as usize
        });
        for (down, right) in WAYS.into_iter().take(if diagonally { 8 } else { 4 }) {
            let next =
                (cell.0.wrapping_add_signed(down as isize), cell.1.wrapping_add_signed(right as isize));
            // A neighbour that has no run yet is part of the same edit, and joins this cell in its own turn.
            if shape.contains(next)
                && is_open(next)
                && let Some(other) = self.run_of(next)
            {
                unite(&mut self.runs, own, other);
            }
        }
    }

    pub fn is_edited(&self) -> bool {
        self.is_edited
    }

    pub fn opened(&self) -> usize {
        self.opened.len()
    }

    /// Counts a search that it misled. Returns whether those have now taken as long as building it did.
    pub fn has_outlived(&self, visits: usize) -> bool {
        let misled = self.misled.load(Ordering::Relaxed).saturating_add(visits);
        self.misled.store(misled, Ordering::Relaxed);
        misled > self.runs.len() + self.rows.len()
    }

    pub fn runs(&self) -> usize {
        self.runs.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.runs[..]) + size_of_val(&self.rows[..])
    }

    fn label(&self, cell: Cell) -> Option<u32> {
        let mut index = self.run_of(cell)?;
        while self.runs[index].label as usize != index {
            index = self.runs[index].label as usize;
        }
        Some(index as u32)
    }

    fn run_of(&self, (row, col): Cell) -> Option<usize> {
        let first = self.rows[row] as usize;
        let runs = &self.runs[first..self.rows[row + 1] as usize];
        let place = runs.partition_point(|run| run.end as usize <= col);
        if runs.get(place).is_some_and(|run| run.start as usize <= col) {
            return Some(first + place);
        }
        self.opened.get(&(row, col)).map(|&run| run as usize)
    }
}

fn unite_rows(runs: &mut [Run], mut above: Range<usize>, mut below: Range<usize>, reach: u32) {
    while !above.is_empty() && !below.is_empty() {
        let (upper, lower) = (runs[above.start], runs[below.start]);
        if upper.start < lower.end + reach && lower.start < upper.end + reach {
            unite(runs, above.start, below.start);
        }
        if upper.end < lower.end { above.start += 1 } else { below.start += 1 }
    }
}

fn unite(runs: &mut [Run], one: usize, other: usize) {
    let (a, b) = (root(runs, one), root(runs, other));
    runs[a.max(b)].label = a.min(b) as u32;
}

fn root(runs: &mut [Run], mut index: usize) -> usize {
    while runs[index].label as usize != index {
        runs[index].label = runs[runs[index].label as usize].label;
        index = runs[index].label as usize;
    }
    index
}
