//! The kernels, in the order in which they are tried. Every answer is exact, so the order decides only the speed.

use super::planner::{Attempt, Row};
use super::rows::{
    a_star, allocation, bellman_ford, body, budget, components, departures, exits, few_dear, general, hazard,
    integer, legs, one_cost, one_way, turns, uniform, wait_or_avoid, waiting, window,
};
use super::session::Rows;
use crate::answer::route::Route;
use crate::kernel::uniform::breadth_first;
use crate::model::features::Feature::*;
use crate::model::features::Features;
use crate::model::problem::Problem;

// Never add a feature to ENDS, OBJECTIVES, COSTS, RACE or FIRES: rows that have not heard of it would take it.
const ENDS: Features = Features::of(&[ManyStarts, ManyGoals, Edge]);
const OBJECTIVES: Features = Features::of(&[FewestSteps, FewestBreaches]);
const COSTS: Features =
    Features::of(&[BreachCost, VariedCosts, CostsAboveOne, FractionalCosts, AveragePricing]);
const RACE: Features = Features::of(&[Deadlines, Margin, CostClock]);
const FIRES: Features = Features::of(&[Fire, FirePace, Ignition, FireOffLimits, ArrivalLayer, Shelter]);

/// What `Topography` describes, but for the knight's moves.
const GROUND: Features = Features::of(&[SlopeLimits, SlopePrices, OblongCells]);
/// The fires that `kernel::general::spread` is for.
const UNEVEN_FIRES: Features = Features::of(&[PaceLayer, DiagonalFire]);

const LINKS: Features = Features::of(&[Links, LinkCosts]);
/// What makes it worth waiting.
const WAITS: Features = Features::of(&[Closures, HazardPasses]);

/// What `Space` and `Prices` describe, and so what every general kernel supports. A new rule of moving goes here.
const SPACE: Features = ENDS
    .and(OBJECTIVES)
    .and(COSTS)
    .and(GROUND)
    .and(LINKS)
    .with(&[Within, Diagonals, Knights, Budget, OneWay, Exits]);
/// What only the kernels that know a route's heading and its ends can price.
const LABELS: Features = SPACE.with(&[TurnCost, EndCosts]);
/// With what `kernel::arrival` turns into deadlines. A new rule of spreading goes here.
const SPREAD: Features =
    LABELS.and(FIRES).and(UNEVEN_FIRES).and(WAITS).with(&[Margin, CostClock, BodyAtEdge, PartOfEdge]);
/// What holds from one part of a raster to the next. It must leave one value a cell enough, and look only near a cell.
pub(super) const ACROSS_PARTS: Features = ENDS
    .and(OBJECTIVES)
    .and(COSTS)
    .and(GROUND)
    .and(FIRES)
    .and(UNEVEN_FIRES)
    .and(RACE)
    .with(&[Within, Diagonals, Knights, Budget, OneWay, EndCosts, BodyAtEdge, PartOfEdge]);

