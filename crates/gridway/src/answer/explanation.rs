//! Why there is no route.

use std::fmt;

use crate::base::cause::Cause;
use crate::base::cells::Cell;

/// What stands between the starts and the goals. It displays as a sentence.
///
/// ```
/// use gridway::{Map, Query, Searcher};
///
/// let grid = Map::from_rows([".#."])?.grid;
/// let why = Searcher::new().explain(&grid, &Query::between((0, 0), (0, 2)))?;
/// assert_eq!(why.to_string(), "walls close every way; 1 breach would get through");
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Explanation {
    /// Whether there is a route within the budget once the hazard and the closures are taken away.
    pub without_hazard: bool,
    /// The least budget that gives a safe route, if any does.
    pub breaches_needed: Option<usize>,
    /// What is in the way, unless there is a route. A limit is named if there would be a way without it.
    pub cause: Option<Cause>,
    /// Whether the cause lies on the goal itself, and not on the way there. With several goals, none can be entered,
    /// and it is the first one's.
    pub at_goal: bool,
    /// For the doors: the first start and the first goal that were snapped, as given and as moved.
    #[doc(hidden)]
    pub snapped: [Option<(Cell, Cell)>; 2],
    pub(crate) is_no_start_safe: bool,
    /// Whether the query has `snap` already, and whether `nearest` would give it a route.
    pub(crate) snaps: bool,
    pub(crate) can_come_near: bool,
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason("hazard"))
    }
}

impl Explanation {
    /// For the doors: the cause in words. `hazard` is what to call that.
    #[doc(hidden)]
    pub fn reason(&self, hazard: &str) -> String {
        let cause = match self.cause {
            None => return "there is a route".into(),
            Some(Cause::Blocked) if self.at_goal => return "the goal is itself blocked".into(),
            Some(cause) if self.at_goal => format!("the goal {}", cause.of_cell()),
            Some(Cause::Walls) => "walls close every way".into(),
            Some(Cause::Blocked) => "walls or blocked cells close every way".into(),
            Some(Cause::KeepOut) => "the keep-out mask closes every way".into(),
            Some(Cause::Avoid) => "the cells to avoid close every way".into(),
            Some(Cause::Clearance) => "every gap is too narrow for this clearance".into(),
            Some(Cause::Body) => "every gap is too narrow for this body".into(),
            Some(Cause::Slope) => "every way is too steep".into(),
            Some(Cause::Directions) => "one-way cells close every way".into(),
            Some(Cause::Closed) if self.is_no_start_safe => {
                return "no start is open at the departure".into();
            }
            Some(Cause::Closed) => {
                return "the closures cut off every way, however the traveller waits".into();
            }
            Some(Cause::Hazard) if self.is_no_start_safe => {
                return format!("the {hazard} cuts off every way, as no start is safe");
            }
            Some(Cause::Hazard) => format!("the {hazard} cuts off every way"),
            Some(Cause::Margin) => format!("the margin, not the {hazard}, closes every way"),
        };
        match (self.breaches_needed, self.cause) {
            (Some(1), _) => format!("{cause}; 1 breach would get through"),
            (Some(needed), _) => format!("{cause}; {needed} breaches would get through"),
            (None, Some(Cause::Walls | Cause::Blocked | Cause::Hazard)) if !self.at_goal => {
                format!("{cause}, and no number of breaches would get through safely")
            }
            (None, _) => cause,
        }
    }

    /// For the doors: the rules that would help. `spell` writes a rule's name as their users do, and `sign` comes before
    /// its value.
    #[doc(hidden)]
    pub fn remedies(&self, spell: impl Fn(&str) -> String, sign: char) -> Vec<String> {
        let mut remedies = Vec::new();
        match self.cause {
            None => return remedies,
            Some(Cause::KeepOut) => remedies.push(format!("another {}", spell("keep_out"))),
            Some(Cause::Avoid) => remedies.push(format!("fewer cells in {}", spell("avoid"))),
            Some(cause @ (Cause::Clearance | Cause::Body | Cause::Margin)) => {
                remedies.push(format!("a smaller {}", spell(cause.name())));
            }
            Some(Cause::Slope) => remedies.push(format!(
                "a larger {}, {} or {}, or a wider table of slopes",
                spell("max_slope"),
                spell("max_climb"),
                spell("max_drop")
            )),
            Some(Cause::Directions) => remedies.push(format!("other {}", spell("directions"))),
            Some(Cause::Closed) if self.is_no_start_safe => {
                remedies.push(format!("another {}", spell("depart")))
            }
            Some(Cause::Closed) => remedies.push(format!("fewer or shorter closures in {}", spell("closed"))),
            Some(Cause::Walls | Cause::Blocked | Cause::Hazard) => {}
        }
        if let Some(needed) = self.breaches_needed {
            remedies.push(format!("{}{sign}{needed}", spell("breaches")));
        }
        // Snapping ignores the cells to avoid.
        if self.at_goal && self.cause != Some(Cause::Avoid) {
            remedies.push(format!(
                "{}{} to move the goal",
                if self.snaps { "a larger " } else { "" },
                spell("snap")
            ));
        }
        if self.can_come_near {
            remedies.push(format!("{} to get as close as possible", spell("nearest")));
        }
        remedies
    }
}
