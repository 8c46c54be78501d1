//! The ways in which a problem departs from the plainest one: from one cell to another by 4 moves, over floor of
//! one cost, with no budget and no hazard.
//!
//! A kernel lists the features that it supports, and is never given a problem that has another. So a new feature
//! keeps out every kernel until someone says that it is safe.

use std::fmt;

use super::prices::Prices;
use super::problem::{Goal, Problem, Threat};
use crate::query::builder::Query;
use crate::query::hazard::Hazard;
use crate::query::rules::{Clock, Minimize, Moves, Pricing, Rules};
use crate::query::terrain::Slope;

macro_rules! features {
    ($($feature:ident: $words:literal,)+) => {
        #[derive(Clone, Copy)]
        pub(crate) enum Feature {
            $($feature),+
        }

        /// Each feature with the words that name it in a plan.
        const NAMES: &[(Feature, &str)] = &[$((Feature::$feature, $words)),+];
    };
}

features! {
    ManyStarts: "several starts",
    ManyGoals: "several goals",
    Edge: "the goal edge",
    BodyAtEdge: "a body that leaves by the edge",
    PartOfEdge: "an edge that is not the whole border",
    Exits: "a list of exits",
    EndCosts: "costs of starts or goals",
    Within: "a range",
    FewestSteps: "minimizing steps",
    FewestBreaches: "minimizing breaches",
    Diagonals: "8 moves",
    Knights: "16 moves",
    SlopeLimits: "a limit on slopes",
    Links: "links",
    LinkCosts: "links that cost more or less than a move",
    OneWay: "one-way cells",
    Budget: "a budget",
    BreachCost: "a breach cost",
    VariedCosts: "varied costs",
    CostsAboveOne: "costs above 1",
    FractionalCosts: "fractional costs",
    AveragePricing: "average pricing",
    OblongCells: "cells that are not square",
    SlopePrices: "prices for slopes",
    TurnCost: "a turn cost",
    Fire: "a fire",
    FirePace: "a pace other than 1",
    PaceLayer: "a layer of paces",
    DiagonalFire: "a fire of 8 moves",
    Ignition: "ignition times",
    FireOffLimits: "a fire where the traveller may not go",
    ArrivalLayer: "an arrival layer",
    Shelter: "shelter",
    Closures: "closures",
    HazardPasses: "a hazard that passes",
    Deadlines: "deadlines",
    Margin: "a margin or a time of departure",
    CostClock: "the cost as the clock",
}

/// Which totals an answer depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Totals {
    /// A route's, which has ties to break.
    All,
    Minimized,
}

/// A set of features.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Features(u64);

impl Features {
    pub const NONE: Self = Self(0);

