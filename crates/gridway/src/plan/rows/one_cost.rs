//! Problems with 4 moves where costs do not tell routes apart, so that only steps and breaches do.
//!
//! All of them reduce to one question: the fewest steps within a budget. Asking it again with one breach
//! less than the answer used gives every route worth having (the epsilon-constraint method).

use crate::answer::route::Route;
use crate::base::cells::Cell;
use crate::base::heading::way_between;
use crate::kernel::uniform::breadth_first::MOST_BREACHES;
use crate::kernel::uniform::shortest::{Shortest, Want};
use crate::model::prices::Prices;
use crate::model::problem::Problem;
use crate::model::route_totals::{self, Walk};
use crate::plan::planner::{Attempt, Planner, Stop};
use crate::query::rules::Minimize;

pub fn route(problem: &Problem, planner: Planner) -> Attempt<Option<Route>> {
    Ok(best(problem, Want::Path, planner)?.map(|best| route_of(problem, best)))
}

pub fn total(problem: &Problem, planner: Planner) -> Attempt<Option<f64>> {
    Ok(best(problem, Want::Total, planner)?.map(|best| total_of(problem, best.steps, best.breaches)))
}

pub fn tradeoffs(problem: &Problem, planner: Planner) -> Attempt<Vec<Route>> {
    let (mut budget, mut routes) = (problem.budget, Vec::new());
    if budget > MOST_BREACHES {
        // No trade-off has more breaches than the route of fewest steps.
        let Some(direct) = planner.route(&Problem { minimize: Minimize::Steps, ..*problem })? else {
            return Ok(routes);
        };
        budget = direct.breaches() as u32;
    }
    while let Some(best) = shortest(problem, budget, Want::Path, planner)? {
        let fewer = best.breaches.checked_sub(1);
        routes.push(route_of(problem, best));
        let Some(fewer) = fewer else { break };
        budget = fewer;
    }
    Ok(routes)
}

/// The minimized total of a route with these breaches, and these steps before any move off the map.
pub(super) fn total_of(problem: &Problem, steps: usize, breaches: u32) -> f64 {
    let steps = steps + usize::from(problem.goal.exits());
    Prices::new(problem, problem.minimize).of_counts(steps, 0, breaches as usize)
}

/// A link between neighbours is no better than the move, so only the others are taken for links.
fn route_of(problem: &Problem, Shortest { path, .. }: Shortest) -> Route {
    if problem.links.is_empty() {
        return route_totals::counted(problem, path, 0);
    }
    let is_link = |path: &[Cell], index: usize| {
        let (down, right) = way_between(path[index], path[index + 1]);
        down.abs() + right.abs() != 1
    };
    route_totals::priced(problem, Walk::by_links(problem, path, is_link))
}

fn shortest(problem: &Problem, budget: u32, want: Want, planner: Planner) -> Attempt<Option<Shortest>> {
    planner.shortest(&Problem { budget, minimize: Minimize::Steps, ..*problem }, want)
}

fn best(problem: &Problem, want: Want, planner: Planner) -> Attempt<Option<Shortest>> {
    match problem.minimize {
        Minimize::Cost if problem.query.rules.breach_cost > 0.0 => cheapest(problem, want, planner),
        Minimize::Cost | Minimize::Steps => shortest(problem, problem.budget, want, planner),
        Minimize::Breaches => fewest_breaches(problem, want, planner),
    }
}

/// Routes come with ever more steps, so a later one must be cheaper by more than rounding.
fn cheapest(problem: &Problem, want: Want, planner: Planner) -> Attempt<Option<Shortest>> {
    let Some(mut best) = shortest(problem, problem.budget, want, planner)? else { return Ok(None) };
    let tolerance = Prices::new(problem, Minimize::Cost).tolerance();
    let is_cheaper = |steps, breaches, best: &Shortest| {
        tolerance.is_less(total_of(problem, steps, breaches), total_of(problem, best.steps, best.breaches))
    };
    let (mut steps, mut breaches) = (best.steps, best.breaches);
    // It is no use going on once the steps alone cost too much.
    while breaches > 0 && is_cheaper(steps, 0, &best) {
        let Some(next) = shortest(problem, breaches - 1, want, planner)? else { break };
        (steps, breaches) = (next.steps, next.breaches);
        if is_cheaper(steps, breaches, &best) {
            best = next;
        }
    }
    Ok(Some(best))
}

fn fewest_breaches(problem: &Problem, want: Want, planner: Planner) -> Attempt<Option<Shortest>> {
    if problem.budget == 0 {
        return shortest(problem, 0, want, planner);
    }
    let Some(for_walls) = planner.total(&problem.without_hazard())? else { return Ok(None) };
    let (least, most) = (for_walls as u32, problem.budget.min(MOST_BREACHES));
    // A hazard may call for more breaches than the walls do: double the extra, then come back down.
    let mut budget = least;
    while budget <= most {
        if let Some(mut best) = shortest(problem, budget, want, planner)? {
            while best.breaches > least {
                let Some(fewer) = shortest(problem, best.breaches - 1, want, planner)? else { break };
                best = fewer;
            }
            return Ok(Some(best));
        }
        if budget == most {
            break;
        }
        budget = (2 * budget + 1 - least).min(most);
    }
    if problem.budget == most {
        Ok(None)
    } else {
        Err(Stop::Declined("it takes more breaches than its kernels count"))
    }
}
