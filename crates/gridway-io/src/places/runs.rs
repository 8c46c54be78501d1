//! The cells that points, lines and polygons cover, gathered as runs along rows.

use std::ops::Range;

use gridway::{Cell, Cells};

use crate::error::Result;
use crate::footprint;
use crate::options::Options;

/// A row and a column with their fractions. The centre of the first cell is at (0.5, 0.5).
pub(super) type Position = (f64, f64);

pub(super) struct Runs<'a> {
    shape: (usize, usize),
    options: &'a Options,
    runs: Vec<(usize, Range<usize>)>,
    /// At most what they take, and the set that they become.
    bytes: usize,
}

/// A side of a polygon, with the rows whose centres it passes.
struct Edge {
    rows: Range<usize>,
    upper: Position,
    lower: Position,
}

/// The column at which the line through two positions, which are not level, is at `row`.
fn col_at(row: f64, from: Position, to: Position) -> f64 {
    from.1 + (row - from.0) * (to.1 - from.1) / (to.0 - from.0)
}

/// The cells of an axis that hold something from `low` to `high`. The far border belongs to the last.
fn touched(low: f64, high: f64, len: usize) -> Range<usize> {
    match high < 0.0 || low > len as f64 {
        true => 0..0,
        false => (low as usize).min(len - 1)..(high as usize).min(len - 1) + 1,
    }
}

impl<'a> Runs<'a> {
    pub fn new(shape: (usize, usize), options: &'a Options) -> Self {
        Self { shape, options, runs: Vec::new(), bytes: 0 }
    }

    fn add(&mut self, row: usize, cols: Range<usize>) -> Result<()> {
        if !cols.is_empty() {
            let spans = (cols.end - 1) / 64 + 1 - cols.start / 64;
            // Both lists grow by doubling.
            self.bytes += 2 * (size_of::<(usize, Range<usize>)>() + spans * footprint::SPAN);
            self.options.check_room(self.bytes)?;
            self.runs.push((row, cols));
        }
        Ok(())
    }

    pub fn add_cell(&mut self, (row, col): Cell) -> Result<()> {
        self.add(row, col..col + 1)
    }

    /// Every cell that the line touches. Where it passes into the next row, both rows get that column, so the cells
    /// are joined by their sides and no diagonal move can slip between them.
    pub fn add_line(&mut self, line: &[Position]) -> Result<()> {
        for (index, &to) in line.iter().enumerate() {
            let from = line[index.saturating_sub(1)];
            let (upper, lower) = if from.0 <= to.0 { (from, to) } else { (to, from) };
            for row in touched(upper.0, lower.0, self.shape.0) {
                let (top, bottom) = (row as f64, row as f64 + 1.0);
                let entry = if upper.0 >= top { upper.1 } else { col_at(top, upper, lower) };
                let exit = if lower.0 <= bottom { lower.1 } else { col_at(bottom, upper, lower) };
                self.add(row, touched(entry.min(exit), entry.max(exit), self.shape.1))?;
            }
        }
        Ok(())
    }

    /// The cells whose centres are inside an odd number of the rings, which need not be closed.
    pub fn add_polygon(&mut self, rings: &[Vec<Position>]) -> Result<()> {
        let ((rows, cols), runs_before) = (self.shape, self.runs.len());
        let mut waiting = edges(rings, rows);
        waiting.sort_unstable_by_key(|edge| std::cmp::Reverse(edge.rows.start));
        let end = waiting.iter().map(|edge| edge.rows.end).max().unwrap_or(0);
        let (mut crossed, mut crossings) = (Vec::new(), Vec::new());
        for row in waiting.last().map_or(end, |edge| edge.rows.start)..end {
            crossed.extend(std::iter::from_fn(|| waiting.pop_if(|edge| edge.rows.start == row)));
            crossed.retain(|edge| edge.rows.contains(&row));
            // The first column whose centre is beyond each edge.
            let beyond =
                |edge: &Edge| ((col_at(row as f64 + 0.5, edge.upper, edge.lower) + 0.5) as usize).min(cols);
            crossings.clear();
            crossings.extend(crossed.iter().map(beyond));
            crossings.sort_unstable();
            for &[first, after] in crossings.as_chunks().0 {
                self.add(row, first..after)?;
            }
        }
        match rings.first() {
            Some(outline) if self.runs.len() == runs_before => self.add_sliver(outline),
            _ => Ok(()),
        }
    }

    /// For a polygon that holds no cell's centre: the cell of its middle, or its outline if it is longer than a cell.
    fn add_sliver(&mut self, outline: &[Position]) -> Result<()> {
        let Some(&first) = outline.first() else { return Ok(()) };
        let (top, left) = outline.iter().fold(first, |a, b| (a.0.min(b.0), a.1.min(b.1)));
        let (bottom, right) = outline.iter().fold(first, |a, b| (a.0.max(b.0), a.1.max(b.1)));
        if bottom - top <= 1.0 && right - left <= 1.0 {
            return self.add_line(&[(top.midpoint(bottom), left.midpoint(right))]);
        }
        // One that reaches off the map may be wide, and have all of its centres there.
        let is_on_map =
            top >= 0.0 && left >= 0.0 && bottom <= self.shape.0 as f64 && right <= self.shape.1 as f64;
        if is_on_map { self.add_line(outline) } else { Ok(()) }
    }

    pub fn into_cells(mut self) -> Cells {
        self.runs.sort_unstable_by_key(|(row, cols)| (*row, cols.start));
        // Runs that overlap are joined, so that no cell is visited twice.
        self.runs.dedup_by(|(row, cols), (kept_row, kept)| {
            let overlaps = row == kept_row && cols.start <= kept.end;
            if overlaps {
                kept.end = kept.end.max(cols.end);
            }
            overlaps
        });
        self.runs.into_iter().flat_map(|(row, cols)| cols.map(move |col| (row, col))).collect()
    }
}

fn edges(rings: &[Vec<Position>], rows: usize) -> Vec<Edge> {
    let first_centre_from = |row: f64| ((row - 0.5).ceil() as usize).min(rows);
    let sides = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    let edges = sides.map(|(&from, &to)| {
        let (upper, lower) = if from.0 <= to.0 { (from, to) } else { (to, from) };
        Edge { rows: first_centre_from(upper.0)..first_centre_from(lower.0), upper, lower }
    });
    edges.filter(|edge| !edge.rows.is_empty()).collect()
}
