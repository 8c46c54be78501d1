//! Random closures and hazards that pass. Their times are short, as the naive solver goes tick by tick.

use super::Maker;
use crate::case::Cell;

const NEVER: f64 = f64::INFINITY;

impl Maker {
    /// In whole steps or in tenths, which tie with sums of costs. Some are empty, past, or without a beginning or an end.
    fn spell(&mut self, tenths: i32) -> (f64, f64) {
        let from = self.pick(&[0, 0, 1, 1, 2, 3, 4, 7, -1, -5]) * tenths + self.pick(&[0, 0, 0, 0, 5]);
        let length = self.pick(&[0, 1, 1, 2, 2, 3, 3, 5, 9]) * tenths + self.pick(&[0, 0, 0, 0, 3]);
        let (from, until) = (f64::from(from) / 10.0, f64::from(from + length) / 10.0);
        match self.random.u8(..30) {
            0 => (from, NEVER),
            1 => (-NEVER, until),
            2 => self.pick(&[(-NEVER, NEVER), (NEVER, NEVER), (-NEVER, -NEVER)]),
            _ => (from, until),
        }
    }

    /// Closures within `reach` of a start or a goal. Some overlap, and some close a whole row or column together.
    pub fn closures_within(mut self, reach: usize) -> Self {
        let (tenths, start) = (self.pick(&[10, 10, 10, 1]), self.case.starts[0]);
        let goal = self.case.goals.first().copied().unwrap_or(start);
        for _ in 0..self.pick(&[1, 2, 4, 8, 14]) {
            let (from, until) = self.spell(tenths);
            let last = self.case.schedule.closures.last().map_or(goal, |closure| closure.0);
            let places = [self.near(start, reach), self.near(start, 1), self.near(goal, reach), goal, last];
            let (row, col) = self.pick(&places);
            let around = |middle: usize| middle.saturating_sub(reach)..=middle + reach;
            let mut cells: Vec<Cell> = match self.random.u8(..8) {
                0 => around(col).map(|col| (row, col)).collect(),
                1 => around(row).map(|row| (row, col)).collect(),
                _ => vec![(row, col)],
            };
            // A start that is closed at once makes a dull case.
            let spares_start = from <= 0.0 && self.random.u8(..8) > 0;
            cells.retain(|&cell| self.case.is_indoors(cell) && !(spares_start && cell == start));
            self.case.schedule.closures.extend(cells.into_iter().map(|cell| (cell, from, until)));
        }
        let periods = if self.case.cost_clock { [0.7, 2.5, 4.0, 6.3] } else { [2.0, 3.0, 5.0, 8.0] };
        self.case.schedule.period = (self.random.u8(..3) == 0).then(|| self.pick(&periods));
        self
    }

    pub fn hazard_passes(mut self) -> Self {
        let durations = [0.0, 0.3, 1.0, 1.0, 2.5, 6.0, NEVER];
        match self.random.u8(..3) {
            0 => self.case.schedule.durations = Some(self.layer(&[&durations[..], &[f64::NAN]].concat())),
            _ => self.case.schedule.duration = Some(self.pick(&durations)),
        }
        self
    }

    /// Closures, a hazard that passes or both, under either clock.
    pub fn waiting(mut self) -> Self {
        self.case.cost_clock = self.random.bool();
        let has_hazard = !self.case.fires.is_empty() || self.case.layer.is_some();
        if !has_hazard {
            self.case.margin = self.pick(&[0.0, 0.0, 0.0, 0.1, 1.0]);
        }
        match self.random.u8(..3) {
            0 if has_hazard => self.hazard_passes(),
            1 if has_hazard => self.hazard_passes().closures_within(4),
            _ => self.closures_within(4),
        }
    }

    /// Yards in a row, with a few gates between each and the next that are shut for up to 40 times `unit`.
    pub fn yards(seed: u64, unit: f64) -> Self {
        let mut maker = Self::new(seed, 1);
        let (rows, yards, share) =
            (maker.random.usize(3..10), maker.random.usize(2..5), maker.pick(&[0, 0, 15]));
        maker = maker.across_walls((rows, 4 * yards - 1), share);
        for col in (1..yards).map(|yard| 4 * yard - 1) {
            maker.case.kinds.iter_mut().for_each(|row| row[col] = b'#');
            for _ in 0..maker.pick(&[1, 1, 2, 3]) {
                let row = maker.random.usize(..rows);
                maker.case.kinds[row][col - 1..=col + 1].fill(b'.');
                for _ in 0..maker.pick(&[0, 1, 1, 1, 2]) {
                    let (from, length) = (maker.pick(&[0, 0, 0, 6, 14]), maker.random.u32(1..27));
                    let closure = ((row, col), f64::from(from) * unit, f64::from(from + length) * unit);
                    maker.case.schedule.closures.push(closure);
                }
            }
        }
        (maker.case.starts, maker.case.goals) =
            (vec![maker.near((rows / 2, 0), 2)], vec![(rows / 2, 4 * yards - 2)]);
        let (row, col) = maker.case.starts[0];
        maker.case.kinds[row][col] = b'.';
        maker
    }

    /// Guards who pace to and fro, all in one period. Each closes its cell for two steps, so nobody slips past.
    pub fn patrols(mut self) -> Self {
        let beat = self.pick(&[2, 3, 5]);
        for _ in 0..self.pick(&[2, 5, 12]) {
            let ((row, col), is_across, phase) =
                (self.cell(), self.random.bool(), self.random.usize(..2 * beat));
            for step in 0..2 * beat {
                let (out, time) = (step.min(2 * beat - step), (step + phase) as f64);
                let cell = if is_across { (row, col + out) } else { (row + out, col) };
                self.case.schedule.closures.extend(self.case.is_indoors(cell).then_some((
                    cell,
                    time,
                    time + 2.0,
                )));
            }
        }
        self.case.schedule.period = Some(2.0 * beat as f64);
        self
    }
}
