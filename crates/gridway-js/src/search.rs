//! The questions that can be put about a query on a grid.

use gridway::{Cause, Cells, FIELD_KINDS, Field, Place, Query};
use wasm_bindgen::prelude::*;

use crate::cells::{by_cell, cells_in, cells_of_rectangles, room};
use crate::errors::{Result, camel_case, choose, thrown};
use crate::grid::Grid;
use crate::packing::Packed;
use crate::query::Setting;

/// The scratch memory of all searches, and the query that was last [posed](Self::pose).
#[wasm_bindgen]
pub struct Searcher {
    searcher: gridway::Searcher,
    query: Query,
}

/// An answer in several parts, of which each question fills those that it says. Reading one copies it.
#[wasm_bindgen]
#[derive(Default)]
pub struct Answer {
    numbers: Vec<f64>,
    wholes: Vec<i32>,
    others: Vec<JsValue>,
}

#[wasm_bindgen]
impl Answer {
    /// Each part can be taken once.
    pub fn numbers(&mut self) -> Vec<f64> {
        std::mem::take(&mut self.numbers)
    }

    pub fn wholes(&mut self) -> Vec<i32> {
        std::mem::take(&mut self.wholes)
    }

    pub fn others(&mut self) -> Vec<JsValue> {
        std::mem::take(&mut self.others)
    }
}

/// Each place is its cost, the count of its cells, and those.
fn places(mut numbers: &[f64]) -> Vec<Place> {
    let mut places = Vec::new();
    while let [cost, count, rest @ ..] = numbers {
        let (cells, after) = rest.split_at(2 * *count as usize);
        places.push(Place::new(cells_in(cells).collect::<Cells>()).with_cost(*cost));
        numbers = after;
    }
    places
}

fn values(field: &Field) -> Result<Vec<f64>> {
    let count = field.shape().0 * field.shape().1;
    let mut values = room(count)?;
    values.resize(count, 0.0);
    field.copy_to(&mut values);
    Ok(values)
}

#[wasm_bindgen]
impl Searcher {
    #[wasm_bindgen(constructor)]
    pub fn new(max_memory: f64) -> Self {
        Self { searcher: gridway::Searcher::with_max_memory(max_memory as usize), query: Query::new() }
    }

    /// Begins a query from one cell to another.
    pub fn between(&mut self, setting: &Setting, row: usize, col: usize, to_row: usize, to_col: usize) {
        self.query = setting.query.clone().start((row, col)).goal((to_row, to_col));
    }

    /// Begins a query between lists of places. With `exits`, the goal is the edge.
    pub fn pose(&mut self, setting: &Setting, starts: &[f64], goals: &[f64], exits: bool) {
        let mut query = setting.query.clone();
        if !starts.is_empty() {
            query = query.start_places(places(starts));
        }
        if !goals.is_empty() {
            query = query.goal_places(places(goals));
        }
        self.query = if exits { query.goal_edge() } else { query };
    }

    /// Adds rectangles to avoid to the query.
    pub fn avoid(&mut self, rectangles: &[f64]) {
        self.query = self.query.clone().avoid(cells_of_rectangles(rectangles).collect::<Cells>());
    }

    /// Finds what is wrong with the query whatever its ends.
    pub fn check(&mut self, grid: &Grid) -> Result<()> {
        self.searcher.check(&grid.0, &self.query).map_err(thrown)
    }

    pub fn route(&mut self, grid: &Grid) -> Result<Vec<f64>> {
        let (route, mut packed) =
            (self.searcher.route(&grid.0, &self.query).map_err(thrown)?, Packed::default());
        packed.route(route.as_ref(), &self.query);
        Ok(packed.0)
    }

    /// The routes, and then a missing one.
    pub fn tradeoffs(&mut self, grid: &Grid) -> Result<Vec<f64>> {
        let mut packed = Packed::default();
        for route in self.searcher.tradeoffs(&grid.0, &self.query).map_err(thrown)? {
            packed.route(Some(&route), &self.query);
        }
        packed.route(None, &self.query);
        Ok(packed.0)
    }

