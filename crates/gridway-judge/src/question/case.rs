//! One case of an input, as the engine's grid and query.

use gridway::{
    Cell, Cells, Closure, EVERY_WAY, Field, FieldKind, Grid, Kind, Link, Query, Remedy, Route, Searcher,
};

use super::ground::Ground;
use super::keywords;
use super::places::{Place, Places, corners};
use super::rules::{Goal, Question, Rule, Setting, Sheet, Site, checked_cost};
use crate::error::{Error, Result};
use crate::formula::{Facts, Formula};
use crate::layout::{Draft, Filled, Layout};
use crate::text::Reading;

pub(crate) struct Case<'a> {
    layout: &'a Layout,
    question: &'a Question,
    draft: Draft,
    row_lines: Vec<usize>,
    pub ground: Ground,
    pub query: Query,
}

impl<'a> Case<'a> {
    pub fn new(layout: &'a Layout, question: &'a Question, reading: Reading) -> Result<Self> {
        let Reading { draft, storeys, row_lines } = reading;
        let ground = Ground::new(question, layout.filled(&draft), storeys)?;
        let mut case = Self { layout, question, draft, row_lines, ground, query: Query::new() };
        case.query = case.query_with(&question.settings)?;
        Ok(case)
    }

    pub fn facts(&self) -> Filled<'_> {
        self.layout.filled(&self.draft)
    }

    pub fn total(&self, query: &Query, searcher: &mut Searcher) -> Result<Option<f64>> {
        Ok(self.ask(query, |grid, query| searcher.total(grid, query))?.flatten())
    }

    pub fn route(&self, query: &Query, searcher: &mut Searcher) -> Result<Option<Route>> {
        Ok(self.ask(query, |grid, query| searcher.route(grid, query))?.flatten())
    }

    /// `None` if the case lacks the ends that the field needs.
    pub fn field(&self, kind: FieldKind, searcher: &mut Searcher) -> Result<Option<Field>> {
        self.ask(&self.query, |grid, query| searcher.field(grid, query, kind))
    }

    /// `None` if the case has no start or no goal, which an input may well lack.
    fn ask<T>(
        &self,
        query: &Query,
        mut search: impl FnMut(&Grid, &Query) -> std::result::Result<T, gridway::Error>,
    ) -> Result<Option<T>> {
        use gridway::Error::{Invalid, NotFloor};
        let error = match search(self.ground.grid(), query) {
            Ok(found) => return Ok(Some(found)),
            Err(Invalid { remedy: Some(Remedy::GiveStart | Remedy::GiveGoal), .. }) => return Ok(None),
            Err(NotFloor { role: "start", .. }) if !self.question.has_open_ends => return Ok(None),
            Err(error @ NotFloor { cell, storey, .. }) => {
                let error = self.at_cell(storey.unwrap_or(0), cell, error);
                return Err(error
                    .adding("a problem that allows this says open_ends = false")
                    .into_broken_promise());
            }
            Err(error @ Invalid { .. }) => error.to_string(),
            Err(error) => return Err(error.into()),
        };
        // The engine does not say which rule it refuses: it is the first with which it says the same.
        let settings = &self.question.settings;
        for count in 1..=settings.len() {
            let query = self.query_with(&settings[..count])?;
            if search(self.ground.grid(), &query).is_err_and(|again| again.to_string() == error) {
                return Err(settings[count - 1].spot.error(error));
            }
        }
        Err(self.question.spot.error(error))
    }

    fn at_cell(&self, storey: usize, (row, col): Cell, error: gridway::Error) -> Error {
        let width = if self.layout.is_spaced { 2 } else { 1 };
        match self.row_lines.get(storey * self.facts().shape()[1] + row) {
            Some(&line) => Error::at(line, col * width + 1, error),
            None => error.into(),
        }
    }

    fn query_with(&self, settings: &[Setting]) -> Result<Query> {
        let marks = &self.ground.marks;
        let mut query = Query::new().fire(marks.fires.clone()).link(self.stairs()?);
        if let Some(ways) = &marks.directions {
            query = query.directions(self.ground.grid().shape(), ways);
        }
        for Setting { rule, .. } in settings {
            query = match rule {
                Rule::Keyword(keyword, values) => keywords::set(query, keyword, values, &self.facts())?,
                Rule::Sheet(sheet, formula) => self.with_sheet(query, *sheet, formula)?,
                Rule::Site(
                    Site::Zone | Site::Wall | Site::Floor | Site::KeepOut | Site::From | Site::To,
                    _,
                ) => query,
                Rule::Site(site, places) => self.with_places(query, *site, &places.list(&self.facts())?),
            };
        }
        self.with_ends(query)
    }

    /// Those that are marked or everywhere.
    fn stairs(&self) -> Result<Vec<Link>> {
        let stairs = match self.question.has_stairs_everywhere {
            true => self.ground.stairs_everywhere(),
            false => self.ground.marks.stairs.clone(),
        };
        let Some(formula) = &self.question.stairs_cost else { return Ok(stairs) };
        let cost = checked_cost("the cost of stairs", formula.number(&self.facts())?, &formula.spot)?;
        Ok(stairs.into_iter().map(|flight| flight.with_cost(cost)).collect())
    }

    fn with_sheet(&self, query: Query, sheet: Sheet, formula: &Formula) -> Result<Query> {
        let (shape, layer) =
            (self.ground.grid().shape(), |between| self.ground.layer(formula, &self.facts(), between));
        Ok(match sheet {
            Sheet::Cost | Sheet::Elevation => query,
            Sheet::Arrival => query.arrival(shape, layer(f64::INFINITY)?),
            Sheet::FirePace => query.fire_pace_layer(shape, layer(f64::INFINITY)?),
            Sheet::HazardDuration => query.hazard_duration_layer(shape, layer(f64::INFINITY)?),
            Sheet::Directions => {
                let sums = layer(EVERY_WAY.into())?;
                if let Some(sum) = sums.iter().find(|&&sum| f64::from((sum as u8).min(EVERY_WAY)) != sum) {
                    let ways = "1 east, 2 south, 4 west and 8 north";
                    return Err(formula.spot.error(format!("expected a sum of {ways}, not {sum}")));
                }
                query.directions(shape, &sums.iter().map(|&sum| sum as u8).collect::<Vec<_>>())
            }
        })
    }

    fn with_places(&self, mut query: Query, site: Site, places: &[Place]) -> Query {
        let ground = &self.ground;
        match site {
            Site::Fire => {
                let mut sources: Vec<(f64, Cell)> = places
                    .iter()
                    .map(|place| (number_or(place, 0.0), ground.cell(place.positions[0])))
                    .collect();
                sources.sort_by(|a, b| a.0.total_cmp(&b.0));
                for lit in sources.chunk_by(|a, b| a.0 == b.0) {
                    query = query.fire_at(lit.iter().map(|&(_, cell)| cell).collect::<Cells>(), lit[0].0);
                }
                query
            }
            Site::Avoid => {
                let cells = places.iter().flat_map(|place| ground.cells(place));
                let avoided: Cells = query.avoided().iter().chain(cells).collect();
                query.avoid(avoided)
            }
            Site::Link | Site::Stairs => {
                let join = if site == Site::Link { Link::new } else { Link::stairs };
                query.link(places.iter().map(|place| {
                    let [from, to] = place.positions.map(|position| ground.cell(position));
                    join(from, to).with_cost(number_or(place, 1.0))
                }))
            }
            Site::Closed => {
                let mut closures = Vec::new();
                for place in places.iter().filter(|place| place.numbers[0] != place.numbers[1]) {
                    let close = |cell| Closure::new(cell, place.numbers[0], place.numbers[1]);
                    closures.extend(ground.cells(place).into_iter().map(close));
                }
                query.closed(closures)
            }
            Site::Zone | Site::Wall | Site::Floor | Site::KeepOut | Site::From | Site::To => query,
        }
    }

    fn with_ends(&self, query: Query) -> Result<Query> {
        let ([first, last], marks) = (corners(self.facts().shape()), &self.ground.marks);
        let (mut starts, mut goals) =
            (self.ends(Site::From, &marks.starts)?, self.ends(Site::To, &marks.goals)?);
        if self.question.starts_in_corner {
            starts.push((self.ground.cell(first), 0.0));
        }
        // A condition such as `row == 0` promises nothing of the cells that meet it.
        let is_condition =
            |setting: &Setting| matches!(setting.rule, Rule::Site(Site::From, Places::Where(_)));
        let may_be_closed = !self.question.has_open_ends || self.question.settings.iter().any(is_condition);
        if may_be_closed && query.rules().snap == 0.0 {
            starts.retain(|&(start, _)| self.ground.grid().kind(start) == Some(Kind::Floor));
        }
        if self.question.goal == Goal::Corner {
            goals.push((self.ground.cell(last), 0.0));
        }
        let query = query.start_costs(starts).goal_costs(goals);
        Ok(if self.question.goal == Goal::Edge { query.goal_edge() } else { query })
    }

    /// The starts or the goals, each with its cost.
    fn ends(&self, wanted: Site, marked: &Cells) -> Result<Vec<(Cell, f64)>> {
        let mut ends: Vec<(Cell, f64)> = marked.iter().map(|cell| (cell, 0.0)).collect();
        for setting in &self.question.settings {
            let Rule::Site(site, places) = &setting.rule else { continue };
            if *site != wanted {
                continue;
            }
            for place in places.list(&self.facts())? {
                let cost = checked_cost("an end's cost", number_or(&place, 0.0), &setting.spot)?;
                ends.push((self.ground.cell(place.positions[0]), cost));
            }
        }
        Ok(ends)
    }
}

fn number_or(place: &Place, default: f64) -> f64 {
    place.numbers.first().copied().unwrap_or(default)
}
