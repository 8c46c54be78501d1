//! The rules of travel, their defaults and their bounds.

use super::terrain::{self, CellSize, Slope};
use crate::base::error::{Fault, Result, non_negative, positive};
use crate::base::heading::Heading;
use crate::base::sum::Tolerance;

/// In degrees: the slope that limits nothing.
pub(crate) const VERTICAL: f64 = 90.0;

/// The total that the best route has least of. Ties go to the other two: cost, then steps, then breaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Minimize {
    /// The sum of the moves' prices.
    #[default]
    Cost,
    /// The number of moves.
    Steps,
    /// The number of walls entered.
    Breaches,
}

impl Minimize {
    /// It, and then the totals that break its ties.
    pub(crate) fn with_ties(self) -> [Self; 3] {
        match self {
            Self::Cost => [Self::Cost, Self::Steps, Self::Breaches],
            Self::Steps => [Self::Steps, Self::Cost, Self::Breaches],
            Self::Breaches => [Self::Breaches, Self::Cost, Self::Steps],
        }
    }

    /// Whether a route with the first cost, steps and breaches is better than one with the second.
    pub(crate) fn prefers(self, ours: [f64; 3], theirs: [f64; 3], costs: Tolerance) -> bool {
        for total in self.with_ties() {
            let (ours, theirs) = (ours[total as usize], theirs[total as usize]);
            let is_less = |a: f64, b: f64| if total == Self::Cost { costs.is_less(a, b) } else { a < b };
            if is_less(ours, theirs) || is_less(theirs, ours) {
                return ours < theirs;
            }
        }
        false
    }
}

/// Which neighbours a move can reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// Up, down, left and right.
    #[default]
    Four,
    /// The diagonals too.
    Eight,
    /// The knight's moves too. The two cells that one crosses must be floor, and safe when it ends.
    Sixteen,
}

impl Moves {
    pub(crate) fn count(self) -> usize {
        match self {
            Self::Four => 4,
            Self::Eight => 8,
            Self::Sixteen => 16,
        }
    }
}

/// When a diagonal move may cut a corner. A wall does not become floor by being breached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Corners {
    /// Both cells beside the diagonal must be floor.
    #[default]
    Never,
    /// At least one must be.
    One,
    /// Neither need be.
    Always,
}

impl Corners {
    /// Of the two cells beside a diagonal.
    pub(crate) fn floors_needed(self) -> u8 {
        match self {
            Self::Never => 2,
            Self::One => 1,
            Self::Always => 0,
        }
    }
}

/// Which cost a move's length is multiplied by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pricing {
    /// That of the cell entered.
    #[default]
    Enter,
    /// The mean of the two cells', as GIS tools do.
    Average,
}

/// What the traveller's time is, when it is compared with the hazard's arrival.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Clock {
    /// The steps so far.
    #[default]
    Steps,
    /// The cost so far, for costs that are travel times.
    Cost,
}

