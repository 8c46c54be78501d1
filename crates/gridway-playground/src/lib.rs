//! The command's readers of maps and of judges' inputs, for the playground. It searches with the npm package, and
//! loads this much larger module only when it is given something to read.

use gridway::{Cell, Cells, Kind, Map, Minimize, Query, Symbol};
use gridway_io::Reader;
use gridway_judge::{BuiltIn, PROBLEMS};
use wasm_bindgen::prelude::*;

/// What reading a file may take.
const MAX_MEMORY: usize = 512 << 20;

/// A map, and the query that it asks by itself.
#[wasm_bindgen]
pub struct Reading {
    map: Map,
    query: Query,
    notes: Vec<String>,
}

/// A line for each judge's problem: its id, a space and its title. LeetCode's are left out, as their inputs
/// are maps that `readMap` takes.
#[wasm_bindgen]
pub fn problems() -> Vec<String> {
    let problems = PROBLEMS.iter().map(BuiltIn::problem).filter(|problem| problem.method().is_none());
    problems.map(|problem| format!("{} {}", problem.id, problem.title)).collect()
}

/// Reads the first case of an input to the problem with this id.
///
/// # Errors
/// If the input is not in that problem's format.
#[wasm_bindgen(js_name = readInput)]
pub fn read_input(id: &str, bytes: &[u8]) -> Result<Reading, JsError> {
    let problem = BuiltIn::named(id).map(BuiltIn::problem);
    let (first, count) =
        problem.ok_or_else(|| JsError::new("there is no such problem"))?.first_case(bytes)?;
    let (map, query) = first.ok_or_else(|| JsError::new("the input holds no case"))?;
    let notes = if count > 1 { vec![format!("this is the first of {count} cases")] } else { Vec::new() };
    Ok(Reading { map, query, notes })
}

/// Reads a map in any format that is one file. In a drawn maze, spaces are floor and lines are walls.
///
/// # Errors
/// If it is not a valid map.
#[wasm_bindgen(js_name = readMap)]
pub fn read_map(bytes: &[u8], is_maze: bool) -> Result<Reading, JsError> {
    let mut reader = Reader::new().max_memory(MAX_MEMORY);
    if is_maze {
        reader = reader.legend(' ', Symbol::Floor);
        for line in ['+', '-', '|'] {
            reader = reader.legend(line, Symbol::Wall);
        }
    }
    let file = reader.parse_map(bytes)?;
    let (map, mut notes) = (file.map, file.notes);
    if file.placement.is_some() {
        notes.push("its coordinates are left out, so each cell is 1 wide".into());
    }
    if !map.stairs.is_empty() {
        notes.push("its stairs are floor, as there is one storey".into());
    }
    let marked = Query::new().start(map.starts.clone()).goal(map.goals.clone()).fire(map.fires.clone());
    Ok(Reading { query: marked.or_default_ends(map.grid.shape()), map, notes })
}

fn flat(cells: &Cells) -> Vec<usize> {
    cells.iter().flat_map(|(row, col)| [row, col]).collect()
}

impl Reading {
    fn by_cell<T>(&self, value_at: impl Fn(Cell) -> T) -> Vec<T> {
        let (rows, cols) = self.map.grid.shape();
        (0..rows * cols).map(|index| value_at((index / cols, index % cols))).collect()
    }
}

/// Layers are in reading order, and cells are rows and columns in turn.
#[wasm_bindgen]
impl Reading {
    /// The rows and the columns.
    pub fn shape(&self) -> Vec<usize> {
        <[usize; 2]>::from(self.map.grid.shape()).into()
    }

    /// 0 for floor, 1 for wall and 2 for blocked.
    pub fn kinds(&self) -> Vec<u8> {
        self.by_cell(|cell| match self.map.grid.kind(cell) {
            Some(Kind::Floor) => 0,
            Some(Kind::Wall) => 1,
            _ => 2,
        })
    }

    /// 1 for a blocked cell, whose own has no effect.
    pub fn costs(&self) -> Vec<f64> {
        let grid = &self.map.grid;
        self.by_cell(|cell| grid.cost(cell).filter(|_| grid.kind(cell) != Some(Kind::Blocked)).unwrap_or(1.0))
    }

    /// The sum of the ways out of each cell, if some are one-way.
    pub fn ways(&self) -> Option<Vec<u8>> {
        self.map.directions.clone()
    }

    /// The starts.
    pub fn starts(&self) -> Vec<usize> {
        flat(self.query.starts())
    }

    /// None if the goal is the edge.
    pub fn goals(&self) -> Vec<usize> {
        flat(self.query.goals())
    }

    /// The sources of the fire.
    pub fn fires(&self) -> Vec<usize> {
        flat(&self.query.hazard().fire_cells())
    }

    /// The budget, if one is given.
    pub fn breaches(&self) -> Option<usize> {
        self.query.rules().breaches
    }

    /// Whether it asks for the fewest breaches, and not the least cost.
    #[wasm_bindgen(js_name = minimizesBreaches)]
    pub fn minimizes_breaches(&self) -> bool {
        self.query.rules().minimize == Minimize::Breaches
    }

    /// Whether the hazard stays out of the goals.
    pub fn shelter(&self) -> bool {
        self.query.rules().shelter
    }

    /// Choices made in reading that the user should hear of.
    pub fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }
}
