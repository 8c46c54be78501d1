//! A solver that follows the rules to the letter in exact arithmetic, and shares no code with the engine.

use std::collections::{BTreeMap, VecDeque};

use crate::case::{Case, Cell, cost_of};
use crate::exact::Exact;
use crate::limits::applied;

/// Cost, steps and breaches.
pub type Totals = (Exact, usize, usize);

pub const AT_START: Totals = (Exact::ZERO, 0, 0);

pub fn arrival(case: &Case) -> Vec<Vec<Exact>> {
    let case = &*applied(case);
    let is_sheltered = |cell: Cell| case.shelter && case.goals.contains(&cell);
    let mut times = vec![vec![Exact::INFINITY; case.cols()]; case.rows()];
    for &(source, ignition) in &case.fires {
        let mut seen = vec![vec![false; case.cols()]; case.rows()];
        let mut queue = VecDeque::from([(source, Exact::of(ignition))]);
        while let Some((cell @ (row, col), time)) = queue.pop_front() {
            if !seen[row][col] && case.burns(cell) && !is_sheltered(cell) {
                seen[row][col] = true;
                times[row][col] = times[row][col].min(time);
                let sides = [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter();
                queue.extend(
                    sides
                        .filter_map(|side| shifted(case, cell, side))
                        .map(|next| (next, time + Exact::of(case.pace))),
                );
            }
        }
    }
    for cell @ (row, col) in case.cells().filter(|&cell| !is_sheltered(cell)) {
        if let Some(layer) = &case.layer {
            times[row][col] = times[row][col].min(Exact::of(layer[cell.0][cell.1]));
        }
    }
    times
}

fn shifted(case: &Case, (row, col): Cell, (down, right): (isize, isize)) -> Option<Cell> {
    let cell = (row.checked_add_signed(down)?, col.checked_add_signed(right)?);
    (cell.0 < case.rows() && cell.1 < case.cols()).then_some(cell)
}

pub fn cost(case: &Case, (row, col): Cell) -> Exact {
    Exact::of(case.costs[row][col])
        + case.traveller.surcharges.get(row).map_or(Exact::ZERO, |costs| costs[col])
}

/// A place in the compass. There is none before a free first move, and none if turns cost nothing.
pub type Heading = Option<usize>;

pub fn heading(case: &Case, from: Cell, to: Cell) -> Heading {
    let place = [[7, 0, 1], [6, 8, 2], [5, 4, 3]][to.0 + 1 - from.0][to.1 + 1 - from.1];
    (case.traveller.turn_cost > 0.0).then_some(place)
}

pub fn turn(case: &Case, before: Heading, after: Heading) -> Exact {
    let Some((before, after)) = before.zip(after) else { return Exact::ZERO };
    let eighths = before.abs_diff(after).min(8 - before.abs_diff(after));
    Exact::of(case.traveller.turn_cost).times(Exact::of(eighths as f64 / 2.0))
}

pub fn at_start(case: &Case, start: Cell) -> Totals {
    (Exact::of(cost_of(start, &case.traveller.start_costs)), 0, 0)
}

/// The price of a move without its turn, and the breaches it takes, if the rules allow it.
pub fn price(case: &Case, from: Cell, to: Cell) -> Option<(Exact, usize)> {
    let length = match (from.0.abs_diff(to.0), from.1.abs_diff(to.1)) {
        (0, 1) | (1, 0) => 1.0,
        (1, 1) if case.eight => {
            let floors =
                usize::from(case.is_floor((from.0, to.1))) + usize::from(case.is_floor((to.0, from.1)));
            (floors >= case.floors_beside).then_some(case.diagonal)?
        }
        _ => return None,
    };
    let [left, entered] = [from, to].map(|cell| cost(case, cell));
    let cost = if case.average { (left + entered).times(Exact::of(0.5)) } else { entered };
    let price = cost.times(Exact::of(case.cell_size)).times(Exact::of(length));
    match case.kinds[to.0][to.1] {
        b'.' => Some((price, 0)),
        b'#' => Some((price + Exact::of(case.breach_cost), 1)),
        _ => None,
    }
}

pub fn moves(case: &Case, from: Cell) -> Vec<(Cell, Exact, usize)> {
    let around =
        (-1..=1).flat_map(|down| (-1..=1).filter_map(move |right| shifted(case, from, (down, right))));
    around.filter_map(|to| price(case, from, to).map(|(price, breaches)| (to, price, breaches))).collect()
}

pub fn time(case: &Case, (cost, steps, _): Totals) -> Exact {
    if case.cost_clock { cost } else { Exact::count(steps) }
}

/// Adds `new` unless something is at least as good in all three totals, and drops what it beats.
fn admit(front: &mut Vec<Totals>, new: Totals) -> bool {
    let covers = |a: Totals, b: Totals| a.0 <= b.0 && a.1 <= b.1 && a.2 <= b.2;
    if front.iter().any(|&old| covers(old, new)) {
        return false;
    }
    front.retain(|&old| !covers(new, old));
    front.push(new);
    true
}

/// For each cell, the totals of every safe way to it that no other beats.
fn ways(case: &Case) -> Vec<Vec<Vec<Totals>>> {
    let arrival = arrival(case);
    let mut fronts = BTreeMap::<(Cell, Heading), Vec<Totals>>::new();
    let mut queue: VecDeque<_> =
        case.starts.iter().map(|&start| (start, case.traveller.facing, at_start(case, start))).collect();
    while let Some((cell @ (row, col), before, totals)) = queue.pop_front() {
        let is_allowed =
            totals.2 <= case.allowance() && time(case, totals) + Exact::of(case.margin) < arrival[row][col];
        if is_allowed && admit(fronts.entry((cell, before)).or_default(), totals) {
            for (next, price, breaches) in moves(case, cell) {
                let after = heading(case, cell, next);
                let cost = totals.0 + price + turn(case, before, after);
                queue.push_back((next, after, (cost, totals.1 + 1, totals.2 + breaches)));
            }
        }
    }
    let mut ways = vec![vec![Vec::new(); case.cols()]; case.rows()];
    fronts.into_iter().for_each(|(((row, col), _), front)| ways[row][col].extend(front));
    ways
}

/// The floor that can be reached and is nearest to a goal, with the squared distance.
pub fn nearest(case: &Case) -> (Vec<Cell>, usize) {
    let ways = ways(case);
    let gap = |cell: &Cell| {
        case.goals
            .iter()
            .map(|goal| goal.0.abs_diff(cell.0).pow(2) + goal.1.abs_diff(cell.1).pow(2))
            .min()
            .unwrap()
    };
    let mut cells: Vec<Cell> =
        case.cells().filter(|&cell| case.is_floor(cell) && !ways[cell.0][cell.1].is_empty()).collect();
    let least = cells.iter().map(gap).min().unwrap_or(0);
    cells.retain(|cell| gap(cell) == least);
    (cells, least)
}

/// The totals on finishing at `cell`, if a route may.
pub fn finish(case: &Case, cell: Cell, totals: Totals) -> Option<Totals> {
    if !case.edge {
        let own_cost = || Exact::of(cost_of(cell, &case.traveller.goal_costs));
        return case.goals.contains(&cell).then(|| (totals.0 + own_cost(), totals.1, totals.2));
    }
    let body = case.traveller.overhang + 1;
    let on_border =
        cell.0 == 0 || cell.1 == 0 || cell.0 + body == case.rows() || cell.1 + body == case.cols();
    let price = || cost(case, cell).times(Exact::of(case.cell_size));
    on_border.then(|| (totals.0 + price(), totals.1 + 1, totals.2))
}

/// By cost, then steps.
pub fn tradeoffs(case: &Case) -> Vec<Totals> {
    let case = &*applied(case);
    let (ways, mut front) = (ways(case), Vec::new());
    for cell in case.cells() {
        for totals in ways[cell.0][cell.1].iter().filter_map(|&totals| finish(case, cell, totals)) {
            admit(&mut front, totals);
        }
    }
    if front.is_empty() && case.traveller.nearest {
        for totals in nearest(case).0.into_iter().flat_map(|(row, col)| &ways[row][col]) {
            admit(&mut front, *totals);
        }
    }
    front.sort();
    front
}

fn objective(case: &Case, (cost, steps, breaches): Totals) -> Exact {
    [cost, Exact::count(steps), Exact::count(breaches)][case.objective]
}

/// Ties go to cost, then steps, then breaches.
pub fn least(case: &Case, front: &[Totals]) -> Option<Totals> {
    front.iter().copied().min_by_key(|&totals| (objective(case, totals), totals))
}

pub fn minimized(case: &Case, totals: Totals) -> f64 {
    objective(case, totals).float()
}

/// The least minimized total from the starts to each cell.
pub fn from_start(case: &Case) -> Vec<f64> {
    let best =
        |front: &Vec<Totals>| least(case, front).map_or(f64::INFINITY, |totals| minimized(case, totals));
    ways(&applied(case)).iter().flatten().map(best).collect()
}

/// Without the rules that fields towards the goals ignore.
pub fn from_anywhere(case: &Case) -> Case {
    let mut case = applied(case).into_owned();
    (case.traveller.start_costs, case.traveller.facing, case.traveller.nearest) = (Vec::new(), None, false);
    case
}

/// The same from each floor cell to the goals, by a search of its own for each.
pub fn to_goal(case: &Case) -> Vec<f64> {
    let case = &from_anywhere(case);
    let from = |start: Cell| least(case, &tradeoffs(&Case { starts: vec![start], ..case.clone() }));
    let best = |cell| case.is_floor(cell).then(|| from(cell)).flatten();
    case.cells().map(|cell| best(cell).map_or(f64::INFINITY, |totals| minimized(case, totals))).collect()
}

/// Improves the latest time for every cell, heading and number of breaches left, until nothing changes.
pub fn leave_by(case: &Case) -> Vec<f64> {
    let case = &from_anywhere(case);
    let arrival = arrival(case);
    let budget =
        case.allowance().min(case.cells().filter(|&(row, col)| case.kinds[row][col] == b'#').count());
    let headings: Vec<Heading> =
        (0..8).filter(|_| case.traveller.turn_cost > 0.0).map(Some).chain([None]).collect();
    let mut latest = vec![vec![vec![[Exact::NEG_INFINITY; 9]; case.cols()]; case.rows()]; budget + 1];
    for left in 0..=budget {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for cell @ (row, col) in case.cells() {
                let (moves, is_goal) = (moves(case, cell), finish(case, cell, AT_START).is_some());
                for &before in &headings {
                    let mut best = if is_goal { Exact::INFINITY } else { Exact::NEG_INFINITY };
                    for &(next, price, breaches) in moves.iter().filter(|step| step.2 <= left) {
                        let after = heading(case, cell, next);
                        let taken = time(case, (price + turn(case, before, after), 1, 0));
                        best = best.max(latest[left - breaches][next.0][next.1][after.unwrap_or(8)] - taken);
                    }
                    best = best.min(arrival[row][col] - Exact::of(case.margin));
                    has_changed |=
                        best > std::mem::replace(&mut latest[left][row][col][before.unwrap_or(8)], best);
                }
            }
        }
        // More breaches gain nothing from here on.
        if left > 0 && latest[left] == latest[left - 1] {
            latest.truncate(left);
            break;
        }
    }
    let latest = latest.pop().unwrap();
    case.cells()
        .map(|cell| if case.is_floor(cell) { latest[cell.0][cell.1][8] } else { Exact::NEG_INFINITY })
        .map(Exact::float)
        .collect()
}
