//! Routes from many starts to the same goals, which share one search backwards.
//!
//! That search gives bounds that are exact but for the hazard and the turns. A search for labels that they steer goes
//! almost straight to its goal, and it still obeys every rule and breaks every tie.

use std::slice;

use super::planner::Stop;
use super::questions::{self, ask};
use super::rows::{general, hazard};
use super::session::Session;
use crate::answer::field::Field;
use crate::answer::route::Route;
use crate::base::error::Result;
use crate::kernel::general::heuristic::{Extent, Heuristic};
use crate::kernel::general::label_setting::{self, Slots};
use crate::model::problem::{Direction, Problem};
use crate::model::space::Terrain;
use crate::query::place::{self, Place};

/// What the searches share. Each part is found apart from the other.
#[derive(Default)]
pub(crate) struct Guide {
    /// By breaches left, then by slot. There are none if no row could find them.
    pub bounds: Vec<Vec<f64>>,
    /// With a hazard. Walls have their times too.
    pub leave_by: Option<Field>,
}

impl Guide {
    pub fn of_bounds(problem: &Problem, session: &Session) -> Result<Self> {
        let problem = &problem.spreading(Direction::ToGoals).without_hazard();
        let terrain = Terrain::new(problem, &session.workspace)?;
        let bounds = ask(problem, session, |planner| {
            match planner.heuristic(problem, &terrain, Extent::Everywhere) {
                Err(Stop::Declined(_)) => Ok(Vec::new()),
                found => Ok(found?.into_layers()),
            }
        })?;
        Ok(Self { bounds, leave_by: None })
    }

    pub fn of_times(problem: &Problem, session: &Session) -> Result<Self> {
        Ok(Self { bounds: Vec::new(), leave_by: Some(questions::leave_by_everywhere(problem, session)?) })
    }

    pub fn bytes(&self) -> usize {
        let bounds: usize = self.bounds.iter().map(|layer| size_of_val(&layer[..])).sum();
        bounds + self.leave_by.as_ref().map_or(0, Field::bytes)
    }

    /// Gives `keep` the best route from each of the `starts`, which must be floor. There must be bounds: a row finds
    /// them only under the rules that labels obey.
    pub fn routes<'a>(
        &self,
        problem: &Problem,
        starts: impl Iterator<Item = &'a Place>,
        session: &Session,
        mut keep: impl FnMut(Option<Route>) -> Result<()>,
    ) -> Result<()> {
        let (workspace, heuristic) =
            (&session.workspace, Heuristic::shared(&self.bounds, self.leave_by.as_ref()));
        let search = |problem: &Problem| {
            let (terrain, mut slots) = (Terrain::new(problem, workspace)?, Slots::new(problem, workspace)?);
            for start in starts {
                let (cells, costs) = place::merged(slice::from_ref(start));
                let own = &Problem { starts: &cells, start_costs: &costs, ..*problem };
                let best = label_setting::best(own, &terrain, &heuristic, usize::MAX, &mut slots, workspace)?;
                keep(general::route_of(own, best)?)?;
            }
            Ok(())
        };
        ask(problem, session, |planner| hazard::race(problem, planner, search))
    }
}
