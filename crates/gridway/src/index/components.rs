//! Which cells are connected at all, to answer "no route" without a search.
//!
//! The unit is a run of passable cells in a row. Runs that touch in neighbouring rows are joined by union-find.

use std::ops::Range;

use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::memory::Workspace;
use crate::base::shape::Shape;
use crate::simd::bits::ones;

#[derive(Clone, Copy)]
struct Run {
    start: u32,
    end: u32,
    /// The parent while uniting, and then the component.
    label: u32,
}

#[derive(Clone)]
pub(crate) struct Components {
    runs: Vec<Run>,
    /// Where each row's runs begin, and then where the last row's end.
    rows: Vec<u32>,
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
        Ok(Self { runs: runs.into_vec(), rows: rows.into_vec() })
    }

    /// Whether any of `starts` is connected to any of `goals`.
    pub fn connect(&self, starts: impl Iterator<Item = Cell>, goals: impl Iterator<Item = Cell>) -> bool {
        let mut labels: Vec<u32> = starts.filter_map(|cell| self.label(cell)).collect();
        labels.sort_unstable();
        goals.filter_map(|cell| self.label(cell)).any(|label| labels.binary_search(&label).is_ok())
    }

    fn label(&self, (row, col): Cell) -> Option<u32> {
        let runs = &self.runs[self.rows[row] as usize..self.rows[row + 1] as usize];
        let run = runs.get(runs.partition_point(|run| run.end as usize <= col))?;
        (run.start as usize <= col).then_some(run.label)
    }
}

fn unite_rows(runs: &mut [Run], mut above: Range<usize>, mut below: Range<usize>, reach: u32) {
    while !above.is_empty() && !below.is_empty() {
        let (upper, lower) = (runs[above.start], runs[below.start]);
        if upper.start < lower.end + reach && lower.start < upper.end + reach {
            let (a, b) = (root(runs, above.start), root(runs, below.start));
            runs[a.max(b)].label = a.min(b) as u32;
        }
        if upper.end < lower.end { above.start += 1 } else { below.start += 1 }
    }
}

fn root(runs: &mut [Run], mut index: usize) -> usize {
    while runs[index].label as usize != index {
        runs[index].label = runs[runs[index].label as usize].label;
        index = runs[index].label as usize;
    }
    index
}