    /// The others are the cause, the reason and the remedies.
    pub fn explain(&mut self, grid: &Grid) -> Result<Answer> {
        let (why, mut packed) =
            (self.searcher.explain(&grid.0, &self.query).map_err(thrown)?, Packed::default());
        packed.flag(why.without_hazard);
        packed.number(why.breaches_needed.map(|count| count as f64));
        packed.flag(why.at_goal);
        for snapped in why.snapped {
            packed.cell(snapped.map(|(given, _)| given));
            packed.cell(snapped.map(|(_, moved)| moved));
        }
        let remedies = why.remedies(camel_case, '=').join(", or ").replace('=', ": ");
        let others = vec![why.cause.map(Cause::name).into(), why.reason("hazard").into(), remedies.into()];
        Ok(Answer { numbers: packed.0, others, ..Answer::default() })
    }

    pub fn field(&mut self, grid: &Grid, kind: &str) -> Result<Vec<f64>> {
        let kind = choose("kind", kind, FIELD_KINDS)?;
        values(&self.searcher.field(&grid.0, &self.query, kind).map_err(thrown)?)
    }

    /// The numbers are the field, and the wholes the cell that each leads to, as an index in reading order.
    pub fn flow(&mut self, grid: &Grid, kind: &str) -> Result<Answer> {
        let is_to_goal = choose("kind", kind, &[("to-goal", true), ("leave-by", false)])?;
        let search = if is_to_goal { gridway::Searcher::flow } else { gridway::Searcher::leave_by_flow };
        let (flow, shape) =
            (search(&mut self.searcher, &grid.0, &self.query).map_err(thrown)?, grid.0.shape());
        let wholes = by_cell(shape, |(row, col)| {
            let (down, right) = flow.next((row, col)).unwrap_or((0, 0));
            (row.wrapping_add_signed(down) * shape.1 + col.wrapping_add_signed(right)) as i32
        })?;
        Ok(Answer { numbers: values(flow.totals())?, wholes, ..Answer::default() })
    }

    /// The numbers are the field, and the wholes each cell's owner by its place in the order given, from 1, or else 0.
    pub fn allocation(&mut self, grid: &Grid, kind: &str) -> Result<Answer> {
        let kind = choose("kind", kind, FIELD_KINDS)?;
        let found = self.searcher.allocation(&grid.0, &self.query, kind).map_err(thrown)?;
        let wholes = by_cell(grid.0.shape(), |cell| found.get(cell).map_or(0, |index| index as i32 + 1))?;
        Ok(Answer { numbers: values(found.field())?, wholes, ..Answer::default() })
    }

    /// The others are each start's error or null. The numbers are the goal, the leave-by time and the route of each
    /// that has no error.
    #[wasm_bindgen(js_name = eachStart)]
    pub fn each_start(&mut self, grid: &Grid) -> Result<Answer> {
        let (mut packed, mut others) = (Packed::default(), Vec::new());
        for trip in self.searcher.each_start(&grid.0, &self.query).map_err(thrown)? {
            if let Ok(trip) = &trip {
                packed.number(trip.goal.map(|index| index as f64));
                packed.number(trip.leave_by);
                packed.route(trip.route.as_ref(), &self.query);
            }
            others.push(trip.err().map_or(JsValue::NULL, thrown));
        }
        Ok(Answer { numbers: packed.0, others, ..Answer::default() })
    }

    /// The others are each start's error or null, and the numbers the row of each that has no error.
    pub fn matrix(&mut self, grid: &Grid) -> Result<Answer> {
        let mut answer = Answer::default();
        for row in self.searcher.matrix(&grid.0, &self.query).map_err(thrown)? {
            answer.numbers.extend(row.iter().flatten());
            answer.others.push(row.err().map_or(JsValue::NULL, thrown));
        }
        Ok(answer)
    }
}
