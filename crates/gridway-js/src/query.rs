//! A query but for its ends. The engine's table says which rules there are, and holds their defaults.

use gridway::{CellSize, Cells, Closure, Form, KEYWORDS, Link, Query, Slope};
use wasm_bindgen::prelude::*;

use crate::cells::cell;
use crate::errors::{Result, camel_case, choose, invalid};

/// A line for each rule, in the order in which they must be set: its name, and what it takes.
#[wasm_bindgen]
pub fn keywords() -> String {
    let lines =
        KEYWORDS.iter().map(|keyword| format!("{} {}", camel_case(keyword.name), keyword.form.name()));
    lines.collect::<Vec<_>>().join("\n")
}

/// The rules, the hazard and the passages. Searches that share one share the hazard's arrival times too.
#[wasm_bindgen]
pub struct Setting {
    pub(crate) query: Query,
    shape: (usize, usize),
}

impl Setting {
    fn change(&mut self, change: impl FnOnce(Query) -> Query) {
        self.query = change(std::mem::take(&mut self.query));
    }
}

#[wasm_bindgen]
impl Setting {
    /// For a grid of these rows and columns.
    #[wasm_bindgen(constructor)]
    pub fn new(rows: usize, cols: usize) -> Self {
        Self { query: Query::new(), shape: (rows, cols) }
    }

    /// Sets the rule at this place among the [`keywords`] to a word.
    #[wasm_bindgen(js_name = setWord)]
    pub fn set_word(&mut self, place: usize, word: &str) -> Result<()> {
        let (name, query) = (KEYWORDS[place].name, self.query.clone());
        self.query = match KEYWORDS[place].form {
            Form::Size(words, set) => set(query, choose(name, word, words)?),
            Form::Slope(words, set) => set(query, choose(name, word, words)?),
            Form::Word(words, set) => {
                let places: Vec<_> = words.iter().copied().zip(0..).collect();
                set(query, choose(name, word, &places)?)
            }
            _ => return Err(invalid(&format!("{name} takes no word"))),
        };
        Ok(())
    }

    /// The same with as many numbers as it takes. A count of infinity is `any`.
    #[wasm_bindgen(js_name = setNumbers)]
    pub fn set_numbers(&mut self, place: usize, numbers: &[f64]) -> Result<()> {
        let query = self.query.clone();
        self.query = match (KEYWORDS[place].form, numbers) {
            (Form::Number(set), &[number]) => set(query, number),
            (Form::Count(set) | Form::Whole(set), &[count]) => set(query, count as usize),
            (Form::Switch(set), &[is_on]) => set(query, is_on != 0.0),
            (Form::Pair(_, set), &[first, second]) => set(query, first, second),
            (Form::Five(_, set), &[a, b, c, d, e]) => set(query, [a, b, c, d, e]),
            (Form::Size(_, set), &[width, height]) => set(query, CellSize::Sides(width, height)),
            (Form::Slope(_, set), table) => {
                let rows = table.as_chunks().0.iter().map(|&[degrees, factor]| (degrees, factor));
                set(query, Slope::Table(rows.collect()))
            }
            _ => return Err(invalid(&format!("{} does not take these numbers", KEYWORDS[place].name))),
        };
        Ok(())
    }

    /// Each source is a cell and its ignition time. Neighbours that have one time are added together.
    pub fn fire(&mut self, sources: &[f64]) {
        for group in sources.as_chunks::<3>().0.chunk_by(|a, b| a[2] == b[2]) {
            let cells: Cells = group.iter().map(|&[row, col, _]| cell(row, col)).collect();
            self.change(|query| query.fire_at(cells, group[0][2]));
        }
    }

    pub fn arrival(&mut self, times: Vec<f64>) {
        let shape = self.shape;
        self.change(|query| query.arrival(shape, times));
    }

    #[wasm_bindgen(js_name = firePace)]
    pub fn fire_pace(&mut self, paces: Vec<f64>) {
        let shape = self.shape;
        self.change(|query| query.fire_pace_layer(shape, paces));
    }

    #[wasm_bindgen(js_name = hazardDuration)]
    pub fn hazard_duration(&mut self, durations: Vec<f64>) {
        let shape = self.shape;
        self.change(|query| query.hazard_duration_layer(shape, durations));
    }

    pub fn directions(&mut self, ways: &[u8]) {
        let shape = self.shape;
        self.change(|query| query.directions(shape, ways));
    }

    /// Each is two cells, a cost, and 1 if it is stairs.
    pub fn links(&mut self, links: &[f64]) {
        let link = |&[row, col, to_row, to_col, cost, is_stairs]: &[f64; 6]| {
            let new = if is_stairs == 1.0 { Link::stairs } else { Link::new };
            new(cell(row, col), cell(to_row, to_col)).with_cost(cost)
        };
        self.change(|query| query.link(links.as_chunks().0.iter().map(link)));
    }

    /// Each is a cell and two times.
    pub fn closed(&mut self, closures: &[f64]) {
        let closure = |&[row, col, from, until]: &[f64; 4]| Closure::new(cell(row, col), from, until);
        self.change(|query| query.closed(closures.as_chunks().0.iter().map(closure)));
    }

    /// Whether the grid's coordinates must give the cell size.
    #[wasm_bindgen(js_name = needsCoordinates)]
    pub fn needs_coordinates(&self) -> bool {
        !matches!(self.query.rules().cell_size, CellSize::Sides(..))
    }
}
