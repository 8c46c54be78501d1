//! The naive solver's first step: it snaps the ends, and puts cells off limits, cell by cell.

use std::borrow::Cow;
use std::f64::consts::SQRT_2;

use crate::case::{Case, Cell, Limits, cost_of};
use crate::exact::Exact;
use crate::waypoints::touched;

/// From a cell's centre to the nearest square of its storey that is not floor, if one is within `most`.
pub fn distance(case: &Case, (row, col): Cell, (width, height): (f64, f64), most: f64) -> f64 {
    let around = |middle: usize, side: f64, size: usize| {
        let reach = (most / side + 1.0).min(size as f64) as usize;
        middle.saturating_sub(reach)..size.min(middle + reach + 1)
    };
    let gap = |a: usize, b: usize| (a.abs_diff(b) as f64 - 0.5).max(0.0);
    let cells = around(row, height, case.rows())
        .flat_map(|row| around(col, width, case.cols()).map(move |col| (row, col)));
    let storey = case.storey_at((row, col));
    let squares = cells.filter(|&cell| !case.is_floor(cell) && storey.contains(cell));
    let squares =
        squares.map(|cell| (gap(cell.0, row) * height).powi(2) + (gap(cell.1, col) * width).powi(2));
    squares.fold(f64::INFINITY, f64::min).sqrt()
}

fn square(case: &Case, (top, left): Cell) -> impl Iterator<Item = Cell> + use<> {
    let more = case.traveller.overhang;
    (top..=top + more).flat_map(move |row| (left..=left + more).map(move |col| (row, col)))
}

/// With the avoided cells closed.
pub fn avoiding(case: &Case, limits: &Limits) -> Case {
    let mut closed = case.clone();
    let covered: Vec<Cell> = case
        .starts
        .iter()
        .chain(&case.goals)
        .flat_map(|&end| square(case, end).filter(move |&part| case.storey_at(end).contains(part)))
        .collect();
    for &cell in limits.avoid.iter().filter(|cell| !covered.contains(cell)) {
        closed.kinds[cell.0][cell.1] = if case.burns(cell) { b'o' } else { b'X' };
    }
    closed
}

/// With the cells closed that the clearance or the body forbids.
fn fitted(case: &Case, limits: &Limits) -> Case {
    let mut closed = case.clone();
    for cell @ (row, col) in case.cells() {
        if case.is_floor(cell) {
            let fits = square(case, cell)
                .all(|part| part.0 < case.rows() && part.1 < case.cols() && case.is_floor(part));
            if !fits || distance(case, cell, limits.resolution, limits.clearance) < limits.clearance - 1e-9 {
                closed.kinds[row][col] = b'o';
            }
        } else if case.kinds[row][col] == b'#' && case.traveller.overhang > 0 {
            closed.kinds[row][col] = b'X';
        }
    }
    closed
}

/// Where an end goes, on a map that is `fitted` but has nothing avoided.
pub fn landings(case: &Case, limits: &Limits, end: Cell) -> Vec<Cell> {
    let (width, height) = limits.resolution;
    let apart =
        |cell: Cell| (cell.0.abs_diff(end.0) as f64 * height).hypot(cell.1.abs_diff(end.1) as f64 * width);
    let is_in_sight = |cell| !case.burns(end) || touched(end, cell).iter().all(|&(cell, _)| case.burns(cell));
    let mut near: Vec<Cell> = case
        .cells()
        .filter(|&cell| case.storey_at(end).contains(cell))
        .filter(|&cell| case.is_floor(cell) && apart(cell) <= limits.snap + 1e-9 && is_in_sight(cell))
        .collect();
    let least = near.iter().map(|&cell| apart(cell)).fold(f64::INFINITY, f64::min);
    near.retain(|&cell| apart(cell) <= least + 1e-9);
    if near.is_empty() { vec![end] } else { near }
}

pub fn snapped(case: &Case, limits: &Limits) -> Case {
    let mut moved = case.clone();
    if limits.snap > 0.0 {
        let within = fitted(case, limits);
        let snap = |ends: &[Cell], costs: &[(Cell, f64)]| {
            let each = |&end: &Cell| {
                landings(&within, limits, end).into_iter().map(move |cell| (cell, cost_of(end, costs)))
            };
            let priced: Vec<(Cell, f64)> = ends.iter().flat_map(each).collect();
            (priced.iter().map(|&(cell, _)| cell).collect(), priced)
        };
        (moved.starts, moved.traveller.start_costs) = snap(&case.starts, &case.traveller.start_costs);
        (moved.goals, moved.traveller.goal_costs) = snap(&case.goals, &case.traveller.goal_costs);
    }
    moved
}

/// Up to a radius of 1.5 cells, the only distances are a half and half the square root of 2.
fn surcharge(case: &Case, cell: Cell, (radius, cost): (f64, f64)) -> Exact {
    assert!(radius <= 1.5);
    let distance = match distance(case, cell, (1.0, 1.0), radius) {
        distance if distance == 0.0 || distance >= radius => return Exact::ZERO,
        0.5 => Exact::of(0.5),
        _ => Exact::of(0.5).times(Exact::of(SQRT_2)),
    };
    Exact::of(cost) - Exact::of(cost / radius).times(distance)
}

/// The same query with its limits painted on the map.
pub fn applied(case: &Case) -> Cow<'_, Case> {
    let Some(limits) = &case.traveller.limits else { return Cow::Borrowed(case) };
    let obstacles = avoiding(&snapped(case, limits), limits);
    let mut found = fitted(&obstacles, limits);
    if limits.inflate.0 > 0.0 {
        let row =
            |row| (0..case.cols()).map(|col| surcharge(&obstacles, (row, col), limits.inflate)).collect();
        found.traveller.surcharges = (0..case.rows()).map(row).collect();
    }
    found.traveller.limits = None;
    Cow::Owned(found)
}

/// Whether every start is within limits, and no fire is on a shelter.
pub fn is_valid(case: &Case) -> bool {
    let found = applied(case);
    found.starts.iter().all(|&start| found.is_floor(start))
        && !(case.shelter && case.fires.iter().any(|(fire, _)| found.goals.contains(fire)))
}
