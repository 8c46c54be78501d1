//! Results in words.

use gridway::{Cell, CellSize, Cells, Explanation, Route};
use gridway_io::Placement;

use crate::job::Job;
use crate::output;
use crate::spot::Spot;

/// A list names no more positions than this.
const MOST_NAMED: usize = 5;
/// No more of a route's waits and links than this get a sentence.
const MOST_TOLD: usize = 12;

/// A number with no more digits than a reader can use.
pub fn number(value: f64) -> String {
    gridway_draw::number(value, 9)
}

pub fn count(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// The first few of `count` positions.
pub fn some_of(spots: impl Iterator<Item = Spot>, count: usize) -> String {
    let first = spots.take(MOST_NAMED).map(|spot| spot.to_string()).collect::<Vec<_>>().join(" ");
    match count {
        0 => "none".into(),
        1..=MOST_NAMED => first,
        count => format!("{first} and {} more", count - MOST_NAMED),
    }
}

/// The query's endpoints, as "from ... to ...". No goals means the edge.
fn endpoints(Job { map, storeys, .. }: &Job) -> String {
    let describe = |cells: &Cells, many: &str| match (cells.iter().next(), cells.len()) {
        (None, _) => "the edge".to_owned(),
        (Some(only), 1) => storeys.spot(only).to_string(),
        (_, count) => format!("any of {count} {many}"),
    };
    format!("from {} to {}", describe(&map.starts, "starts"), describe(&map.goals, "goals"))
}

pub fn route(job: &Job, route: &Route) -> String {
    let cell = |cell| job.storeys.spot(cell);
    let (first, last) = (cell(route.path()[0]), cell(route.path()[route.path().len() - 1]));
    let mut text = format!(
        "Route from {first} to {}{last}: cost {}, {}, {}.\n",
        if route.exits() { "the edge at " } else { "" },
        number(route.cost()),
        count(route.steps(), "step", "steps"),
        count(route.breaches(), "breach", "breaches"),
    );
    if let Some((slack, tightest)) = route.slack().zip(route.tightest()) {
        let threat = match (job.has_hazard(), job.query.closures().is_empty()) {
            (_, true) => "the hazard",
            (false, false) => "a closure",
            (true, false) => "the hazard or a closure",
        };
        text += &format!("Slack {}: {threat} comes closest at {}.\n", number(slack), cell(tightest));
    }
    text += &sentences(&waits_and_links(job, route));
    text += &sentences(&ends_by_id(job, route));
    text += &sentences(&caveats(job, route));
    text += &match job.placement().zip(job.storeys.length_of(route)) {
        Some((placement, _))
            if placement.is_geographic() && job.query.rules().cell_size == CellSize::Ground =>
        {
            format!("Length {} metres.\n", number(route.length()))
        }
        Some((_, length)) => format!("Length {} in the map's units.\n", number(length)),
        None => String::new(),
    };
    text + &waypoints(job, route)
}

/// In the order of the route.
fn waits_and_links(job: &Job, route: &Route) -> Vec<String> {
    let (path, mut told) = (route.path(), Vec::new());
    for &(index, wait) in route.waits().iter().take(MOST_TOLD) {
        let (place, since) = (job.storeys.spot(path[index]), route.times().nth(index).unwrap_or(0.0));
        let [wait, since, until] = [wait, since, since + wait].map(number);
        told.push((index, format!("waits {wait} at {place}, from time {since} to {until}")));
    }
    for &index in route.links().iter().take(MOST_TOLD) {
        let ends = (path[index], path[index + 1]);
        let means = if are_stairs(job, ends) { "the stairs" } else { "a link" };
        let (from, to) = (job.storeys.spot(ends.0), job.storeys.spot(ends.1));
        told.push((index, format!("takes {means} from {from} to {to}")));
    }
    told.sort_by_key(|(index, _)| *index);
    let mut clauses: Vec<String> = told.into_iter().take(MOST_TOLD).map(|(_, clause)| clause).collect();
    let untold = route.waits().len() + route.links().len() - clauses.len();
    if untold > 0 {
        clauses.push(format!(
            "and {}; --json lists them all",
            count(untold, "more wait or link", "more waits or links")
        ));
    }
    clauses
}

/// Whether the cheapest link from one cell to another is stairs.
fn are_stairs(job: &Job, (from, to): (Cell, Cell)) -> bool {
    let links = job.query.links().iter();
    let joining =
        links.filter(|link| link.ends() == (from, to) || (link.is_stairs() && link.ends() == (to, from)));
    joining.min_by(|a, b| a.cost().total_cmp(&b.cost())).is_some_and(|link| link.is_stairs())
}

/// Which of the places from files a route joins.
fn ends_by_id(job: &Job, route: &Route) -> Vec<String> {
    let mut clauses = Vec::new();
    if job.start_ids.are_from_files {
        let id =
            job.start_ids.at(route.snapped_start().unwrap_or(route.path()[0]), &job.query.starts_in_order());
        clauses.extend(id.map(|id| format!("the start is place {}", output::inert(&id.to_string()))));
    }
    if job.goal_ids.are_from_files && route.reached() {
        let last = route.snapped_goal().unwrap_or(route.path()[route.path().len() - 1]);
        let id = job.goal_ids.at(last, &job.query.goals_in_order());
        clauses.extend(id.map(|id| format!("the goal is place {}", output::inert(&id.to_string()))));
    }
    clauses
}

/// Where a route's ends are not those that were asked for.
pub fn caveats(job: &Job, route: &Route) -> Vec<String> {
    let cell = |cell| job.storeys.spot(cell);
    let (first, last) = (route.path()[0], route.path()[route.path().len() - 1]);
    let mut caveats = Vec::new();
    if let Some(given) = route.snapped_start() {
        caveats.push(snapped(job, "start", (given, first)));
    }
    if let Some(given) = route.snapped_goal() {
        caveats.push(match route.reached() {
            true => snapped(job, "goal", (given, last)),
            false => format!("the goal {} was snapped to the nearest cell within limits", cell(given)),
        });
    }
    if !route.reached() {
        let cells = if route.gap() == 1.0 { "cell" } else { "cells" };
        caveats.push(format!(
            "no goal can be reached, and {} is the nearest, {} {cells} away",
            cell(last),
            number(route.gap())
        ));
    }
    caveats
}

fn snapped(job: &Job, end: &str, (given, moved): (Cell, Cell)) -> String {
    format!("the {end} {} was snapped to {}", job.storeys.spot(given), job.storeys.spot(moved))
}

fn sentences(clauses: &[String]) -> String {
    clauses.iter().map(|clause| format!("{}{}.\n", clause[..1].to_uppercase(), &clause[1..])).collect()
}

fn waypoints(job: &Job, route: &Route) -> String {
    let cells = route.waypoints();
    if cells.is_empty() {
        return String::new();
    }
    let (title, spots) =
        (count(cells.len(), "waypoint", "waypoints"), cells.iter().map(|&cell| job.storeys.spot(cell)));
    if job.placement().is_none() {
        return format!("{title}: {}\n", spots.map(|spot| spot.to_string()).collect::<Vec<_>>().join(" "));
    }
    let mut text = format!(
        "{title}, with headings in radians:\n{}{:>8}{:>8}{:>14}{:>14}{:>10}\n",
        job.storeys.building().map_or("", |_| "  storey"),
        "row",
        "col",
        "x",
        "y",
        "heading"
    );
    for (Spot { storey, at: (row, col) }, [x, y, heading]) in spots.zip(job.storeys.poses(route, cells)) {
        let heading = if heading.is_nan() { "none".into() } else { format!("{heading:.3}") };
        text.extend(storey.map(|storey| format!("{storey:>8}")));
        text += &format!("{row:>8}{col:>8}{:>14}{:>14}{heading:>10}\n", number(x), number(y));
    }
    text
}

pub fn no_route(job: &Job, why: Option<Explanation>) -> String {
    let Some(why) = why else { return format!("No route {}.\n", endpoints(job)) };
    let hazard = match job.query.hazard().arrival() {
        Some(_) => "hazard",
        None if job.has_hazard() => "fire",
        None => "closures",
    };
    let mut text = format!("No route {}: {}.\n", endpoints(job), why.reason(hazard));
    let moves = ["start", "goal"]
        .into_iter()
        .zip(why.snapped)
        .filter_map(|(end, moved)| Some(snapped(job, end, moved?)));
    text += &sentences(&moves.collect::<Vec<_>>());
    let remedies = remedies(why);
    if !remedies.is_empty() {
        text += &format!("Try {remedies}.\n");
    }
    text
}

/// For a row of a table.
pub fn no_route_in_short(why: Option<Explanation>) -> String {
    let Some(why) = why else { return "no route".into() };
    match remedies(why) {
        remedies if remedies.is_empty() => format!("no route: {why}"),
        remedies => format!("no route: {why}; try {remedies}"),
    }
}

/// The flags that would help.
fn remedies(why: Explanation) -> String {
    why.remedies(|name| format!("--{}", name.replace('_', "-")), ' ').join(", or ")
}

pub fn tradeoffs(job: &Job, routes: &[Route]) -> String {
    let slack = |text: &str| if job.is_threatened() { format!("{text:>12}") } else { String::new() };
    let mut text = format!("{} {}:\n", count(routes.len(), "trade-off", "trade-offs"), endpoints(job));
    text += &format!("{:>12}{:>10}{:>10}{}\n", "cost", "steps", "breaches", slack("slack"));
    for route in routes {
        let slack = slack(&number(route.slack().unwrap_or(f64::INFINITY)));
        text +=
            &format!("{:>12}{:>10}{:>10}{slack}\n", number(route.cost()), route.steps(), route.breaches());
    }
    let mut said = Vec::new();
    for caveat in routes.iter().flat_map(|route| caveats(job, route)) {
        if !said.contains(&caveat) {
            said.push(caveat);
        }
    }
    text += &sentences(&said);
    text + &routes.iter().map(|route| waypoints(job, route)).collect::<String>()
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
