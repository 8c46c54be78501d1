//! One byte a cell for the kernels that price moves one by one, and the moves themselves.

use crate::error::Result;
use crate::memory::{Buffer, Workspace};
use crate::problem::Problem;
use crate::{Corners, bits};

pub(super) const FLOOR: u8 = 1;
/// Set only if the budget lets walls be entered.
pub(super) const WALL: u8 = 2;
pub(super) const START: u8 = 4;
pub(super) const GOAL: u8 = 8;

pub(crate) struct Terrain<'w> {
    pub(super) flags: Buffer<'w, u8>,
    pub(super) sides: [usize; 4],
    /// How many of the two cells beside a diagonal must be floor; `None` with 4 moves.
    pub(super) floors_beside: Option<u8>,
}

impl<'w> Terrain<'w> {
    pub fn new(problem: &Problem, workspace: &'w Workspace) -> Result<Self> {
        let (grid, shape) = (problem.grid, problem.shape());
        shape.check_slots()?;
        let mut flags = workspace.filled(shape.slots(), 0)?;
        let wall = if problem.budget > 0 { WALL } else { 0 };
        bits::add_planes(shape, &mut flags, [(&grid.floor, FLOOR), (&grid.wall, wall)]);
        problem.starts.iter().for_each(|cell| flags[shape.slot(cell)] |= START);
        problem.goal.cells(shape).for_each(|cell| flags[shape.slot(cell)] |= GOAL);
        let floors_beside = problem.diagonals().map(|corners| match corners {
            Corners::Never => 2,
            Corners::One => 1,
            Corners::Always => 0,
        });
        Ok(Self { flags, sides: shape.sides(), floors_beside })
    }

    #[inline(always)]
    pub fn is_passable(&self, slot: usize) -> bool {
        self.flags[slot] & (FLOOR | WALL) != 0
    }

    #[inline(always)]
    pub fn is_wall(&self, slot: usize) -> bool {
        self.flags[slot] & WALL != 0
    }

    /// The four diagonal neighbours of a slot, each with whether the corner rule allows the move.
    #[inline(always)]
    pub(super) fn diagonals(&self, slot: usize, floors_needed: u8) -> [(usize, bool); 4] {
        let floors = self.sides.map(|side| self.flags[slot.wrapping_add(side)] & FLOOR);
        [(0, 1), (1, 2), (2, 3), (3, 0)].map(|(a, b)| {
            (
                slot.wrapping_add(self.sides[a]).wrapping_add(self.sides[b]),
                floors[a] + floors[b] >= floors_needed,
            )
        })
    }

    /// The passable cells one move from `slot`, each with whether the move is diagonal. Moves are symmetric.
    #[inline(always)]
    pub fn neighbours(&self, slot: usize) -> impl Iterator<Item = (usize, bool)> {
        let mut found = [(0, false); 8];
        let mut count = 0;
        for next in self.sides.map(|side| slot.wrapping_add(side)) {
            found[count] = (next, false);
            count += usize::from(self.is_passable(next));
        }
        for (next, allowed) in self.floors_beside.into_iter().flat_map(|needed| self.diagonals(slot, needed))
        {
            found[count] = (next, true);
            count += usize::from(allowed & self.is_passable(next));
        }
        found.into_iter().take(count)
    }
}
