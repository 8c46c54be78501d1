//! A solver that follows the rules to the letter and shares no code with the engine.

use std::collections::VecDeque;

use crate::case::{Case, Cell};

/// Cost, steps and breaches.
pub type Totals = (f64, usize, usize);

pub fn arrival(case: &Case) -> Vec<Vec<f64>> {
    let is_sheltered = |cell: Cell| case.shelter && case.goals.contains(&cell);
    let mut times = vec![vec![f64::INFINITY; case.cols()]; case.rows()];
    for &(source, ignition) in &case.fires {
        let mut seen = vec![vec![false; case.cols()]; case.rows()];
        let mut queue = VecDeque::from([(source, 0.0)]);
        while let Some((cell @ (row, col), distance)) = queue.pop_front() {
            if !seen[row][col] && case.is_floor(cell) && !is_sheltered(cell) {
                seen[row][col] = true;
                times[row][col] = times[row][col].min(ignition + case.pace * distance);
                let sides = [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter();
                queue.extend(
                    sides.filter_map(|side| shifted(case, cell, side)).map(|next| (next, distance + 1.0)),
                );
            }
        }
    }
    for cell @ (row, col) in case.cells().filter(|&cell| !is_sheltered(cell)) {
        if let Some(layer) = &case.layer {
            times[row][col] = times[row][col].min(layer[cell.0][cell.1]);
        }
    }
    times
}

fn shifted(case: &Case, (row, col): Cell, (down, right): (isize, isize)) -> Option<Cell> {
    let cell = (row.checked_add_signed(down)?, col.checked_add_signed(right)?);
    (cell.0 < case.rows() && cell.1 < case.cols()).then_some(cell)
}

/// The price of a move and the breaches it takes, if the rules allow it.
pub fn price(case: &Case, from: Cell, to: Cell) -> Option<(f64, usize)> {
    let length = match (from.0.abs_diff(to.0), from.1.abs_diff(to.1)) {
        (0, 1) | (1, 0) => 1.0,
        (1, 1) if case.eight => {
            let floors =
                usize::from(case.is_floor((from.0, to.1))) + usize::from(case.is_floor((to.0, from.1)));
            (floors >= case.floors_beside).then_some(case.diagonal)?
        }
        _ => return None,
    };
    let (left, entered) = (case.costs[from.0][from.1], case.costs[to.0][to.1]);
    let price = length * case.cell_size * if case.average { (left + entered) / 2.0 } else { entered };
    match case.kinds[to.0][to.1] {
        b'.' => Some((price, 0)),
        b'#' => Some((price + case.breach_cost, 1)),
        _ => None,
    }
}

pub fn moves(case: &Case, from: Cell) -> Vec<(Cell, f64, usize)> {
    let around =
        (-1..=1).flat_map(|down| (-1..=1).filter_map(move |right| shifted(case, from, (down, right))));
    around.filter_map(|to| price(case, from, to).map(|(price, breaches)| (to, price, breaches))).collect()
}

pub fn time(case: &Case, (cost, steps, _): Totals) -> f64 {
    if case.cost_clock { cost } else { steps as f64 }
}

/// Adds `new` unless something is at least as good in all three totals, and drops what it beats.
fn admit(front: &mut Vec<Totals>, new: Totals) -> bool {
    let covers = |a: Totals, b: Totals| a.0 <= b.0 + 1e-9 * b.0.min(1.0) && a.1 <= b.1 && a.2 <= b.2;
    if front.iter().any(|&old| covers(old, new)) {
        return false;
    }
    front.retain(|&old| !covers(new, old));
    front.push(new);
    true
}

/// For each cell, the totals of every safe way to it that no other beats.
pub fn ways(case: &Case) -> Vec<Vec<Vec<Totals>>> {
    let arrival = arrival(case);
    let mut fronts = vec![vec![Vec::new(); case.cols()]; case.rows()];
    let mut queue: VecDeque<_> = case.starts.iter().map(|&start| (start, (0.0, 0, 0))).collect();
    while let Some((cell @ (row, col), totals)) = queue.pop_front() {
        let is_allowed = totals.2 <= case.allowance() && time(case, totals) + case.margin < arrival[row][col];
        if is_allowed && admit(&mut fronts[row][col], totals) {
            for (next, price, breaches) in moves(case, cell) {
                queue.push_back((next, (totals.0 + price, totals.1 + 1, totals.2 + breaches)));
            }
        }
    }
    fronts
}

/// The totals on finishing at `cell`, if a route may.
pub fn finish(case: &Case, cell: Cell, totals: Totals) -> Option<Totals> {
    if !case.edge {
        return case.goals.contains(&cell).then_some(totals);
    }
    let on_border = cell.0 == 0 || cell.1 == 0 || cell.0 + 1 == case.rows() || cell.1 + 1 == case.cols();
    on_border.then(|| (totals.0 + case.cell_size * case.costs[cell.0][cell.1], totals.1 + 1, totals.2))
}

/// By cost, then steps.
pub fn tradeoffs(case: &Case) -> Vec<Totals> {
    let (ways, mut front) = (ways(case), Vec::new());
    for cell in case.cells() {
        for totals in ways[cell.0][cell.1].iter().filter_map(|&totals| finish(case, cell, totals)) {
            admit(&mut front, totals);
        }
    }
    front.sort_by(|&a, &b| rank(0, a).partial_cmp(&rank(0, b)).unwrap());
    front
}

/// The order of an objective: 0 is cost, 1 steps and 2 breaches. Costs that differ only by rounding tie.
fn rank(objective: usize, (cost, steps, breaches): Totals) -> [f64; 4] {
    let totals = [(cost * 1e7).round(), steps as f64, breaches as f64];
    [totals[objective], totals[0], totals[1], totals[2]]
}

pub fn least(case: &Case, front: &[Totals]) -> Option<Totals> {
    front
        .iter()
        .copied()
        .min_by(|&a, &b| rank(case.objective, a).partial_cmp(&rank(case.objective, b)).unwrap())
}

pub fn minimized(case: &Case, (cost, steps, breaches): Totals) -> f64 {
    [cost, steps as f64, breaches as f64][case.objective]
}

/// The least minimized total from the starts to each cell.
pub fn from_start(case: &Case) -> Vec<f64> {
    let best =
        |front: &Vec<Totals>| least(case, front).map_or(f64::INFINITY, |totals| minimized(case, totals));
    ways(case).iter().flatten().map(best).collect()
}

/// The same from each floor cell to the goals, by a search of its own for each.
pub fn to_goal(case: &Case) -> Vec<f64> {
    let from = |start: Cell| least(case, &tradeoffs(&Case { starts: vec![start], ..case.clone() }));
    let best = |cell| case.is_floor(cell).then(|| from(cell)).flatten();
    case.cells().map(|cell| best(cell).map_or(f64::INFINITY, |totals| minimized(case, totals))).collect()
}

/// Improves the latest time for every cell and number of breaches left, until nothing changes.
pub fn leave_by(case: &Case) -> Vec<f64> {
    let arrival = arrival(case);
    let budget = case.allowance().min(case.cells().filter(|&cell| !case.is_floor(cell)).count());
    let mut latest = vec![vec![vec![f64::NEG_INFINITY; case.cols()]; case.rows()]; budget + 1];
    for left in 0..=budget {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for cell @ (row, col) in case.cells() {
                let mut best =
                    if finish(case, cell, (0.0, 0, 0)).is_some() { f64::INFINITY } else { f64::NEG_INFINITY };
                for (next, price, breaches) in moves(case, cell).into_iter().filter(|step| step.2 <= left) {
                    best = best.max(latest[left - breaches][next.0][next.1] - time(case, (price, 1, 0)));
                }
                best = best.min(arrival[row][col] - case.margin);
                has_changed |= best > latest[left][row][col];
                latest[left][row][col] = best;
            }
        }
    }
    case.cells()
        .map(|cell| if case.is_floor(cell) { latest[budget][cell.0][cell.1] } else { f64::NEG_INFINITY })
        .collect()
}
