//! Lower bounds on the way to the goals, as if the map were empty.

use super::problem::{Goal, Problem};
use crate::base::cells::{Cell, Rectangle, gap};
use crate::base::shape::Shape;
use crate::query::rules::Moves;

#[derive(Clone, Copy)]
pub(crate) struct Beeline {
    shape: Shape,
    /// The rectangle around the goals, or `None` for the edge.
    target: Option<Rectangle>,
    moves: Moves,
    /// No route that takes a link has fewer steps, from anywhere.
    by_link: usize,
}

impl Beeline {
    pub fn new(problem: &Problem) -> Self {
        let shape = problem.shape();
        let target = match problem.goal {
            // With no goals, nothing is left to go from anywhere.
            Goal::Cells(goals) | Goal::Exits(goals, _) => {
                Some(goals.bounds().unwrap_or(((0, 0), (shape.rows, shape.cols))))
            }
            Goal::Edge => None,
        };
        let on_foot = Self { shape, target, moves: problem.query.rules.moves, by_link: usize::MAX };
        let after_links =
            problem.links.by_origin.iter().map(|link| 1 + on_foot.steps_from((link.to, link.to)));
        Self { by_link: after_links.min().unwrap_or(usize::MAX), ..on_foot }
    }

    /// The rows and columns to cross from anywhere in a rectangle, without links. The way off the map counts as rows.
    #[inline(always)]
    pub fn gap_from(&self, from: Rectangle) -> (usize, usize) {
        let ((top, left), (bottom, right)) = from;
        match self.target {
            Some(target) => gap(from, target),
            None => ((top.min(left) + 1).min(self.shape.rows - bottom).min(self.shape.cols - right), 0),
        }
    }

    /// Whether a route could end on this cell.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn is_at_goals(&self, (row, col): Cell) -> bool {
        match self.target {
            Some(((top, left), (bottom, right))) => {
                (row.wrapping_sub(top) <= bottom - top) & (col.wrapping_sub(left) <= right - left)
            }
            None => self.gap_from(((row, col), (row, col))).0 == 1,
        }
    }

    #[inline(always)]
    pub fn steps_from(&self, from: Rectangle) -> usize {
        self.steps_across(self.gap_from(from)).min(self.by_link)
    }

    /// Without links.
    #[inline(always)]
    pub fn steps_across(&self, (rows, cols): (usize, usize)) -> usize {
        match self.moves {
            Moves::Four => rows + cols,
            Moves::Eight => rows.max(cols),
            Moves::Sixteen => rows.max(cols).div_ceil(2).max((rows + cols).div_ceil(3)),
        }
    }

    #[inline(always)]
    pub fn squared_distance_from(&self, cell: Cell) -> f32 {
        let (rows, cols) = self.gap_from((cell, cell));
        (rows as f32).powi(2) + (cols as f32).powi(2)
    }
}
