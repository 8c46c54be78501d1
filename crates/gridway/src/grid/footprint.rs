//! Where a traveller fits: the erosion of the open cells by its square body and by its round clearance, 64 cells at
//! a time.
//!
//! A disc is a stack of rows that narrow away from its centre. So the obstacles of the traveller's own row are
//! widened a little, those of the next rows added, the whole widened again, and so on.

use super::distances::{Distances, TOUCHING};
use crate::base::cells::{Rectangle, Span};
use crate::base::shape::Shape;
use crate::base::storeys::{Storeys, overlap};

/// For a disc that reaches over more rows than this, measuring distances is faster than stacking them.
const MOST_ROWS: usize = 256;

#[derive(Clone)]
pub(crate) struct Footprint {
    shape: Shape,
    storeys: Storeys,
    resolution: (f64, f64),
    body: usize,
    radius: f64,
    /// How many columns to either side an obstacle reaches, by how many rows away it is.
    reaches: Vec<usize>,
    /// For one row, the cells that are too near an obstacle, and those on which the square would cover one.
    near: Vec<u64>,
    cramped: Vec<u64>,
}

impl Footprint {
    pub fn new(shape: Shape, storeys: Storeys, resolution: (f64, f64), body: usize, clearance: f64) -> Self {
        let ((width, height), radius) = (resolution, clearance * (1.0 - TOUCHING));
        let reach = |rows_away: usize| {
            let spare = radius.powi(2) - ((rows_away as f64 - 0.5).max(0.0) * height).powi(2);
            (spare > 0.0).then(|| ((spare.sqrt() / width + 0.5).ceil() as usize - 1).min(shape.cols))
        };
        let reaches = (0..shape.rows).map_while(reach).collect();
        Self { shape, storeys, resolution, body, radius, reaches, near: Vec::new(), cramped: Vec::new() }
    }

    /// How many rows and columns away an obstacle can matter.
    pub fn reach(&self) -> (usize, usize) {
        let (rows, cols) = (self.reaches.len().saturating_sub(1), self.reaches.first().copied().unwrap_or(0));
        (rows.max(self.body - 1), cols.max(self.body - 1))
    }

    /// Sets a rectangle of `floor` to the cells of `open` on which the traveller fits, and reports those that change.
    pub fn fit(
        &mut self,
        open: &[u64],
        rectangle: Rectangle,
        floor: &mut [u64],
        mut report: impl FnMut(Span),
    ) {
        for (part, storey) in self.storeys.clone().split(self.shape, rectangle) {
            self.fit_on(storey, open, part, floor, &mut report);
        }
    }

    /// No obstacle outside the `storey` counts.
    fn fit_on(
        &mut self,
        storey: Rectangle,
        open: &[u64],
        rectangle: Rectangle,
        floor: &mut [u64],
        report: &mut impl FnMut(Span),
    ) {
        let (shape, ((top, left), (bottom, right))) = (self.shape, rectangle);
        let seen @ ((_, first_col), (_, last_col)) =
            overlap(shape.grown(rectangle, self.reach()), storey).unwrap_or(rectangle);
        let (first_lane, lanes) = (first_col / 64, last_col / 64 + 1 - first_col / 64);
        self.near.resize(lanes, 0);
        self.cramped.resize(lanes, 0);
        let mut distances =
            (self.reaches.len() > MOST_ROWS).then(|| Distances::new(shape, open, self.resolution, seen));
        for row in top..=bottom {
            match &mut distances {
                Some(distances) => self.measure_disc(distances.squared(row, first_lane * 64)),
                None => self.stack_disc(storey, open, row, first_lane),
            }
            self.stack_square(open, row, first_lane);
            for span in Shape::rectangle((row, left), (row, right)) {
                let (word, lane) = (shape.word(row, span.lane), span.lane - first_lane);
                let changed = (floor[word] ^ !(self.near[lane] | self.cramped[lane])) & span.bits;
                if changed != 0 {
                    floor[word] ^= changed;
                    report(Span { bits: changed, ..span });
                }
            }
        }
    }

