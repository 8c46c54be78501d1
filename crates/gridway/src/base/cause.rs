//! What can stand in a traveller's way.

/// What keeps the traveller from a cell, or from the goals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// Walls, which more breaches would pass.
    Walls,
    /// Blocked cells.
    Blocked,
    /// Cells that are [kept out](crate::Grid::keep_out).
    KeepOut,
    /// The cells to [avoid](crate::Query::avoid).
    Avoid,
    /// The [clearance](crate::Query::clearance).
    Clearance,
    /// The size of the [body](crate::Query::body).
    Body,
    /// Slopes that are steeper than a [limit](crate::Query::max_slope) or a table of slopes allows.
    Slope,
    /// One-way cells: there is a way without the [directions](crate::Query::directions).
    Directions,
    /// The hazard.
    Hazard,
    /// The [closures](crate::Query::closed), without which there is a safe route.
    Closed,
    /// The [margin](crate::Query::margin), without which there is a safe route.
    Margin,
}

impl Cause {
    /// As the command's JSON and Python give it.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Walls => "walls",
            Self::Blocked => "blocked",
            Self::KeepOut => "keep_out",
            Self::Avoid => "avoid",
            Self::Clearance => "clearance",
            Self::Body => "body",
            Self::Slope => "slope",
            Self::Directions => "directions",
            Self::Hazard => "hazard",
            Self::Closed => "closed",
            Self::Margin => "margin",
        }
    }

    /// What is wrong with a cell that has this cause.
    pub(crate) fn of_cell(self) -> &'static str {
        match self {
            Self::Walls => "is a wall",
            Self::Blocked => "is blocked",
            Self::KeepOut => "is in the keep-out mask",
            Self::Avoid => "is within the clearance of a cell to avoid",
            Self::Clearance => "is within the clearance of an obstacle",
            Self::Body => "has no room for the body",
            Self::Slope => "is too steep",
            Self::Directions => "is one-way",
            Self::Hazard | Self::Closed | Self::Margin => "is not safe",
        }
    }
}
