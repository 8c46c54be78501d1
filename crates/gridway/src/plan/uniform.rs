//! Problems with 4 moves where costs do not tell routes apart, so that only steps and breaches do.
//!
//! All of them reduce to one question: the fewest steps within a budget. Asking it again with one breach
//! less than the answer used gives every route worth having.

use crate::error::Result;
use crate::kernels::wave::Wave;
use crate::kernels::{Kernel, Shortest, Tools, Want, detour, queue};
use crate::prices::Prices;
use crate::problem::Problem;
use crate::{Clock, Minimize};

pub(super) enum Verdict {
    Best(Option<Shortest>),
    Unsuited,
}

pub(super) fn best(problem: &Problem, want: Want, tools: &Tools) -> Result<Verdict> {
    let ignores_cost = want == Want::Total
        && problem.minimize != Minimize::Cost
        && problem.safety.is_none_or(|safety| safety.clock == Clock::Steps);
    if problem.diagonals().is_some() || !(ignores_cost || problem.uniform_price().is_some()) {
        return Ok(Verdict::Unsuited);
    }
    if problem.minimize == Minimize::Breaches {
        return fewest_breaches(problem, want, tools);
    }
    if problem.budget > queue::MOST_BREACHES {
        return Ok(Verdict::Unsuited);
    }
    let mut best = shortest(problem, problem.budget, want, tools)?;
    if problem.minimize == Minimize::Cost && problem.query.breach_cost > 0.0 {
        let cost = |route: &Shortest| total(problem, route, Minimize::Cost);
        let mut latest = best.as_ref().map(|route| (route.steps, route.breaches));
        while let (Some((steps, breaches @ 1..)), Some(cheapest)) = (latest, best.as_ref().map(cost)) {
            // Fewer breaches mean more steps, so stop when the steps alone cost too much.
            if cost(&Shortest { steps, breaches: 0, path: Vec::new() }) >= cheapest {
                break;
            }
            let next = shortest(problem, breaches - 1, want, tools)?;
            latest = next.as_ref().map(|route| (route.steps, route.breaches));
            best = next.filter(|route| cost(route) < cheapest).or(best);
        }
    }
    Ok(Verdict::Best(best))
}

fn fewest_breaches(problem: &Problem, want: Want, tools: &Tools) -> Result<Verdict> {
    let most = problem.budget.min(queue::MOST_BREACHES);
    let least = if most == 0 { Some(0) } else { super::fewest_breaches(problem, tools)? };
    let Some(least) = least.filter(|&least| least <= problem.budget as usize) else {
        return Ok(Verdict::Best(None));
    };
    // A hazard may call for more breaches than the walls do: double the extra, then come back down.
    let mut budget = least as u32;
    while budget <= most {
        if let Some(mut best) = shortest(problem, budget, want, tools)? {
            while best.breaches as usize > least {
                let Some(fewer) = shortest(problem, best.breaches - 1, want, tools)? else { break };
                best = fewer;
            }
            return Ok(Verdict::Best(Some(best)));
        }
        budget = if budget == most { most + 1 } else { (2 * budget + 1 - least as u32).min(most) };
    }
    Ok(if problem.budget == most { Verdict::Best(None) } else { Verdict::Unsuited })
}

/// The route of fewest steps within `budget`, and of fewest breaches among those.
pub(super) fn shortest(
    problem: &Problem,
    budget: u32,
    want: Want,
    tools: &Tools,
) -> Result<Option<Shortest>> {
    let (problem, workspace) = (&Problem { budget, ..*problem }, &tools.workspace);
    if let Some(safety) = problem.safety {
        tools.note(Kernel::Queue);
        let (per_step, per_breach) = match safety.clock {
            Clock::Steps => (1.0, 0.0),
            Clock::Cost => unit_prices(problem),
        };
        let time = |steps: u32, breaches: u32| f64::from(steps) * per_step + f64::from(breaches) * per_breach;
        return queue::search(
            problem,
            |slot, steps, used| safety.allows(slot, time(steps, used)),
            want,
            workspace,
        );
    }
    if let Some(ends) =
        problem.starts.only().zip(problem.goal.only()).filter(|_| budget <= detour::MOST_BREACHES)
    {
        tools.note(Kernel::Detour);
        if let detour::Outcome::Done(best) = detour::search(problem.grid, ends, budget, want, tools)? {
            return Ok(best);
        }
    }
    if budget > 0 {
        tools.note(Kernel::Queue);
        return queue::search(problem, |_, _, _| true, want, workspace);
    }
    tools.note(Kernel::Wave);
    let wave = Wave { goal: problem.goal, ..Wave::new(problem.grid, problem.starts) };
    if want == Want::Path { wave.route(workspace) } else { wave.total(workspace) }
}

pub(super) fn total(problem: &Problem, route: &Shortest, total: Minimize) -> f64 {
    let (steps, breaches) =
        ((route.steps + usize::from(problem.goal.exits())) as f64, f64::from(route.breaches));
    let (per_step, per_breach) = unit_prices(problem);
    match total {
        Minimize::Cost => steps * per_step + breaches * per_breach,
        Minimize::Steps => steps,
        Minimize::Breaches => breaches,
    }
}

fn unit_prices(problem: &Problem) -> (f64, f64) {
    let prices = Prices::new(problem, Minimize::Cost);
    (prices.cheapest(), prices.wall)
}
