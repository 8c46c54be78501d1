//! Positions, kinds of cell, and sets of cells.

use super::sort;
use crate::simd::bits::ones;

/// A position: `(row, col)`, from 0, with row 0 at the top.
pub type Cell = (usize, usize);

/// The top left and bottom right cells of a rectangle.
pub(crate) type Rectangle = (Cell, Cell);

/// How many rows and columns two rectangles are apart.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn gap((first, last): Rectangle, ((top, left), (bottom, right)): Rectangle) -> (usize, usize) {
    // Signed numbers take half the instructions. A map's positions fit them.
    let apart = |first: usize, last: usize, low: usize, high: usize| {
        first
            .wrapping_sub(high)
            .cast_signed()
            .max(low.wrapping_sub(last).cast_signed())
            .max(0)
            .cast_unsigned()
    };
    (apart(first.0, last.0, top, bottom), apart(first.1, last.1, left, right))
}

/// The smallest rectangle around a path, which has a cell at least.
pub(crate) fn bounds_of(path: &[Cell]) -> Rectangle {
    path.iter().fold((path[0], path[0]), |((top, left), (bottom, right)), &(row, col)| {
        ((top.min(row), left.min(col)), (bottom.max(row), right.max(col)))
    })
}

/// What a cell is. Its cost is kept apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Can be entered.
    Floor,
    /// Entering it uses one breach from the query's budget.
    Wall,
    /// Can never be entered.
    Blocked,
}

/// A set of cells, such as the starts or the sources of a hazard.
///
/// Neighbours in a row share storage, so a mask of a million cells stays small.
///
/// ```
/// let doors = gridway::Cells::from([(0, 3), (7, 3)]);
/// assert_eq!(doors.iter().collect::<Vec<_>>(), [(0, 3), (7, 3)]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cells {
    /// In reading order, without empty or repeated spans.
    spans: Vec<Span>,
}

pub(crate) static NOWHERE: Cells = Cells { spans: Vec::new() };

/// Some of the 64 cells of `row` from column `64 * lane` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub row: usize,
    pub lane: usize,
    pub bits: u64,
}

impl Span {
    pub fn of((row, col): Cell) -> Self {
        Self { row, lane: col / 64, bits: 1 << (col % 64) }
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        ones(self.bits).map(move |bit| (self.row, self.lane * 64 + bit))
    }

    /// The leftmost of `bits`, which must not be empty.
    pub fn first_of(self, bits: u64) -> Cell {
        (self.row, self.lane * 64 + bits.trailing_zeros() as usize)
    }

    pub fn last(self) -> Cell {
        (self.row, self.lane * 64 + self.bits.ilog2() as usize)
    }

    /// Sorts spans into reading order.
    #[inline(always)]
    pub fn key(self) -> u128 {
        (self.row as u128) << 64 | self.lane as u128
    }

    /// Takes in the bits of `other` if both cover the same columns.
    fn absorb(&mut self, other: &Self) -> bool {
        let same = self.key() == other.key();
        if same {
            self.bits |= other.bits;
        }
        same
    }
}

impl Cells {
    /// The empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many cells there are.
    pub fn len(&self) -> usize {
        self.spans.iter().map(|span| span.bits.count_ones() as usize).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// Whether `cell` is one of them.
    pub fn contains(&self, cell: Cell) -> bool {
        self.among(Span::of(cell)) != 0
    }

    /// The cells, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.spans.iter().flat_map(|span| span.cells())
    }

    /// The bits of `span` that are in the set.
    pub(crate) fn among(&self, span: Span) -> u64 {
        self.place_of(span).map_or(0, |place| self.spans[place].bits & span.bits)
    }

    fn place_of(&self, wanted: Span) -> Option<usize> {
        self.spans.binary_search_by_key(&wanted.key(), |span| span.key()).ok()
    }

    pub(crate) fn without(&self, others: impl Iterator<Item = Span>) -> Self {
        let mut spans = self.spans.clone();
        for other in others {
            if let Some(place) = self.place_of(other) {
                spans[place].bits &= !other.bits;
            }
        }
        spans.retain(|span| span.bits != 0);
        Self { spans }
    }

    /// Adds to `found` the cells that are in just one of the two sets.
    pub(crate) fn list_differences(&self, other: &Self, found: &mut Vec<Span>) {
        let (mut ours, mut theirs) = (&self.spans[..], &other.spans[..]);
        while let ([our, our_rest @ ..], [their, their_rest @ ..]) = (ours, theirs) {
            if our.key() == their.key() {
                if our.bits != their.bits {
                    found.push(Span { bits: our.bits ^ their.bits, ..*our });
                }
                (ours, theirs) = (our_rest, their_rest);
            } else if our.key() < their.key() {
                found.push(*our);
                ours = our_rest;
            } else {
                found.push(*their);
                theirs = their_rest;
            }
        }
        found.extend(ours.iter().chain(theirs));
    }

    pub(crate) fn spans(&self) -> &[Span] {
        &self.spans
    }

    pub(crate) fn from_spans(mut spans: Vec<Span>) -> Self {
        spans.retain(|span| span.bits != 0);
        sort::unstable_by_key(&mut spans, |span| span.key());
        spans.dedup_by(|next, kept| kept.absorb(next));
        Self { spans }
    }

    /// The one cell, if there is exactly one.
    pub(crate) fn only(&self) -> Option<Cell> {
        match self.spans[..] {
            [span] if span.bits.is_power_of_two() => Some(span.last()),
            _ => None,
        }
    }

    /// The smallest rectangle around the cells.
    pub(crate) fn bounds(&self) -> Option<Rectangle> {
        let left = self.spans.iter().map(|span| span.first_of(span.bits).1).min()?;
        let right = self.spans.iter().map(|span| span.last().1).max()?;
        Some(((self.spans.first()?.row, left), (self.spans.last()?.row, right)))
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut spans: Vec<Span> = Vec::new();
        for span in cells.into_iter().map(Span::of) {
            if !spans.last_mut().is_some_and(|last| last.absorb(&span)) {
                spans.push(span);
            }
        }
        Self::from_spans(spans)
    }
}

impl From<Cell> for Cells {
    fn from(cell: Cell) -> Self {
        Self { spans: vec![Span::of(cell)] }
    }
}

impl<const N: usize> From<[Cell; N]> for Cells {
    fn from(cells: [Cell; N]) -> Self {
        cells.into_iter().collect()
    }
}

impl From<&[Cell]> for Cells {
    fn from(cells: &[Cell]) -> Self {
        cells.iter().copied().collect()
    }
}

impl From<Vec<Cell>> for Cells {
    fn from(cells: Vec<Cell>) -> Self {
        cells.into_iter().collect()
    }
}
