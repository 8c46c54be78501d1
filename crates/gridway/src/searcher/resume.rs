//! The door for those who cut a raster into parts, and pass values between them.

use super::queries::Searcher;
use crate::answer::field::{Field, FieldKind};
use crate::base::error::{Error, Fault};
use crate::grid::map::Grid;
use crate::model::problem::Direction;
use crate::model::validate;
use crate::plan::resume;
use crate::query::builder::Query;
use crate::query::part::Part;

impl Searcher {
    /// For `gridway.dask`: a field on one part of a raster, from the query's own ends, if it has any here, and from the
    /// offers. The result is to be passed on, and so walls keep their values and an arrival layer is not in the times of
    /// arrival. With leave-by times comes each cell's [`elapsed`](crate::Offer::elapsed), if this search raised it.
    #[doc(hidden)]
    pub fn resume(
        &mut self,
        grid: &Grid,
        query: &Query,
        kind: FieldKind,
        part: &Part,
    ) -> Result<(Field, Option<Field>), Error> {
        self.ask(grid, query, |problem, _, session| {
            validate::part(problem, kind, part)?;
            Ok(match kind {
                FieldKind::FromStart => (resume::field(problem, Direction::FromStarts, part, session)?, None),
                FieldKind::ToGoal => (resume::field(problem, Direction::ToGoals, part, session)?, None),
                FieldKind::Arrival => (resume::arrival(problem, part, session)?, None),
                FieldKind::LeaveBy => {
                    let (times, elapsed) = resume::leave_by(problem, part, session)?;
                    (times, Some(elapsed))
                }
                FieldKind::Through | FieldKind::Clearance => {
                    return Err(Fault::invalid(
                        "only from-start, to-goal, arrival and leave-by fields cross chunks",
                    ));
                }
            })
        })
    }
}
