//! Random links, stairs and one-way cells.

use super::Maker;
use crate::case::Cell;
use crate::passages::Passage;

impl Maker {
    /// A cell at most `reach` rows and columns away.
    pub fn near(&mut self, (row, col): Cell, reach: usize) -> Cell {
        let storey = self.case.storey_at((row, col));
        let mut shifted = |middle: usize| (middle + self.random.usize(..=2 * reach)).saturating_sub(reach);
        (shifted(row).clamp(storey.top, storey.top + storey.rows - 1), shifted(col).min(storey.cols - 1))
    }

    /// Links at these costs. Some form chains or fans, lie beside each other, or go where a move on foot does, or nowhere.
    pub fn links_among(mut self, count: usize, costs: &[f64], anywhere: impl Fn(&mut Self) -> Cell) -> Self {
        for _ in 0..count {
            let (one, other) = (anywhere(&mut self), anywhere(&mut self));
            let last = self.case.passages.links.last().map_or((one, other), |link| (link.from, link.to));
            let (start, goal) = (self.case.starts[0], self.case.goals.first().copied().unwrap_or(other));
            let (by_start, by_goal) = (self.near(start, 1), self.near(goal, 1));
            let from = self.pick(&[one, one, one, by_start, last.0, last.1]);
            let beside = self.near(from, 2);
            let to = self.pick(&[other, other, other, by_goal, beside, last.1, from]);
            let (cost, is_stairs) = (self.pick(costs), self.random.bool());
            self.case.passages.links.push(Passage { from, to, cost, is_stairs });
        }
        self
    }

    pub fn links(mut self) -> Self {
        let palettes: [&[f64]; 4] = [&[1.0], &[0.0, 1.0, 3.0], &[0.1, 0.2, 0.3], &[0.0, 0.5, 2.5, 7.0]];
        let (count, costs) = (self.pick(&[1, 2, 3, 5, 9]), self.pick(&palettes));
        self.links_among(count, costs, Self::cell)
    }

    pub fn one_way(mut self) -> Self {
        let share = self.pick(&[4, 20, 60]);
        let mut ways = |_| if self.random.u8(..100) < share { self.random.u8(..15) } else { 15 };
        let layer = (0..self.case.rows()).map(|_| (0..self.case.cols()).map(&mut ways).collect()).collect();
        self.case.passages.directions = Some(layer);
        self
    }

    /// Links, one-way cells or both.
    pub fn passages(mut self) -> Self {
        match self.random.u8(..4) {
            0 => self.one_way(),
            1 => self.one_way().links(),
            _ => self.links(),
        }
    }
}
