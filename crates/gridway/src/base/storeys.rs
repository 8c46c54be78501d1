//! Where the storeys of a building lie on its one grid: one below another from column 0, with blocked cells between.

use std::sync::Arc;

use super::cells::{Cell, Rectangle};
use super::shape::Shape;

/// None for an ordinary map.
#[derive(Clone, Default)]
pub(crate) struct Storeys(Option<Arc<[Rectangle]>>);

impl Storeys {
    pub fn new(areas: Vec<Rectangle>) -> Self {
        Self(Some(areas.into()))
    }

    /// From storey 0 up.
    #[inline(always)]
    pub fn areas(&self) -> &[Rectangle] {
        self.0.as_deref().unwrap_or_default()
    }

    #[inline(always)]
    pub fn are_any(&self) -> bool {
        self.0.is_some()
    }

    /// The last storey that begins in this row or before it.
    fn by_row(&self, row: usize) -> usize {
        self.areas().partition_point(|((top, _), _)| *top <= row).saturating_sub(1)
    }

    /// A cell's storey, and its position there.
    pub fn locate(&self, (row, col): Cell) -> Option<(usize, Cell)> {
        let storey = self.by_row(row);
        let &((top, _), (bottom, right)) = self.areas().get(storey)?;
        (row <= bottom && col <= right).then(|| (storey, (row - top, col)))
    }

    /// Whether no storey has cells of both rectangles.
    pub fn part(&self, one: Rectangle, other: Rectangle) -> bool {
        let is_below = |a: Rectangle, b: Rectangle| self.by_row(a.1.0) < self.by_row(b.0.0);
        is_below(one, other) || is_below(other, one)
    }

    /// The cell's storey, or else the whole map.
    pub fn around(&self, shape: Shape, cell: Cell) -> Rectangle {
        self.areas().get(self.by_row(cell.0)).copied().unwrap_or(shape.bounds())
    }

    /// The parts of a rectangle that lie on a storey, each with that storey. An ordinary map is one.
    pub fn split(&self, shape: Shape, rectangle: Rectangle) -> impl Iterator<Item = (Rectangle, Rectangle)> {
        let whole = (!self.are_any()).then(|| shape.bounds());
        let areas = self.areas().iter().copied().chain(whole);
        areas.filter_map(move |area| Some((overlap(rectangle, area)?, area)))
    }

    /// A cell as its user would write it.
    pub fn name(&self, cell: Cell) -> String {
        match self.locate(cell) {
            Some((storey, (row, col))) => format!("({storey}, {row}, {col})"),
            None => format!("{cell:?}"),
        }
    }
}

pub(crate) fn overlap(
    (first, last): Rectangle,
    ((top, left), (bottom, right)): Rectangle,
) -> Option<Rectangle> {
    let (first, last) = ((first.0.max(top), first.1.max(left)), (last.0.min(bottom), last.1.min(right)));
    (first.0 <= last.0 && first.1 <= last.1).then_some((first, last))
}