/// The rules of a [`Query`](crate::Query), to be read back. Each is set by the query's method of the same name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// The budget, if one was set. [`Self::budget`] fills in the default.
    pub breaches: Option<usize>,
    /// What entering a wall adds to the price of a move.
    pub breach_cost: f64,
    /// The total to minimize.
    pub minimize: Minimize,
    /// Which neighbours a move can reach.
    pub moves: Moves,
    /// The length of a diagonal move, in straight moves.
    pub diagonal: f64,
    /// When a diagonal move may cut a corner.
    pub corners: Corners,
    /// Which cost a move's length is multiplied by.
    pub pricing: Pricing,
    /// What lengths are measured by.
    pub cell_size: CellSize,
    /// How long before the hazard each cell must be reached.
    pub margin: f64,
    /// Whether the hazard is kept out of the goals.
    pub shelter: bool,
    /// What the traveller's time is.
    pub clock: Clock,
    /// The total at which a field stops.
    pub within: Option<f64>,
    /// The side of the traveller's square, in cells.
    pub body: usize,
    /// How far the traveller keeps from obstacles.
    pub clearance: f64,
    /// The radius within which an obstacle makes floor dearer, and what it adds at no distance.
    pub inflate: (f64, f64),
    /// What a turn of 90 degrees adds.
    pub turn_cost: f64,
    /// The heading before the first move.
    pub facing: Option<Heading>,
    /// Whether a route that can reach no goal goes as near to one as it can.
    pub nearest: bool,
    /// How far a start or a goal may be moved onto floor within limits.
    pub snap: f64,
    /// Whether routes come with waypoints.
    pub waypoints: bool,
    /// What the elevation does to a price.
    pub slope: Slope,
    /// The coefficients of [`Slope::Langmuir`].
    pub langmuir: [f64; 5],
    /// The most that one move may rise.
    pub max_climb: f64,
    /// The most that one move may fall.
    pub max_drop: f64,
    /// The steepest move, up or down, in degrees.
    pub max_slope: f64,
    /// The time at which the traveller leaves.
    pub depart: f64,
    /// After how long the closures repeat.
    pub period: Option<f64>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            breaches: None,
            breach_cost: 0.0,
            minimize: Minimize::default(),
            moves: Moves::default(),
            diagonal: std::f64::consts::SQRT_2,
            corners: Corners::default(),
            pricing: Pricing::default(),
            cell_size: CellSize::Sides(1.0, 1.0),
            margin: 0.0,
            shelter: false,
            clock: Clock::default(),
            within: None,
            body: 1,
            clearance: 0.0,
            inflate: (0.0, 0.0),
            turn_cost: 0.0,
            facing: None,
            nearest: false,
            snap: 0.0,
            waypoints: false,
            slope: Slope::default(),
            langmuir: terrain::LANGMUIR,
            max_climb: f64::INFINITY,
            max_drop: f64::INFINITY,
            max_slope: VERTICAL,
            depart: 0.0,
            period: None,
        }
    }
}

impl Rules {
    /// How many walls may be entered. `usize::MAX` means any number.
    pub fn budget(&self) -> usize {
        self.breaches.unwrap_or(if self.minimize == Minimize::Breaches { usize::MAX } else { 0 })
    }

    /// Whether a move may be too steep.
    pub(crate) fn limits_slopes(&self) -> bool {
        self.max_climb != f64::INFINITY
            || self.max_drop != f64::INFINITY
            || self.max_slope != VERTICAL
            || matches!(self.slope, Slope::Table(_))
    }

    /// Checks what can be checked without a map.
    pub(crate) fn check(&self) -> Result<()> {
        non_negative("the breach cost", self.breach_cost)?;
        non_negative("the margin", self.margin)?;
        if let Some(within) = self.within
            && within != f64::INFINITY
        {
            non_negative("within", within)?;
        }
        self.cell_size.check()?;
        self.slope.check()?;
        terrain::check_langmuir(self.langmuir)?;
        for (name, limit) in [("the greatest climb", self.max_climb), ("the greatest drop", self.max_drop)] {
            if limit != f64::INFINITY {
                non_negative(name, limit)?;
            }
        }
        if !(0.0..=VERTICAL).contains(&self.max_slope) {
            let slope = self.max_slope;
            return Err(Fault::invalid(format!(
                "the greatest slope must be from 0 to 90 degrees, not {slope}"
            )));
        }
        if !self.depart.is_finite() {
            return Err(Fault::invalid(format!("the departure must be a finite time, not {}", self.depart)));
        }
        if let Some(period) = self.period {
            positive("the period", period)?;
            if self.clock == Clock::Steps && period.fract() != 0.0 {
                return Err(Fault::invalid(format!(
                    "under the clock of steps the period must be whole, not {period}; round it, or let the cost be \
                     the clock"
                )));
            }
        }
        non_negative("the clearance", self.clearance)?;
        non_negative("the radius of inflate", self.inflate.0)?;
        non_negative("the cost of inflate", self.inflate.1)?;
        non_negative("the turn cost", self.turn_cost)?;
        non_negative("the distance to snap", self.snap)?;
        if self.body == 0 {
            return Err(Fault::invalid("the body must be 1 cell wide or more, not 0"));
        }
        if !(1.0..=2.0).contains(&self.diagonal) {
            return Err(Fault::invalid(format!("the diagonal must be from 1 to 2, not {}", self.diagonal)));
        }
        Ok(())
    }
}
