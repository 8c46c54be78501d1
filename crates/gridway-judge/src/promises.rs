//! Keeps made and edited cases within what the problem promises.

use gridway::{Searcher, Symbol};

use crate::error::{Error, Result};
use crate::formula::{Facts, Formula, Name, Scope};
use crate::layout::{AXES, Draft, Layout, Role, Shape, edge_cells};
use crate::problem::Problem;

/// No larger map is generated, whatever the problem allows.
const MOST_CELLS: usize = 1 << 24;

/// `None` if the case breaks a promise. Any other error is a fault of the problem file.
pub(crate) fn if_kept<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is_broken_promise() => Ok(None),
        result => result.map(Some),
    }
}

fn broken(formula: &Formula, cause: &str) -> Error {
    formula.spot.error(cause).into_broken_promise()
}

impl Layout {
    /// Checks the promises that depend on nothing but the sides.
    pub(crate) fn check_shape(&self, shape: Shape) -> Result<()> {
        let fail = |cause: String| Err(Error::new(cause).into_broken_promise());
        for (axis, side) in shape.into_iter().enumerate() {
            let range = self.side_range(axis)?;
            if !range.contains(&side) {
                return fail(format!("the {} must be from {} to {}", AXES[axis], range.start(), range.end()));
            }
        }
        let (mut draft, cells) = (self.blank(), shape.into_iter().fold(1, usize::saturating_mul));
        if !self.reshape(&mut draft, shape) {
            return fail("this problem's maps are square".into());
        }
        if cells > MOST_CELLS {
            return fail(format!("a generated map has at most {MOST_CELLS} cells"));
        }
        let needed = self.symbols.entries.iter().map(|entry| entry.count.start()).sum::<usize>().max(1);
        let [rows, cols] = [shape[1], shape[2]].map(|side| side.saturating_sub(self.border_lines()));
        if shape[0] * rows * cols < needed {
            let place = if self.border.is_some() { " inside the border" } else { "" };
            return fail(format!(
                "this problem's maps need {needed} cells{place}, for the symbols that must be on them"
            ));
        }
        let is_side = |name: &Name| matches!(name, &Name::Variable(index) if matches!(self.variables[index].role, Role::Side(_)));
        for requirement in
            self.requirements.iter().filter(|requirement| requirement.names.iter().all(is_side))
        {
            if !requirement.bind(&self.filled(&draft))?.holds(0)? {
                return Err(broken(requirement, "the size does not meet this requirement"));
            }
        }
        Ok(())
    }

    /// Moves each number into its range. Returns false if it had to drop lines instead, which may change other ranges.
    fn clamp_numbers(&self, draft: &mut Draft) -> Result<bool> {
        for (index, variable) in self.variables.iter().enumerate() {
            let mut is_possible = vec![true; draft.values[index].len()];
            for (line, is_possible) in is_possible.iter_mut().enumerate() {
                let range = self.range(index, draft, line)?;
                let value = &mut draft.values[index][line];
                match (variable.role, variable.scope) {
                    _ if range.contains(value) => {}
                    (_, Scope::Lines(_)) if range.is_empty() => *is_possible = false,
                    (Role::Count, _) if *value > *range.end() && *range.end() >= 0 => {
                        self.retain_lines(draft, index, |line| (line as i64) < *range.end());
                    }
                    (role, _) if role == Role::Count || range.is_empty() => {
                        return Err(broken(
                            &variable.range[0],
                            &format!("{} cannot keep to this range", variable.name),
                        ));
                    }
                    _ => *value = (*value).clamp(*range.start(), *range.end()),
                }
            }
            if let (Scope::Lines(count), true) = (variable.scope, is_possible.contains(&false)) {
                self.retain_lines(draft, count, |line| is_possible[line]);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Returns false if it had to drop lines that did not meet a requirement.
    fn meet_requirements(&self, draft: &mut Draft) -> Result<bool> {
        for requirement in &self.requirements {
            let truths = requirement.numbers(&self.filled(draft), requirement.scope)?;
            if !truths.contains(&0.0) {
                continue;
            }
            let Scope::Lines(count) = requirement.scope else {
                return Err(broken(requirement, "this requirement does not hold"));
            };
            self.retain_lines(draft, count, |line| truths[line] != 0.0);
            return Ok(false);
        }
        Ok(true)
    }

    fn draw_border(&self, draft: &mut Draft) {
        if let Some(border) = self.border {
            edge_cells(self.shape(draft)).for_each(|index| draft.cells[index] = border);
        }
    }

    fn check_symbols(&self, draft: &Draft) -> Result<()> {
        if let Some(border) = self.border
            && edge_cells(self.shape(draft)).any(|index| draft.cells[index] != border)
        {
            return Err(self.spot.error("a start or a goal lies on the border").into_broken_promise());
        }
        for entry in self.symbols.entries.iter().filter(|entry| entry.count != (0..=usize::MAX)) {
            if !entry.count.contains(&memchr::memchr_iter(entry.code, &draft.cells).count()) {
                let cause = format!("the map has too many or too few of '{}'", entry.text);
                return Err(self.spot.error(cause).into_broken_promise());
            }
        }
        Ok(())
    }
}

impl Problem {
    /// Makes a draft keep the promises that need no search, or else says which one it breaks.
    pub(crate) fn mend(&self, draft: &mut Draft) -> Result<()> {
        self.layout.check_shape(self.layout.shape(draft))?;
        // Each round but the last drops lines.
        loop {
            if self.layout.clamp_numbers(draft)? {
                self.layout.draw_border(draft);
                self.open_ends(draft)?;
                if self.layout.meet_requirements(draft)? {
                    return self.layout.check_symbols(draft);
                }
            }
        }
    }

    fn open_ends(&self, draft: &mut Draft) -> Result<()> {
        let (symbols, facts) = (&self.layout.symbols, self.layout.filled(draft));
        let Some(plain) = symbols.plain().filter(|_| self.question.has_open_ends) else { return Ok(()) };
        let ([_, rows, cols], ends) = (facts.shape(), self.question.listed_ends(&facts)?);
        for [storey, row, col] in ends {
            let cell = &mut draft.cells[(storey * rows + row) * cols + col];
            if !matches!(symbols.entry(*cell).meaning, Symbol::Cost(_) | Symbol::Start | Symbol::Goal) {
                *cell = plain;
            }
        }
        Ok(())
    }

    /// Checks the promises that only the engine can: that a start is within limits, and that a route exists where
    /// the problem does not say what to print without one.
    pub(crate) fn check_answerable(&self, draft: &Draft) -> Result<()> {
        let Some(output) = &self.output else { return Ok(()) };
        let case = self.case(draft.clone())?;
        output.of(&case, &case.query, 1, &mut Searcher::new()).map(drop)
    }
}
