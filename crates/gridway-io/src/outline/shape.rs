//! Rectangles and outlines of cells.

use gridway::Cell;

/// A rectangle, with its last row and column in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub top: usize,
    pub left: usize,
    pub bottom: usize,
    pub right: usize,
}

impl Bounds {
    pub fn of_cell((row, col): Cell) -> Self {
        Self { top: row, left: col, bottom: row, right: col }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            top: self.top.min(other.top),
            left: self.left.min(other.left),
            bottom: self.bottom.max(other.bottom),
            right: self.right.max(other.right),
        }
    }

    pub fn height(self) -> usize {
        self.bottom - self.top + 1
    }

    pub fn width(self) -> usize {
        self.right - self.left + 1
    }

    pub fn area(self) -> usize {
        self.height() * self.width()
    }

    pub fn longer_side(self) -> usize {
        self.height().max(self.width())
    }

    /// In a king's moves. It is 0 if they overlap.
    pub fn distance_to(self, other: Self) -> usize {
        let down = self.top.saturating_sub(other.bottom).max(other.top.saturating_sub(self.bottom));
        let across = self.left.saturating_sub(other.right).max(other.left.saturating_sub(self.right));
        down.max(across)
    }
}

/// A shape that has one span of columns in each of its rows.
#[derive(Clone, PartialEq)]
pub(super) struct Outline {
    top: usize,
    /// Each row's first and last column.
    spans: Vec<(usize, usize)>,
}

impl Outline {
    pub fn rectangle(bounds: Bounds) -> Self {
        Self { top: bounds.top, spans: vec![(bounds.left, bounds.right); bounds.height()] }
    }

    /// The orthogonal convex hull of some runs of cells, which fill `bounds`. Unlike the convex hull it follows
    /// the inner corner of an L.
    pub fn hull(bounds: Bounds, runs: impl Iterator<Item = Bounds>) -> Self {
        let nothing = (usize::MAX, 0);
        let widest = |a: (usize, usize), b: (usize, usize)| (a.0.min(b.0), a.1.max(b.1));
        let mut spans = vec![nothing; bounds.height()];
        for run in runs {
            spans[run.top - bounds.top] = widest(spans[run.top - bounds.top], (run.left, run.right));
        }
        let mut below = spans.clone();
        for row in (1..below.len()).rev() {
            below[row - 1] = widest(below[row - 1], below[row]);
        }
        let mut above = nothing;
        for (span, below) in spans.iter_mut().zip(below) {
            above = widest(above, *span);
            let (left, right) = (above.0.max(below.0), above.1.min(below.1));
            *span = (left.min(right), left.max(right));
        }
        Self { top: bounds.top, spans }
    }

    /// The columns that it has in a row.
    pub fn span(&self, row: usize) -> std::ops::Range<usize> {
        let span = row.checked_sub(self.top).and_then(|row| self.spans.get(row));
        span.map_or(0..0, |&(left, right)| left..right + 1)
    }

    pub fn contains(&self, (row, col): Cell) -> bool {
        self.span(row).contains(&col)
    }

    /// The cells on its edge, clockwise from the top left. There are none if it is too thin to have an inside.
    pub fn ring(&self) -> Vec<Cell> {
        let (spans, last) = (&self.spans, self.spans.len() - 1);
        if last < 2 || spans.iter().all(|(left, right)| right - left < 2) {
            return Vec::new();
        }
        let mut ring = Vec::new();
        let mut add = |row: usize, first: usize, last: usize, is_forward: bool| {
            let cols = (first..=last).map(|col| if is_forward { col } else { first + last - col });
            ring.extend(cols.map(|col| (self.top + row, col)));
        };
        add(0, spans[0].0, spans[0].1, true);
        for row in 1..last {
            let (above, (left, right), below) = (spans[row - 1].1, spans[row], spans[row + 1].1);
            add(row, (above.min(below) + 1).clamp(left, right), right, above < below);
        }
        add(last, spans[last].0, spans[last].1, false);
        for row in (1..last).rev() {
            let (above, (left, right), below) = (spans[row - 1].0, spans[row], spans[row + 1].0);
            add(row, left, above.max(below).saturating_sub(1).clamp(left, right), below < above);
        }
        ring
    }
}
