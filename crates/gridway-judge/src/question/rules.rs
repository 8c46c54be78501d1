//! The rules that a problem file gives.

use gridway::Keyword;

use super::places::{Places, corners};
use crate::error::{Result, Spot};
use crate::formula::{Facts, Formula, Name};
use crate::layout::Position;

/// A rule with a number for each cell.
#[derive(Clone, Copy)]
pub(crate) enum Sheet {
    Cost,
    Elevation,
    Arrival,
    Directions,
    FirePace,
    HazardDuration,
}

/// A rule that names cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Site {
    Zone,
    Wall,
    Floor,
    KeepOut,
    From,
    To,
    Fire,
    Avoid,
    Link,
    Stairs,
    Closed,
}

pub(crate) enum Rule {
    /// With its values: one, unless its form takes more.
    Keyword(&'static Keyword, Vec<Formula>),
    Sheet(Sheet, Formula),
    Site(Site, Places),
}

pub(crate) struct Setting {
    pub rule: Rule,
    pub spot: Spot,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// By a symbol or a rule.
    Given,
    /// The last cell.
    Corner,
    Edge,
    None,
}

pub(crate) struct Question {
    /// In the order in which they apply.
    pub settings: Vec<Setting>,
    pub base_cost: Option<Formula>,
    pub stairs_cost: Option<Formula>,
    /// Whether each cell has stairs to the one above it.
    pub has_stairs_everywhere: bool,
    /// Whether the start is the first cell, for want of another.
    pub starts_in_corner: bool,
    pub goal: Goal,
    /// Whether the problem promises that the ends are floor.
    pub has_open_ends: bool,
    pub spot: Spot,
}

impl Question {
    /// The value of the engine's rule with this name, if it is given.
    pub fn keyword(&self, name: &str) -> Option<&Formula> {
        self.settings.iter().find_map(|setting| match &setting.rule {
            Rule::Keyword(keyword, values) if keyword.name == name => values.first(),
            _ => None,
        })
    }

    /// Whether walls are there to be broken.
    pub fn may_breach(&self) -> bool {
        self.keyword("breaches").is_some()
            || self.keyword("minimize").is_some_and(|total| total.is_word("breaches"))
    }

    pub fn names(&self, name: Name) -> bool {
        let mut formulas: Vec<&Formula> = self.base_cost.iter().chain(&self.stairs_cost).collect();
        for setting in &self.settings {
            match &setting.rule {
                Rule::Keyword(_, values) => formulas.extend(values),
                Rule::Sheet(_, formula) | Rule::Site(_, Places::Where(formula)) => formulas.push(formula),
                Rule::Site(_, Places::Listed(arrays)) => {
                    formulas.extend(
                        arrays
                            .iter()
                            .flat_map(|array| array.positions.iter().flatten().chain(&array.numbers)),
                    );
                }
            }
        }
        formulas.iter().any(|formula| formula.names.contains(&name))
    }

    /// The starts and goals that are neither marked on the map nor found by a condition.
    pub fn listed_ends(&self, facts: &dyn Facts) -> Result<Vec<Position>> {
        let ([first, last], mut ends) = (corners(facts.shape()), Vec::new());
        if self.starts_in_corner {
            ends.push(first);
        }
        if self.goal == Goal::Corner {
            ends.push(last);
        }
        for setting in &self.settings {
            if let Rule::Site(Site::From | Site::To, places @ Places::Listed(_)) = &setting.rule {
                ends.extend(places.list(facts)?.iter().map(|place| place.positions[0]));
            }
        }
        Ok(ends)
    }
}

/// Refuses a cost here, where its place in the file is known. `name` is what the message calls it.
pub(super) fn checked_cost(name: &str, cost: f64, spot: &Spot) -> Result<f64> {
    if !(0.0..f64::INFINITY).contains(&cost) {
        return Err(spot.error(format!("{name} must be finite and 0 or more, not {cost}")));
    }
    Ok(cost)
}
