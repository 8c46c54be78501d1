//! Real terrain for the naive solver: the lengths of moves, and what slopes do to them.

use std::f64::consts::SQRT_2;

use gridway::{CellSize, Grid, Moves, Query, Slope};

use crate::case::{Case, Cell};
use crate::exact::Exact;
use crate::storeys::Storey;

pub const GRASS: [f64; 5] = [0.72, 6.0, 1.9998, -1.9998, -0.2125];

#[derive(Clone, Debug, Default)]
pub enum Pace {
    #[default]
    Even,
    Tobler,
    Langmuir([f64; 5]),
    Table(Vec<(f64, f64)>),
}

#[derive(Clone, Debug, Default)]
pub struct Ground {
    /// NaN only on blocked cells.
    pub heights: Option<Vec<Vec<f64>>>,
    pub pace: Pace,
    pub max_climb: Option<f64>,
    pub max_drop: Option<f64>,
    pub max_slope: Option<f64>,
    pub knights: bool,
    /// A cell's height, if it is not its width.
    pub cell_height: Option<f64>,
    /// Whether the cells grow wider and narrower from row to row.
    pub is_on_a_globe: bool,
    pub fire_diagonals: bool,
    pub fire_paces: Option<Vec<Vec<f64>>>,
    pub depart: f64,
}

fn sides(case: &Case, row: f64) -> (f64, f64) {
    let height = case.ground.cell_height.unwrap_or(case.cell_size);
    match case.ground.is_on_a_globe {
        true => (case.cell_size * (1.0 + (row / 3.0).sin() / 2.0), height * (1.0 + (row / 7.0).cos() / 8.0)),
        false => (case.cell_size, height),
    }
}

impl Ground {
    /// Whether prices are still of the form a + b√2.
    pub fn is_even(&self) -> bool {
        matches!(self.pace, Pace::Even) && self.cell_height.is_none() && !self.is_on_a_globe
    }

    pub fn give_to(&self, grid: &mut Grid, case: &Case, storey: Storey) {
        if let Some(heights) = &self.heights {
            grid.set_elevation(grid.shape(), &storey.sheet(heights)).unwrap();
        }
        if self.is_on_a_globe {
            grid.set_ground(|row| sides(case, storey.top as f64 + row)).unwrap();
        }
    }

    pub fn add_to(&self, mut query: Query, case: &Case) -> Query {
        query = match &self.pace {
            Pace::Even => query,
            Pace::Tobler => query.slope(Slope::Tobler),
            Pace::Langmuir(coefficients) => query.slope(Slope::Langmuir).langmuir(*coefficients),
            Pace::Table(rows) => query.slope(Slope::Table(rows.iter().rev().copied().collect())),
        };
        if self.knights {
            query = query.moves(Moves::Sixteen);
        }
        if let Some(paces) = &self.fire_paces {
            query = query.fire_pace_layer((case.rows(), case.cols()), paces.concat());
        }
        let (width, height) = sides(case, 0.0);
        query
            .cell_size_from(if self.is_on_a_globe {
                CellSize::Ground
            } else {
                CellSize::Sides(width, height)
            })
            .max_climb(self.max_climb.unwrap_or(f64::INFINITY))
            .max_drop(self.max_drop.unwrap_or(f64::INFINITY))
            .max_slope(self.max_slope.unwrap_or(90.0))
            .fire_moves(if self.fire_diagonals { Moves::Eight } else { Moves::Four })
            .depart(self.depart)
    }
}

/// The two cells that a knight's move crosses: those nearest to its middle.
pub fn crossed(from: Cell, to: Cell) -> Vec<Cell> {
    match (from.0.abs_diff(to.0), from.1.abs_diff(to.1)) {
        (2, 1) => vec![((from.0 + to.0) / 2, from.1), ((from.0 + to.0) / 2, to.1)],
        (1, 2) => vec![(from.0, (from.1 + to.1) / 2), (to.0, (from.1 + to.1) / 2)],
        _ => Vec::new(),
    }
}

pub fn length(case: &Case, from: Cell, to: Cell) -> f64 {
    let (width, height) = sides(case, (from.0 + to.0) as f64 / 2.0);
    let (rows, cols) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
    let line = (rows as f64 * height).hypot(cols as f64 * width);
    if (rows, cols) == (1, 1) { line * case.diagonal / SQRT_2 } else { line }
}

/// The moves off the map that a cell has, each with its length.
pub fn exits(case: &Case, cell @ (row, col): Cell) -> impl Iterator<Item = ((isize, isize), f64)> {
    let (body, (width, height)) = (case.traveller.overhang + 1, sides(case, row as f64));
    let ground = case.ground_storey();
    let ways = [
        (row == 0, (-1, 0), height),
        (row + body == ground.rows, (1, 0), height),
        (col == 0, (0, -1), width),
        (col + body == ground.cols, (0, 1), width),
    ];
    ways.into_iter()
        .filter(move |&(touches, way, _)| touches && ground.contains(cell) && case.passages.allow(cell, way))
        .map(|(_, way, length)| (way, length))
}

/// Of the shortest of them.
pub fn exit_length(case: &Case, cell: Cell) -> Option<f64> {
    exits(case, cell).map(|(_, length)| length).reduce(f64::min)
}

pub fn rise(case: &Case, from: Cell, to: Cell) -> Exact {
    let height = |(row, col): Cell| case.ground.heights.as_ref().map_or(0.0, |heights| heights[row][col]);
    Exact::of(height(to)) - Exact::of(height(from))
}

pub fn allows(ground: &Ground, length: f64, rise: Exact) -> bool {
    let degrees = rise.float().atan2(length).to_degrees();
    let is_in_table = match &ground.pace {
        Pace::Table(rows) => rows[0].0 - 1e-9 <= degrees && degrees <= rows[rows.len() - 1].0 + 1e-9,
        _ => true,
    };
    is_in_table
        && ground.max_climb.is_none_or(|most| rise <= Exact::of(most))
        && ground.max_drop.is_none_or(|most| Exact::ZERO - rise <= Exact::of(most))
        && ground.max_slope.is_none_or(|most| degrees.abs() <= most + 1e-9)
}

pub fn price(ground: &Ground, length: f64, cost: f64, rise: f64) -> Exact {
    let (level, slope) = (length * cost, rise / length);
    Exact::rough(match &ground.pace {
        Pace::Even => level,
        Pace::Tobler => level * 0.6 * (3.5 * (slope + 0.05).abs()).exp(),
        &Pace::Langmuir([a, b, c, d, e]) => {
            let k = match slope {
                0.0.. => b,
                _ if slope >= e - 1e-9 => c,
                _ => d,
            };
            level + a * length + k * rise
        }
        Pace::Table(rows) => {
            let degrees = slope.atan().to_degrees().clamp(rows[0].0, rows[rows.len() - 1].0);
            let pair = rows.windows(2).find(|pair| degrees <= pair[1].0).unwrap();
            level * (pair[0].1 + (pair[1].1 - pair[0].1) * (degrees - pair[0].0) / (pair[1].0 - pair[0].0))
        }
    })
}
