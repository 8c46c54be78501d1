//! The case that a solution got wrong, with the right route, in a form that can be drawn.

use gridway::{Building, Cell, Field, FieldKind, Grid, Kind, Map, Query, Route, Searcher};

use super::failure::Failure;
use super::race::{Mistake, Race};
use crate::error::Result;
use crate::formula::{Name, Value};
use crate::problem::Problem;
use crate::question::{Case, Output};

/// A map of zones with a longer side than this is drawn with its equal lines merged.
const LONGEST_SIDE: usize = 60;

/// A map with the right route.
pub struct Picture {
    /// The map, with its starts, goals and fires marked.
    pub map: Map,
    /// If the map is its grid.
    pub building: Option<Building>,
    /// For its links and closures.
    pub query: Query,
    /// When the fire reaches each cell, if there is one.
    pub arrival: Option<Field>,
    /// The right route, if there is one.
    pub route: Option<Route>,
    /// The route's cells, if the map has its equal lines merged.
    pub merged_path: Option<Vec<Cell>>,
    /// Where the fire decides the answer, if it does.
    pub race: Option<Race>,
    /// What a reader needs to know to read it.
    pub caption: String,
}

impl Failure {
    /// The first case whose output differs. `None` if the problem asks for no route, or if the engine's answers are not
    /// the expected ones, as may be with a reference.
    pub fn picture(&self, problem: &Problem) -> Option<Picture> {
        let (output, mut searcher) =
            (problem.output.as_ref().filter(|output| output.asks_route())?, Searcher::new());
        if !problem.accepts(&self.input, &problem.solve(self.input.as_bytes()).ok()?, &self.expected) {
            return None;
        }
        let (wrong_line, mut lines) = (problem.first_wrong_line(&self.expected, &self.got).unwrap_or(0), 0);
        for (number, draft) in (1..).zip(&self.drafts) {
            let case = problem.case(draft.clone()).ok()?;
            let first_line = lines;
            lines += output.of(&case, &case.query, number, &mut searcher).ok()?.split('\n').count();
            if wrong_line < lines || number == self.drafts.len() {
                let place = if self.drafts.len() > 1 { format!(" in case {number}") } else { String::new() };
                let got: String = self.got.split_inclusive('\n').skip(first_line).collect();
                return picture_of(
                    &Mistake { case: &case, number, output, got: &got },
                    &place,
                    &mut searcher,
                )
                .ok();
            }
        }
        None
    }
}

fn picture_of(mistake: &Mistake, place: &str, searcher: &mut Searcher) -> Result<Picture> {
    let Mistake { case, output, .. } = *mistake;
    let query = latest_if_asked(case, output, searcher)?;
    let route = case.route(&query, searcher)?;
    let arrival = if query.hazard().is_empty() { None } else { case.field(FieldKind::Arrival, searcher)? };
    // With waiting, no one cell decides.
    let race = match arrival.as_ref().filter(|_| !query.may_wait()) {
        Some(arrival) => mistake.race(&query, route.as_ref(), arrival, searcher)?,
        None => None,
    };
    let mut picture = Picture {
        map: searcher.map_to_draw(case.ground.grid(), &query)?,
        building: case.ground.building().cloned(),
        caption: match &route {
            Some(route) => format!("The right route{place}{}", waits(case, route)),
            None => format!("There is no route{place}"),
        },
        merged_path: None,
        query,
        arrival,
        route,
        race,
    };
    let (rows, cols) = picture.map.grid.shape();
    let is_plain =
        picture.building.is_none() && picture.arrival.is_none() && picture.query.links().is_empty();
    if !case.facts().layout.has_map()
        && rows.max(cols) > LONGEST_SIDE
        && is_plain
        && !picture.query.may_wait()
    {
        picture.merge_equal_lines()?;
    }
    Ok(picture)
}

/// For the caption, as the drawing hides a wait on the start and does not say how long any is.
fn waits(case: &Case, route: &Route) -> String {
    let wait = |&(index, duration): &(usize, f64)| {
        format!("{} at {}", Value::Number(duration), case.ground.name(route.path()[index]))
    };
    match route.waits() {
        [] => String::new(),
        waits => format!(
            ", which waits {} (counted from 0)",
            waits.iter().map(wait).collect::<Vec<_>>().join(" and ")
        ),
    }
}

/// A problem that asks how late one can leave is shown with the traveller leaving that late.
fn latest_if_asked(case: &Case, output: &Output, searcher: &mut Searcher) -> Result<Query> {
    let (query, kind) = (case.query.clone(), FieldKind::LeaveBy);
    let field = if output.names(Name::Field(kind)) { case.field(kind, searcher)? } else { None };
    let leave_by = query.starts().iter().filter_map(|start| field.as_ref()?.get(start)).reduce(f64::max);
    Ok(match leave_by.map(|time| time.ceil() - 1.0) {
        Some(latest) if latest.is_finite() && latest > query.rules().depart => query.depart(latest),
        _ => query,
    })
}

impl Picture {
    /// Draws each run of equal rows, and of equal columns, as one.
    fn merge_equal_lines(&mut self) -> Result<()> {
        let (old, (height, width)) = (&self.map, self.map.grid.shape());
        let look = |cell| {
            (old.grid.kind(cell), old.grid.cost(cell), old.starts.contains(cell), old.goals.contains(cell))
        };
        let rows = firsts_of_runs(height, width, |row, col| look((row, col)));
        let cols = firsts_of_runs(width, height, |col, row| look((row, col)));
        let mut map = Map::from(Grid::new(rows.len(), cols.len())?);
        for cell in (0..rows.len()).flat_map(|row| (0..cols.len()).map(move |col| (row, col))) {
            let (kind, cost, ..) = look((rows[cell.0], cols[cell.1]));
            map.grid.set_kind(cell, kind.unwrap_or(Kind::Blocked))?;
            map.grid.set_cost(cell, cost.filter(|cost| cost.is_finite()).unwrap_or(0.0))?;
        }
        let band = |firsts: &[usize], line: usize| firsts.partition_point(|&first| first <= line) - 1;
        let merged = |(row, col)| (band(&rows, row), band(&cols, col));
        (map.starts, map.goals) =
            (old.starts.iter().map(merged).collect(), old.goals.iter().map(merged).collect());
        // Going back and forth inside a band would draw loops that the route does not have.
        let mut path: Vec<Cell> = Vec::new();
        for cell in self.route.iter().flat_map(Route::path).copied().map(merged) {
            path.truncate(path.iter().position(|&seen| seen == cell).unwrap_or(path.len()));
            path.push(cell);
        }
        self.caption += &format!(", with equal lines merged (rows begin at {rows:?}, columns at {cols:?})");
        (self.map, self.merged_path) = (map, Some(path));
        Ok(())
    }
}

/// The lines that differ from the one before. `look` takes a line and a place along it.
fn firsts_of_runs<T: PartialEq>(lines: usize, length: usize, look: impl Fn(usize, usize) -> T) -> Vec<usize> {
    (0..lines)
        .filter(|&line| line == 0 || (0..length).any(|along| look(line, along) != look(line - 1, along)))
        .collect()
}
