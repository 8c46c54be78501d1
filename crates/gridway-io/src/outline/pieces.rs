//! Connected components, found by union-find over the runs of each row.

use std::ops::Range;

use gridway::Cell;

use super::shape::Bounds;
use crate::error::Result;
use crate::options::Options;

/// Cells side by side in a row.
#[derive(Clone, Copy)]
struct Run {
    row: u32,
    start: u32,
    end: u32,
    /// An earlier run of its piece while they are joined, and then the piece.
    link: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub bounds: Bounds,
    pub cells: usize,
    pub runs: usize,
}

pub(super) struct Pieces {
    /// In reading order.
    runs: Vec<Run>,
    pub list: Vec<Piece>,
}

/// Which cells are neighbours.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Touch {
    Sides,
    SidesOrCorners,
}

impl Run {
    fn bounds(self) -> Bounds {
        let row = self.row as usize;
        Bounds { top: row, left: self.start as usize, bottom: row, right: self.end as usize - 1 }
    }
}

impl Pieces {
    /// The pieces of the cells whose code `is_member`, among the columns that `span` gives for each row.
    pub fn find(
        (codes, cols): (&[u8], usize),
        span: impl Fn(usize) -> Range<usize>,
        is_member: impl Fn(u8) -> bool,
        touch: Touch,
        options: &Options,
    ) -> Result<Self> {
        let rows = || codes.chunks(cols).enumerate().map(|(row, codes)| (row, &codes[span(row)]));
        let count_runs = |codes: &[u8]| {
            let rises = codes.windows(2).filter(|pair| !is_member(pair[0]) & is_member(pair[1])).count();
            rises + usize::from(codes.first().is_some_and(|&code| is_member(code)))
        };
        let count: usize = rows().map(|(_, codes)| count_runs(codes)).sum();
        options.admit_bytes(count * size_of::<Run>())?;
        let mut runs = Vec::with_capacity(count);
        for (row, codes) in rows() {
            let mut start = span(row).start as u32;
            for alike in codes.chunk_by(|&a, &b| is_member(a) == is_member(b)) {
                let end = start + alike.len() as u32;
                if is_member(alike[0]) {
                    runs.push(Run { row: row as u32, start, end, link: runs.len() as u32 });
                }
                start = end;
            }
        }
        join(&mut runs, u32::from(touch == Touch::SidesOrCorners));
        let list = number(&mut runs, &options.holding(count * size_of::<Run>()))?;
        Ok(Self { runs, list })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.runs[..]) + size_of_val(&self.list[..])
    }

    /// Each run, with the place of its piece in the list.
    pub fn runs(&self) -> impl Iterator<Item = (Bounds, usize)> {
        self.runs.iter().map(|run| (run.bounds(), run.link as usize))
    }

    pub fn piece_at(&self, (row, col): Cell) -> Option<Piece> {
        let (row, col) = (row as u32, col as u32);
        let run = self.runs.get(self.runs.partition_point(|run| (run.row, run.end) <= (row, col)))?;
        (run.row == row && run.start <= col).then(|| self.list[run.link as usize])
    }
}

fn root(runs: &mut [Run], mut index: usize) -> usize {
    while runs[index].link as usize != index {
        runs[index].link = runs[runs[index].link as usize].link;
        index = runs[index].link as usize;
    }
    index
}

/// Links each run to those in the row above that come within `reach` columns of overlapping it.
fn join(runs: &mut [Run], reach: u32) {
    let mut first_above = 0;
    for index in 0..runs.len() {
        let run = runs[index];
        while (runs[first_above].row + 1, runs[first_above].end + reach) <= (run.row, run.start) {
            first_above += 1;
        }
        let mut above = first_above;
        while runs[above].row + 1 == run.row && runs[above].start < run.end + reach {
            let (a, b) = (root(runs, above), root(runs, index));
            runs[a.max(b)].link = a.min(b) as u32;
            above += 1;
        }
    }
}

/// Replaces each link by the number of the run's piece.
fn number(runs: &mut [Run], options: &Options) -> Result<Vec<Piece>> {
    let count = runs.iter().enumerate().filter(|&(index, run)| run.link as usize == index).count();
    options.admit_bytes(count * size_of::<Piece>())?;
    let mut list = Vec::with_capacity(count);
    for index in 0..runs.len() {
        let (link, bounds) = (runs[index].link as usize, runs[index].bounds());
        if link == index {
            runs[index].link = list.len() as u32;
            list.push(Piece { bounds, cells: 0, runs: 0 });
        } else {
            runs[index].link = runs[link].link;
        }
        let piece = &mut list[runs[index].link as usize];
        *piece = Piece {
            bounds: piece.bounds.union(bounds),
            cells: piece.cells + bounds.width(),
            runs: piece.runs + 1,
        };
    }
    Ok(list)
}
