//! Results in words.

use gridway::{Cell, Cells, Map, Route};

/// A number with no more digits than a reader can use.
pub fn number(value: f64) -> String {
    if value.fract() == 0.0 || !value.is_finite() {
        return value.to_string();
    }
    format!("{value:.8e}").parse().unwrap_or(value).to_string()
}

pub fn count(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

pub fn cell((row, col): Cell) -> String {
    format!("({row}, {col})")
}

/// The query's endpoints, as "from ... to ...". No goals means the edge.
pub fn endpoints(map: &Map) -> String {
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
