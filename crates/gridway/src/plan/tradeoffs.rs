//! Every route that no other beats in cost, steps and breaches at once.

use super::{connected, uniform};
use crate::error::Result;
use crate::kernels::guide::Guide;
use crate::kernels::labels::Labels;
use crate::kernels::terrain::Terrain;
use crate::kernels::{Kernel, Tools, Want, queue};
use crate::prices::{Prices, ROUNDING};
use crate::problem::{Problem, UNLIMITED};
use crate::{Minimize, Route};

pub(crate) fn search(problem: &Problem, tools: &Tools) -> Result<Vec<Route>> {
    let problem = &Problem { minimize: Minimize::Cost, ..*problem };
    let routes = connected::solve(problem, tools, || {
        let routes = match on_uniform_map(problem, tools)? {
            Some(routes) => routes,
            None => by_labels(problem, tools)?,
        };
        Ok((!routes.is_empty()).then_some(routes))
    })?;
    let mut routes = routes.unwrap_or_default();
    routes.sort_by(|a, b| a.cost().total_cmp(&b.cost()).then(a.steps().cmp(&b.steps())));
    Ok(routes)
}

/// There, the routes are the shortest for each budget.
fn on_uniform_map(problem: &Problem, tools: &Tools) -> Result<Option<Vec<Route>>> {
    if problem.uniform_price().is_none() || problem.diagonals().is_some() {
        return Ok(None);
    }
    let mut budget = Some(problem.budget);
    if problem.budget > queue::MOST_BREACHES {
        let shortest = super::route(&Problem { minimize: Minimize::Steps, ..*problem }, tools)?;
        budget = shortest.map(|route| route.breaches() as u32);
    }
    if budget > Some(queue::MOST_BREACHES) {
        return Ok(None);
    }
    let mut routes = Vec::new();
    while let Some(best) =
        budget.map(|budget| uniform::shortest(problem, budget, Want::Path, tools)).transpose()?.flatten()
    {
        budget = best.breaches.checked_sub(1);
        routes.push(Route::along(problem, best.path));
    }
    Ok(Some(routes))
}

fn by_labels(problem: &Problem, tools: &Tools) -> Result<Vec<Route>> {
    tools.note(Kernel::Buckets);
    tools.note(Kernel::Labels);
    let workspace = &tools.workspace;
    let terrain = Terrain::new(problem, workspace)?;
    let budget = if problem.budget > 0 { UNLIMITED } else { 0 };
    let bound = |minimize| {
        Guide::everywhere(&Problem { minimize, budget, safety: None, ..*problem }, &terrain, workspace)
    };
    let guide = Guide::everywhere(problem, &terrain, workspace)?;
    let breaches = if budget > 0 { bound(Minimize::Breaches)? } else { Guide::none() };
    let paths =
        Labels::tradeoffs(problem, &terrain, [&guide, &bound(Minimize::Steps)?, &breaches], workspace)?;
    let routes: Vec<Route> = paths.into_iter().map(|path| Route::along(problem, path)).collect();
    if Prices::new(problem, Minimize::Cost).grain().is_some() {
        return Ok(routes);
    }
    // Sums that round can make a route look a hair cheaper than one that is better in every way.
    let totals: Vec<_> = routes.iter().map(|route| (route.cost(), route.steps(), route.breaches())).collect();
    let is_beaten = |route: &Route| {
        let (cost, own) = (route.cost() * (1.0 + ROUNDING), (route.steps(), route.breaches()));
        totals
            .iter()
            .any(|other| other.0 <= cost && other.1 <= own.0 && other.2 <= own.1 && (other.1, other.2) != own)
    };
    Ok(routes.into_iter().filter(|route| !is_beaten(route)).collect())
}