    pub const fn of(features: &[Feature]) -> Self {
        let (mut bits, mut index) = (0, 0);
        while index < features.len() {
            bits |= 1 << features[index] as u32;
            index += 1;
        }
        Self(bits)
    }

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn with(self, features: &[Feature]) -> Self {
        self.and(Self::of(features))
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn has_any_of(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    fn add(&mut self, feature: Feature) {
        self.add_if(true, feature);
    }

    fn add_if(&mut self, condition: bool, feature: Feature) {
        self.0 |= u64::from(condition) << feature as u32;
    }

    /// The features of `problem` that can change these totals.
    ///
    /// The patterns have no `..` and the matches no `_` arm, so a new rule or value does not compile until it is
    /// given a feature here, or a reason why it needs none.
    pub fn find(problem: &Problem, totals: Totals) -> Self {
        let Problem {
            grid,
            map,
            query,
            starts,
            goal,
            start_costs,
            goal_costs,
            overhang,
            budget,
            minimize,
            within,
            threat,
            links,
            directions,
            closures,
            depart,
            // A kernel may find more than is wanted.
            wanted: _,
        } = *problem;
        let Query {
            rules,
            hazard,
            // The problem has its own ends.
            starts: _,
            goals: _,
            to_edge: _,
            start_costs: _,
            goal_costs: _,
            listed_starts: _,
            listed_goals: _,
            // And its own of these.
            links: _,
            directions: _,
            closures: _,
            // The grid is a view that has it.
            avoid: _,
            // Only validation reads this.
            is_clock_chosen: _,
        } = query;
        let Rules {
            breach_cost,
            moves,
            pricing,
            margin,
            shelter,
            clock,
            turn_cost,
            ref slope,
            // To support prices for slopes is to support these.
            langmuir: _,
            // `limits_slopes` reads these.
            max_climb: _,
            max_drop: _,
            max_slope: _,
            // To support closures is to support this.
            period: _,
            // To support a turn cost is to support this.
            facing: _,
            // The grid is a view that has these.
            body: _,
            clearance: _,
            inflate: _,
            // These come before the planner is asked, or after.
            snap: _,
            nearest: _,
            waypoints: _,
            // The problem has its own.
            breaches: _,
            minimize: _,
            within: _,
            depart: _,
            // The side of a square scales all prices alike, which every kernel does.
            cell_size: _,
            // To support diagonals is to support these.
            diagonal: _,
            corners: _,
        } = *rules;
        let Hazard {
            sources,
            pace,
            paces,
            moves: fire_moves,
            layer,
            // `hazard_passes` reads this.
            duration: _,
            // Only validation reads this.
            is_in_real_time: _,
        } = &**hazard;

        let mut found = Self::NONE;
        found.add_if(!starts.is_empty() && starts.only().is_none(), Feature::ManyStarts);
        match goal {
            Goal::Cells(goals) => {
                found.add_if(!goals.is_empty() && goals.only().is_none(), Feature::ManyGoals)
            }
            Goal::Edge => {
                found.add(Feature::Edge);
                found.add_if(overhang > 0, Feature::BodyAtEdge);
                found.add_if(directions.is_some() || grid.storeys.are_any(), Feature::PartOfEdge);
            }
            Goal::Exits(..) => found.add(Feature::Exits),
        }
        found.add_if(within.is_finite(), Feature::Within);
        match minimize {
            Minimize::Cost => {}
            Minimize::Steps => found.add(Feature::FewestSteps),
            Minimize::Breaches => found.add(Feature::FewestBreaches),
        }
        match moves {
            Moves::Four => {}
            Moves::Eight => found.add(Feature::Diagonals),
            Moves::Sixteen => found = found.with(&[Feature::Diagonals, Feature::Knights]),
        }
        found.add_if(rules.limits_slopes(), Feature::SlopeLimits);
        found.add_if(budget > 0, Feature::Budget);
        found.add_if(!links.is_empty(), Feature::Links);
        found.add_if(directions.is_some(), Feature::OneWay);
        found.add_if(closures.is_some(), Feature::Closures);
        found.add_if(problem.hazard_passes(), Feature::HazardPasses);

        let mut is_timed_by_cost = false;
        if problem.is_threatened() {
            is_timed_by_cost = match clock {
                Clock::Steps => false,
                Clock::Cost => {
                    !start_costs.are_free()
                        || Prices::new(problem, Minimize::Cost).of_every_move() != Some(1.0)
                }
            };
            found.add_if(is_timed_by_cost, Feature::CostClock);
            found.add_if(margin > 0.0 || depart != 0.0, Feature::Margin);
        }
        match threat {
            Threat::None => {}
            Threat::Deadlines(_) => found.add(Feature::Deadlines),
            Threat::Hazard => {
                if !sources.is_empty() {
                    found.add(Feature::Fire);
                    found.add_if(*pace != 1.0, Feature::FirePace);
                    found.add_if(paces.is_some(), Feature::PaceLayer);
                    found.add_if(*fire_moves != Moves::Four, Feature::DiagonalFire);
                    found.add_if(sources.iter().any(|(_, ignition)| *ignition != 0.0), Feature::Ignition);
                    found.add_if(map.has_limits() || !std::ptr::eq(grid, map), Feature::FireOffLimits);
                }
                found.add_if(layer.is_some(), Feature::ArrivalLayer);
                found.add_if(shelter && !problem.sheltered().is_empty(), Feature::Shelter);
            }
        }

        // A rule that changes only the cost goes in here.
        if totals == Totals::All || minimize == Minimize::Cost || is_timed_by_cost {
            let costs = grid.costs.range;
            found.add_if(budget > 0 && breach_cost > 0.0, Feature::BreachCost);
            found.add_if(!problem.has_square_cells(), Feature::OblongCells);
            found.add_if(!matches!(slope, Slope::Free), Feature::SlopePrices);
            if !links.is_empty() {
                let straight = Prices::new(problem, Minimize::Cost).of_counts(1, 0, 0);
                found.add_if(links.costs != (straight, straight), Feature::LinkCosts);
            }
            found.add_if(turn_cost > 0.0, Feature::TurnCost);
            found.add_if(!start_costs.are_free() || !goal_costs.are_free(), Feature::EndCosts);
            if costs.varies() {
                found.add(Feature::VariedCosts);
                found.add_if(costs.most > 1.0, Feature::CostsAboveOne);
                found.add_if(!costs.is_whole, Feature::FractionalCosts);
                match pricing {
                    Pricing::Enter => {}
                    Pricing::Average => found.add(Feature::AveragePricing),
                }
            }
        }
        found
    }
}

impl fmt::Display for Features {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let present = NAMES.iter().filter(|(feature, _)| self.has_any_of(Self::of(&[*feature])));
        f.write_str(&present.map(|(_, words)| *words).collect::<Vec<_>>().join(", "))
    }
}
