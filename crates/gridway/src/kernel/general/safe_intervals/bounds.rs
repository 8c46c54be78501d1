//! Lower bounds on the totals of any route through a label, which steer the search as in A*.

use crate::answer::field::Field;
use crate::model::beeline::Beeline;
use crate::model::prices::Prices;
use crate::model::problem::Problem;
use crate::query::rules::Minimize;

/// The cost, the steps and the breaches, each at the place of its [`Minimize`].
pub(super) type Totals = [f64; 3];

pub(crate) struct Bounds {
    beeline: Beeline,
    prices: Prices,
    has_links: bool,
    /// By total, what is left to the goals if nothing is ever unsafe. The beeline stands in for one that is missing.
    pub fields: [Option<Field>; 3],
    /// No whole route has less.
    pub floor: Totals,
}

impl Bounds {
    /// As if the map were empty.
    pub fn new(problem: &Problem) -> Self {
        Self {
            beeline: Beeline::new(problem),
            prices: Prices::new(problem, Minimize::Cost),
            has_links: !problem.links.is_empty(),
            fields: [None, None, None],
            floor: [0.0; 3],
        }
    }

    /// What is left from a cell, at least.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn left(&self, slot: usize, problem: &Problem) -> Totals {
        let (cell, [costs, steps, breaches]) = (problem.shape().cell(slot), &self.fields);
        let steps = match steps {
            Some(field) => field.on_map(slot),
            None => self.beeline.steps_from((cell, cell)) as f64,
        };
        let cost = match costs {
            Some(field) => field.on_map(slot),
            None if steps == f64::INFINITY => steps,
            None if self.has_links => steps * self.prices.cheapest(),
            None => self
                .prices
                .least_across(self.beeline.gap_from((cell, cell)))
                .max(steps * self.prices.cheapest()),
        };
        [cost, steps, breaches.as_ref().map_or(0.0, |field| field.on_map(slot))]
    }
}
