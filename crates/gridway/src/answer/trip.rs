//! What becomes of one start among many.

use super::route::Route;

/// One start's answer from [`Searcher::each_start`](crate::Searcher::each_start).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trip {
    /// Its best safe route, if it has one.
    pub route: Option<Route>,
    /// The index among the query's [goals](crate::Query::goals_in_order) of the one that the route reaches. The edge
    /// is one goal.
    pub goal: Option<usize>,
    /// With a hazard that never leaves and no closures, the [leave-by time](crate::FieldKind::LeaveBy) of the cell where the route begins, or with no
    /// route the latest of the start's cells. Leaving so late may take another route than this one.
    pub leave_by: Option<f64>,
}
