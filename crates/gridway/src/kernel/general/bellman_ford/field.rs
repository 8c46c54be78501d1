//! The least safe total of every cell, when the clock is the steps.

use super::rounds::{Label, Observer, Rounds};
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::model::problem::Problem;
use crate::model::space::{Space, Terrain};

struct Least<'w> {
    totals: Buffer<'w, f64>,
    within: f64,
}

impl Observer for Least<'_> {
    #[inline(always)]
    fn wants(&mut self, label: &Label, _: u32) -> bool {
        label.total.value() <= self.within
    }

    #[inline(always)]
    fn keep(&mut self, labels: &[Label], _: u32) -> Result<()> {
        for label in labels {
            let least = &mut self.totals[label.slot as usize];
            *least = least.min(label.total.value());
        }
        Ok(())
    }
}

/// By slot, within the problem's range.
pub(crate) fn field<'w>(
    problem: &Problem,
    terrain: &Terrain,
    workspace: &'w Workspace,
) -> Result<Buffer<'w, f64>> {
    let totals = workspace.filled(problem.shape().slots(), f64::INFINITY)?;
    let mut least = Least { totals, within: problem.within };
    Space::new(problem, terrain, problem.minimize).run(Rounds {
        problem,
        observer: &mut least,
        workspace,
    })?;
    Ok(least.totals)
}
