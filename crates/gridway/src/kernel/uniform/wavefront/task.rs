//! What a wavefront is asked, and how an epoch of it ends.

use super::race::Race;
use crate::base::cells::{Cell, Cells, NOWHERE, Rectangle, gap};
use crate::base::shape::Shape;
use crate::model::problem::{Goal, Problem};
use crate::query::links::Link;

#[derive(Clone, Copy)]
pub(crate) struct Wavefront<'a> {
    pub shape: Shape,
    /// The plane of the cells that can be entered.
    pub floor: &'a [u64],
    pub starts: &'a Cells,
    pub goal: Goal<'a>,
    /// Sources of a fire that moves in lockstep.
    pub fires: &'a Cells,
    /// Floor that is not to be entered.
    pub closed: &'a Cells,
    /// More moves of one step each, by the cell that they leave. A wave that has any has no fires and no horizon.
    pub links: &'a [Link],
    /// The starts must be safe, and there must be no fires.
    pub race: Option<Race<'a>>,
    /// Only routes of at most so many steps are wanted, which lets most of the front be dropped.
    pub horizon: Option<usize>,
    /// The search ends some time after so many steps.
    pub most_steps: u32,
}

/// A lower bound on the steps from anywhere in a rectangle, which may overhang the map, to the rectangle around
/// the goals, or else to the border.
pub(super) fn least_steps(shape: Shape, from: Rectangle, target: Option<Rectangle>) -> usize {
    let ((top, left), (bottom, right)) = from;
    match target.map(|target| gap(from, target)) {
        Some((rows, cols)) => rows + cols,
        None => top
            .min(left)
            .min((shape.rows - 1).saturating_sub(bottom))
            .min((shape.cols - 1).saturating_sub(right)),
    }
}

/// How an epoch ended.
pub(super) enum Ending {
    Arrived(Cell),
    Died,
    Moving,
}

impl<'a> Wavefront<'a> {
    pub fn new(shape: Shape, floor: &'a [u64], starts: &'a Cells) -> Self {
        Self {
            shape,
            floor,
            starts,
            goal: Goal::Cells(&NOWHERE),
            fires: &NOWHERE,
            closed: &NOWHERE,
            links: &[],
            race: None,
            horizon: None,
            most_steps: u32::MAX,
        }
    }

    /// From a problem's starts to its goal, as if it had no hazard.
    pub fn without_fire(problem: &Problem<'a>) -> Self {
        Self {
            goal: problem.goal,
            links: &problem.links.by_origin,
            ..Self::new(problem.shape(), &problem.grid.floor, problem.starts)
        }
    }

    /// A lower bound on the steps to a goal.
    pub fn least_steps(self) -> usize {
        match self.goal {
            Goal::Cells(goals) if goals.is_empty() => usize::MAX,
            _ if !self.links.is_empty() => 0,
            goal => self.starts.bounds().map_or(0, |starts| least_steps(self.shape, starts, goal.bounds())),
        }
    }
}

impl Ending {
    pub fn unless_past(self, steps: u32, most_steps: u32) -> Self {
        if steps > most_steps { Self::Died } else { self }
    }

    pub fn result(self, steps: u32) -> Option<(Cell, usize)> {
        match self {
            Self::Arrived(cell) => Some((cell, steps as usize)),
            Self::Died | Self::Moving => None,
        }
    }
}
