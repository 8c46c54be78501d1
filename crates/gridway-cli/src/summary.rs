//! Results in words.

use gridway::{Cell, Cells, Explanation, Map, Route};

use gridway_io::Placement;

use crate::job::Job;

/// A number with no more digits than a reader can use.
pub fn number(value: f64) -> String {
    gridway_draw::number(value, 9)
}

pub fn count(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

pub fn cell((row, col): Cell) -> String {
    format!("({row}, {col})")
}

/// The query's endpoints, as "from ... to ...". No goals means the edge.
fn endpoints(map: &Map) -> String {
    let describe = |cells: &Cells, many: &str| match (cells.iter().next(), cells.len()) {
        (None, _) => "the edge".to_owned(),
        (Some(only), 1) => cell(only),
        (_, count) => format!("any of {count} {many}"),
    };
    format!("from {} to {}", describe(&map.starts, "starts"), describe(&map.goals, "goals"))
}

pub fn route(route: &Route) -> String {
    let (first, last) = (cell(route.path()[0]), cell(route.path()[route.path().len() - 1]));
    let mut text = format!(
        "Route from {first} to {}{last}: cost {}, {}, {}.\n",
        if route.exits() { "the edge at " } else { "" },
        number(route.cost()),
        count(route.steps(), "step", "steps"),
        count(route.breaches(), "breach", "breaches"),
    );
    if let Some((slack, tightest)) = route.slack().zip(route.tightest()) {
        text += &format!("Slack {}: the hazard comes closest at {}.\n", number(slack), cell(tightest));
    }
    text
}

pub fn no_route(job: &Job, why: Option<Explanation>) -> String {
    let hazard = if job.query.hazard().arrival().is_some() { "hazard" } else { "fire" };
    let reason = why.map_or(String::new(), |why| format!(": {}", reason(why, hazard)));
    format!("No route {}{reason}.\n", endpoints(&job.map))
}

pub fn reason(why: Explanation, hazard: &str) -> String {
    let cause = match why {
        Explanation { without_hazard: true, .. } => format!("the {hazard} cuts off every way"),
        Explanation { breaches_needed: Some(_), .. } => "walls close every way".into(),
        _ => "walls or blocked cells close every way".into(),
    };
    match why.breaches_needed {
        Some(needed) => format!("{cause}; {} would get through", count(needed, "breach", "breaches")),
        None => format!("{cause}, and no number of breaches would get through safely"),
    }
}

pub fn tradeoffs(job: &Job, routes: &[Route]) -> String {
    let slack = |text: &str| if job.has_hazard() { format!("{text:>12}") } else { String::new() };
    let mut text = format!("{} {}:\n", count(routes.len(), "trade-off", "trade-offs"), endpoints(&job.map));
    text += &format!("{:>12}{:>10}{:>10}{}\n", "cost", "steps", "breaches", slack("slack"));
    for route in routes {
        let slack = slack(&number(route.slack().unwrap_or(f64::INFINITY)));
        text +=
            &format!("{:>12}{:>10}{:>10}{slack}\n", number(route.cost()), route.steps(), route.breaches());
    }
    text
}

/// The range of a map's coordinates.
pub fn extent(placement: &Placement, (rows, cols): (usize, usize)) -> String {
    let [x, x_col, x_row, y, y_col, y_row] = placement.transform();
    let range = |origin: f64, by_col: f64, by_row: f64| {
        let (across, down) = (by_col * cols as f64, by_row * rows as f64);
        format!(
            "from {} to {}",
            number(origin + across.min(0.0) + down.min(0.0)),
            number(origin + across.max(0.0) + down.max(0.0))
        )
    };
    format!("x {} and y {}", range(x, x_col, x_row), range(y, y_col, y_row))
}