    fn measure_disc(&mut self, squares: &[f64]) {
        let limit = (self.radius / self.resolution.0).powi(2);
        for (near, squares) in self.near.iter_mut().zip(squares.chunks(64)) {
            *near = squares.iter().rev().fold(0, |bits, &square| bits << 1 | u64::from(square < limit));
        }
    }

    fn stack_disc(
        &mut self,
        ((top, _), (bottom, right)): Rectangle,
        open: &[u64],
        row: usize,
        first_lane: usize,
    ) {
        let (shape, near, cols) = (self.shape, &mut self.near[..], right + 1);
        near.fill(0);
        for (away, &reach) in self.reaches.iter().enumerate() {
            for other in [row.wrapping_sub(away), row + away]
                .into_iter()
                .filter(|other| (top..=bottom).contains(other))
            {
                add_closed(near, &open[shape.word(other, first_lane)..]);
            }
            // The map's edge is no obstacle.
            if let Some(last) = near.get_mut(cols / 64 - first_lane) {
                *last &= (1 << (cols % 64)) - 1;
            }
            let further = reach - self.reaches.get(away + 1).unwrap_or(&0);
            spread_west(near, further);
            spread_east(near, further);
        }
    }

    fn stack_square(&mut self, open: &[u64], row: usize, first_lane: usize) {
        let (shape, cramped) = (self.shape, &mut self.cramped[..]);
        if self.body > shape.rows - row || self.body > shape.cols {
            return cramped.fill(u64::MAX);
        }
        cramped.fill(0);
        for other in row..row + self.body {
            add_closed(cramped, &open[shape.word(other, first_lane)..]);
        }
        // The padding after the row is closed, but may lie in a lane that is not in hand.
        let overhang = (shape.cols + 1 - self.body).saturating_sub(first_lane * 64);
        spread_west(cramped, self.body - 1);
        for (lane, word) in cramped.iter_mut().enumerate().skip(overhang / 64) {
            *word |= u64::MAX << overhang.saturating_sub(lane * 64);
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.reaches[..]) + 2 * size_of_val(&self.near[..])
    }
}

/// The rectangles within `reach` of some cells, or `None` if going over the whole map is less work.
pub(crate) fn neighbourhoods(
    shape: Shape,
    changed: impl Iterator<Item = Span>,
    reach: (usize, usize),
) -> Option<Vec<Rectangle>> {
    let words = |((top, left), (bottom, right)): Rectangle| (bottom + 1 - top) * (right / 64 + 1 - left / 64);
    let (mut rectangles, mut work) = (Vec::<Rectangle>::new(), 0);
    for span in changed {
        let mut new = shape.grown((span.first_of(span.bits), span.last()), reach);
        if let Some(&(first, last)) = rectangles.last() {
            let both =
                ((first.0.min(new.0.0), first.1.min(new.0.1)), (last.0.max(new.1.0), last.1.max(new.1.1)));
            if words(both) <= words((first, last)) + words(new) {
                (new, work) = (both, work - words((first, last)));
                rectangles.pop();
            }
        }
        work += words(new);
        if work > shape.words() {
            return None;
        }
        rectangles.push(new);
    }
    Some(rectangles)
}

fn add_closed(closed: &mut [u64], open: &[u64]) {
    closed.iter_mut().zip(open).for_each(|(closed, open)| *closed |= !open);
}

/// Shifts that together smear a bit over `cols` more places: each doubles what is covered.
fn shifts(cols: usize) -> impl Iterator<Item = usize> {
    let mut done = 0;
    std::iter::from_fn(move || {
        let shift = (cols - done).min(done + 1).min(63);
        done += shift;
        (shift > 0).then_some(shift)
    })
}

fn spread_west(words: &mut [u64], cols: usize) {
    for shift in shifts(cols) {
        let mut carry = 0;
        for word in words.iter_mut().rev() {
            (*word, carry) = (*word | *word >> shift | carry, *word << (64 - shift));
        }
    }
}

fn spread_east(words: &mut [u64], cols: usize) {
    for shift in shifts(cols) {
        let mut carry = 0;
        for word in words.iter_mut() {
            (*word, carry) = (*word | *word << shift | carry, *word >> (64 - shift));
        }
    }
}