pub(super) static TABLE: &[Row] = &[
    Row {
        name: "direct",
        does: "walks straight for the goal",
        supports: OBJECTIVES.and(COSTS).with(&[Diagonals, Budget]),
        route: Some(uniform::direct),
        total: Some(|problem, planner| total_of(uniform::direct(problem, planner), problem)),
        ..Row::BLANK
    },
    Row {
        name: "components",
        does: "knows that the starts are cut off from the goals",
        supports: ENDS
            .and(OBJECTIVES)
            .and(COSTS)
            .and(RACE)
            .and(FIRES)
            .and(UNEVEN_FIRES)
            .and(GROUND)
            .and(LINKS)
            .and(WAITS)
            .with(&[Diagonals, Knights, Budget, TurnCost, EndCosts, OneWay, Exits]),
        route: Some(components::cut_off),
        total: Some(components::cut_off),
        tradeoffs: Some(components::cut_off),
        ..Row::BLANK
    },
    Row {
        name: "no-breach",
        does: "finds the cheapest route without a breach",
        supports: SPREAD.and(RACE),
        needs: Features::of(&[FewestBreaches]),
        route: Some(budget::without_breaches),
        ..Row::BLANK
    },
    Row {
        name: "unhindered",
        does: "finds the best route without the hazard, which is safe",
        supports: SPREAD.and(RACE),
        needs: Features::of(&[Fire, ArrivalLayer, Deadlines, Closures]),
        route: Some(hazard::unhindered),
        ..Row::BLANK
    },
    Row {
        name: "unopposed",
        does: "finds the best route without the one-way cells, which obeys them",
        supports: LABELS.with(&[BodyAtEdge, PartOfEdge]),
        needs: Features::of(&[OneWay]),
        route: Some(one_way::unopposed),
        ..Row::BLANK
    },
    Row {
        name: "legs",
        does: "joins routes between the ends of the few links that could matter",
        supports: LABELS.without(Features::of(&[OneWay])),
        needs: LINKS,
        route: Some(legs::route),
        total: Some(|problem, planner| total_of(legs::route(problem, planner), problem)),
        ..Row::BLANK
    },
    Row {
        name: "scanline",
        does: "runs A* over the runs of floor in each row",
        supports: OBJECTIVES,
        route: Some(uniform::scanline_route),
        total: Some(uniform::scanline_total),
        shortest: Some(uniform::scanline),
        ..Row::BLANK
    },
    Row {
        name: "few-dear",
        does: "finds the best route as if all cells cost the same, which meets no dear one",
        supports: COSTS.with(&[Diagonals]),
        needs: Features::of(&[VariedCosts]),
        route: Some(few_dear::route),
        total: Some(|problem, planner| total_of(few_dear::route(problem, planner), problem)),
        ..Row::BLANK
    },
    Row {
        name: "a-star",
        does: "runs A* over the cells",
        supports: ENDS.and(COSTS).with(&[Diagonals]),
        route: Some(a_star::early_route),
        total: Some(|problem, planner| total_of(a_star::near_route(problem, planner), problem)),
        ..Row::BLANK
    },
    Row {
        name: "window",
        does: "searches only a rectangle around the ends",
        supports: ENDS
            .and(OBJECTIVES)
            .and(COSTS)
            .and(FIRES)
            .and(UNEVEN_FIRES)
            .and(GROUND)
            .and(LINKS)
            .with(&[Within, Diagonals, Budget, Margin, CostClock, TurnCost, EndCosts, OneWay, Closures]),
        route: Some(window::route),
        total: Some(window::total),
        field: Some(window::field),
        flow: Some(window::flow),
        ..Row::BLANK
    },
    Row {
        name: "lockstep",
        does: "moves the fire and the traveller in turns, 256 cells at a time",
        supports: ENDS.and(OBJECTIVES).with(&[Fire]),
        needs: Features::of(&[Fire]),
        total: Some(hazard::lockstep),
        ..Row::BLANK
    },
    Row {
        name: "deadlines",
        does: "turns the hazard into a deadline on each cell",
        supports: SPREAD,
        needs: Features::of(&[Fire, ArrivalLayer]),
        route: Some(|problem, planner| hazard::race(problem, planner, |race| planner.route(race))),
        total: Some(|problem, planner| hazard::race(problem, planner, |race| planner.total(race))),
        tradeoffs: Some(|problem, planner| hazard::race(problem, planner, |race| planner.tradeoffs(race))),
        field: Some(|problem, way, planner| hazard::race(problem, planner, |race| planner.field(race, way))),
        leave_by: Some(|problem, planner| hazard::race(problem, planner, |race| planner.leave_by(race))),
        leave_by_flow: Some(|problem, planner| {
            hazard::race(problem, planner, |race| planner.leave_by_flow(race))
        }),
        allocation: Some(|problem, claim, planner| {
            hazard::race(problem, planner, |race| planner.allocation(race, claim))
        }),
        ..Row::BLANK
    },
    Row {
        name: "arrival",
        does: "spreads the hazard over the map",
        supports: SPREAD,
        arrival: Some(hazard::arrival),
        ..Row::BLANK
    },
    Row {
        name: "body",
        does: "crops the map to where the body fits, so that its border is the edge",
        supports: LABELS.without(LINKS).and(RACE).with(&[BodyAtEdge]),
        needs: Features::of(&[BodyAtEdge]),
        route: Some(|problem, planner| body::cropped(problem, planner, |part| planner.route(part))),
        total: Some(|problem, planner| body::cropped(problem, planner, |part| planner.total(part))),
        tradeoffs: Some(|problem, planner| body::cropped(problem, planner, |part| planner.tradeoffs(part))),
        field: Some(body::field),
        flow: Some(body::flow),
        leave_by: Some(body::leave_by),
        leave_by_flow: Some(body::leave_by_flow),
        ..Row::BLANK
    },
    Row {
        name: "exits",
        does: "lists the cells from which the map can be left",
        supports: LABELS.and(RACE).and(WAITS).with(&[BodyAtEdge, PartOfEdge]),
        needs: Features::of(&[BodyAtEdge, PartOfEdge]),
        route: Some(|problem, planner| exits::listed(problem, |listed| planner.route(listed))),
        total: Some(|problem, planner| exits::listed(problem, |listed| planner.total(listed))),
        tradeoffs: Some(|problem, planner| exits::listed(problem, |listed| planner.tradeoffs(listed))),
        field: Some(|problem, way, planner| exits::listed(problem, |listed| planner.field(listed, way))),
        flow: Some(|problem, planner| exits::listed(problem, |listed| planner.flow(listed))),
        leave_by: Some(|problem, planner| exits::listed(problem, |listed| planner.leave_by(listed))),
        leave_by_flow: Some(|problem, planner| {
            exits::listed(problem, |listed| planner.leave_by_flow(listed))
        }),
        ..Row::BLANK
    },
    Row {
        name: "zero-one-walls",
        does: "counts walls by 0-1 breadth-first search",
        supports: ENDS.with(&[FewestBreaches, Budget]),
        needs: Features::of(&[FewestBreaches]),
        total: Some(integer::fewest_walls),
        ..Row::BLANK
    },
    Row {
        name: "one-cost",
        does: "asks for the fewest steps at each budget that matters",
        supports: ENDS.and(OBJECTIVES).and(RACE).with(&[Budget, BreachCost, Links, Exits]),
        route: Some(one_cost::route),
        total: Some(one_cost::total),
        tradeoffs: Some(one_cost::tradeoffs),
        ..Row::BLANK
    },
    Row {
        name: "hadlock",
        does: "floods towards the goal by levels of detours, 64 cells at a time",
        supports: Features::of(&[FewestSteps, Budget]),
        shortest: Some(uniform::hadlock),
        ..Row::BLANK
    },
    Row {
        name: "wavefront",
        does: "searches breadth first, 256 cells at a time",
        supports: ENDS.and(OBJECTIVES).and(RACE).with(&[Within, Links, Exits]),
        shortest: Some(uniform::wavefront),
        field: Some(uniform::wavefront_field),
        flow: Some(uniform::wavefront_flow),
        ..Row::BLANK
    },
    Row {
        name: "breadth-first",
        does: "searches breadth first, cell by cell",
        supports: ENDS.and(RACE).with(&[FewestSteps, Budget, BreachCost, Links, Exits]),
        most_breaches: breadth_first::MOST_BREACHES,
        shortest: Some(uniform::breadth_first),
        ..Row::BLANK
    },
    Row {
        name: "jump-points",
        does: "runs A* over jump points",
        supports: OBJECTIVES.with(&[ManyStarts, Diagonals]),
        needs: Features::of(&[Diagonals]),
        route: Some(uniform::jump_route),
        total: Some(|problem, planner| total_of(uniform::jump_route(problem, planner), problem)),
        ..Row::BLANK
    },
    Row {
        name: "zero-one-costs",
        does: "counts cells of cost 1 by 0-1 breadth-first search",
        supports: Features::of(&[ManyStarts, ManyGoals, VariedCosts]),
        needs: Features::of(&[VariedCosts]),
        total: Some(integer::fewest_ones),
        ..Row::BLANK
    },
    Row {
        name: "dial",
        does: "runs Dial's algorithm over small whole costs",
        supports: Features::of(&[ManyStarts, ManyGoals, Within, VariedCosts, CostsAboveOne]),
        needs: Features::of(&[VariedCosts]),
        total: Some(integer::dial_total),
        field: Some(integer::dial_field),
        flow: Some(integer::dial_flow),
        heuristic: Some(integer::dial_heuristic),
        ..Row::BLANK
    },
    Row {
        name: "late-a-star",
        does: "runs A* over the cells, as no faster kernel applies",
        supports: ENDS.and(COSTS).with(&[Diagonals]),
        route: Some(a_star::route),
        total: Some(|problem, planner| total_of(a_star::route(problem, planner), problem)),
        ..Row::BLANK
    },
    Row {
        name: "turns",
        does: "runs A* over the arrivals on a cell that are the best for some way on",
        supports: ENDS.and(COSTS).with(&[Within, Diagonals, TurnCost, EndCosts]),
        needs: Features::of(&[TurnCost, EndCosts]),
        route: Some(turns::route),
        total: Some(|problem, planner| total_of(turns::route(problem, planner), problem)),
        field: Some(turns::from_start),
        ..Row::BLANK
    },
    Row {
        name: "deepening",
        does: "goes a step at a time within a bound, which it raises until it has a route",
        supports: SPACE.without(LINKS).and(RACE),
        needs: Features::of(&[Deadlines, FewestSteps]),
        most_breaches: bellman_ford::MOST_BREACHES,
        route: Some(bellman_ford::route),
        ..Row::BLANK
    },
    Row {
        name: "relaxation",
        does: "lifts the budget, and keeps the answer if that is within it",
        supports: LABELS.and(RACE).and(WAITS),
        needs: Features::of(&[Budget]),
        route: Some(budget::relaxed_route),
        field: Some(budget::relaxed_field),
        ..Row::BLANK
    },
    Row {
        name: "lagrangian",
        does: "puts a price on breaches in place of the budget, to steer the labels",
        supports: SPACE.and(RACE),
        needs: Features::of(&[Budget]),
        route: Some(budget::lagrangian_route),
        ..Row::BLANK
    },
    Row {
        name: "dijkstra",
        does: "runs Dijkstra's search for one total",
        supports: SPACE.with(&[EndCosts]),
        total: Some(general::dijkstra_total),
        field: Some(general::dijkstra_field),
        flow: Some(general::dijkstra_flow),
        ..Row::BLANK
    },
    Row {
        name: "earliest-arrival",
        does: "runs Dijkstra's search on the traveller's time",
        supports: SPACE.and(RACE),
        needs: Features::of(&[Deadlines]),
        total: Some(general::fewest_safe_breaches),
        field: Some(general::earliest_field),
        ..Row::BLANK
    },
    Row {
        name: "bellman-ford",
        does: "finds the least safe totals a step at a time",
        supports: SPACE.without(LINKS).and(RACE),
        needs: Features::of(&[Deadlines]),
        field: Some(bellman_ford::field),
        ..Row::BLANK
    },
    Row {
        name: "wait-or-avoid",
        does: "weighs a wait at each closure on the best route against the best way round it",
        supports: ENDS.with(&[FewestSteps, Links, Exits, Closures, Margin, CostClock]),
        needs: Features::of(&[Closures]),
        route: Some(wait_or_avoid::route),
        ..Row::BLANK
    },
    Row {
        name: "undelayed",
        does: "finds the field without the closures, which they do not change",
        supports: LABELS.and(RACE).with(&[Closures]),
        needs: Features::of(&[Closures]),
        field: Some(waiting::undelayed),
        ..Row::BLANK
    },
    Row {
        name: "open-and-closable",
        does: "runs Dijkstra's search where nothing closes, and safe intervals elsewhere, in turns",
        supports: LABELS.and(RACE).with(&[Closures]),
        needs: Features::of(&[Closures]),
        field: Some(waiting::field_in_turns),
        ..Row::BLANK
    },
    Row {
        name: "safe-intervals",
        does: "searches the intervals in which cells are safe",
        supports: LABELS.and(RACE).and(WAITS),
        needs: WAITS,
        route: Some(waiting::route),
        total: Some(waiting::total),
        tradeoffs: Some(waiting::tradeoffs),
        field: Some(waiting::field),
        ..Row::BLANK
    },
    Row {
        name: "best-route",
        does: "takes the total from the whole route",
        supports: LABELS.and(RACE),
        total: Some(|problem, planner| total_of(planner.route(problem), problem)),
        ..Row::BLANK
    },
    Row {
        name: "label-setting",
        does: "keeps every way to a cell that no other dominates",
        supports: LABELS.and(RACE),
        route: Some(general::label_route),
        tradeoffs: Some(general::label_tradeoffs),
        field: Some(general::label_field),
        ..Row::BLANK
    },
    Row {
        name: "backward-dijkstra",
        does: "bounds what is left from each cell, to steer the labels",
        supports: LABELS.and(RACE),
        heuristic: Some(general::heuristic),
        ..Row::BLANK
    },
    Row {
        name: "headings",
        does: "searches back from the goals over cells and headings",
        supports: LABELS.and(RACE),
        needs: Features::of(&[TurnCost]),
        field: Some(turns::to_goal),
        leave_by: Some(turns::leave_by),
        ..Row::BLANK
    },
    Row {
        name: "departures",
        does: "searches back from the goals a bucket of times at a time, the latest first",
        supports: SPACE.and(RACE),
        leave_by: Some(departures::field),
        leave_by_flow: Some(departures::flow),
        allocation: Some(departures::allocation),
        ..Row::BLANK
    },
    Row {
        name: "owners",
        does: "floods the moves that lose nothing from each start or goal in turn",
        supports: SPACE.and(RACE).with(&[EndCosts]),
        allocation: Some(allocation::by_flooding),
        ..Row::BLANK
    },
    Row {
        name: "one-by-one",
        does: "compares a field of its own for each start or goal with the field of all",
        supports: LABELS.and(RACE).and(WAITS).with(&[BodyAtEdge, PartOfEdge]),
        allocation: Some(allocation::one_by_one),
        ..Row::BLANK
    },
    Row {
        name: "leave-by",
        does: "searches back from the goals, latest time first",
        supports: SPACE.and(RACE),
        leave_by: Some(general::leave_by),
        ..Row::BLANK
    },
];

fn total_of(route: Attempt<Option<Route>>, problem: &Problem) -> Attempt<Option<f64>> {
    Ok(route?.map(|route| route.total(problem.minimize)))
}

const _: () = assert!(TABLE.len() <= Rows::BITS as usize);
