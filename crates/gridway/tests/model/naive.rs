//! A solver that follows the rules to the letter in exact arithmetic, and shares no code with the engine.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};

use crate::case::{Case, Cell, cost_of};
use crate::exact::Exact;
use crate::limits::applied;
use crate::{ground, patience};

/// Cost, steps and breaches.
pub type Totals = (Exact, usize, usize);

/// For each cell, the totals of every safe way to it that no other beats.
pub type Ways = Vec<Vec<Vec<Totals>>>;

pub const AT_START: Totals = (Exact::ZERO, 0, 0);

pub fn arrival(case: &Case) -> Vec<Vec<Exact>> {
    let case = &*applied(case);
    let is_sheltered =
        |cell: Cell| case.shelter && case.sheltered.as_ref().unwrap_or(&case.goals).contains(&cell);
    let mut times = vec![vec![Exact::INFINITY; case.cols()]; case.rows()];
    let mut queue: BinaryHeap<_> =
        case.fires.iter().map(|&(source, at)| Reverse((Exact::of(at), source))).collect();
    while let Some(Reverse((time, cell @ (row, col)))) = queue.pop() {
        if time < times[row][col] && case.burns(cell) && !is_sheltered(cell) {
            times[row][col] = time;
            let beside = around(case, cell, 1).filter_map(|next| {
                let floors = usize::from(case.burns((row, next.1))) + usize::from(case.burns((next.0, col)));
                match row == next.0 || col == next.1 {
                    true => Some((next, 1.0)),
                    false if case.ground.fire_diagonals && floors >= case.floors_beside => {
                        Some((next, case.diagonal))
                    }
                    false => None,
                }
            });
            let stairs = case.passages.leaving(cell).filter(|link| link.is_stairs).map(|link| (link.to, 1.0));
            for (next, length) in beside.chain(stairs) {
                let pace = case.ground.fire_paces.as_ref().map_or(case.pace, |paces| paces[next.0][next.1]);
                if pace.is_finite() && times[next.0][next.1] == Exact::INFINITY {
                    queue.push(Reverse((time + Exact::of(pace).times(Exact::of(length)), next)));
                }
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

pub fn around(case: &Case, (row, col): Cell, reach: usize) -> impl Iterator<Item = Cell> + use<> {
    let near = |middle: usize, size: usize| middle.saturating_sub(reach)..size.min(middle + reach + 1);
    let cols = near(col, case.cols());
    near(row, case.rows()).flat_map(move |row| cols.clone().map(move |col| (row, col)))
}

pub fn cost(case: &Case, (row, col): Cell) -> Exact {
    Exact::of(case.costs[row][col])
        + case.traveller.surcharges.get(row).map_or(Exact::ZERO, |costs| costs[col])
}

/// The compass from the north, and then the knight's moves.
#[rustfmt::skip]
const WAYS: [(isize, isize); 16] = [
    (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1),
    (-2, 1), (-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1),
];

/// A place in [`WAYS`]. There is none before a free first move or after a link, and none if turns cost nothing.
pub type Heading = Option<usize>;

pub fn way(from: Cell, to: Cell) -> (isize, isize) {
    (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize)
}

fn turn(case: &Case, before: Heading, after: Heading) -> Exact {
    let Some((before, after)) = before.zip(after) else { return Exact::ZERO };
    if before.max(after) >= 8 {
        let (a, b) = (WAYS[before], WAYS[after]);
        let angle = ((a.0 * b.1 - a.1 * b.0).abs() as f64).atan2((a.0 * b.0 + a.1 * b.1) as f64);
        return Exact::rough(case.traveller.turn_cost * angle / std::f64::consts::FRAC_PI_2);
    }
    let eighths = before.abs_diff(after).min(8 - before.abs_diff(after));
    Exact::of(case.traveller.turn_cost).times(Exact::of(eighths as f64 / 2.0))
}

pub fn at_start(case: &Case, start: Cell) -> Totals {
    (Exact::of(cost_of(start, &case.traveller.start_costs)), 0, 0)
}

/// What entering a cell adds to the cost and to the breaches, if it can be entered.
fn breach(case: &Case, (row, col): Cell) -> Option<(Exact, usize)> {
    match case.kinds[row][col] {
        b'.' => Some((Exact::ZERO, 0)),
        b'#' => Some((Exact::of(case.breach_cost), 1)),
        _ => None,
    }
}

/// The price of a move on foot without its turn, and the breaches it takes, if the rules allow it.
pub fn price(case: &Case, from: Cell, to: Cell) -> Option<(Exact, usize)> {
    let (breach_cost, breaches) = breach(case, to)?;
    let crossed = ground::crossed(from, to);
    let in_cells = match (from.0.abs_diff(to.0), from.1.abs_diff(to.1)) {
        (0, 1) | (1, 0) => Some(1.0),
        (1, 1) if case.eight => {
            let floors =
                usize::from(case.is_floor((from.0, to.1))) + usize::from(case.is_floor((to.0, from.1)));
            Some((floors >= case.floors_beside).then_some(case.diagonal)?)
        }
        (1, 2) | (2, 1) if case.ground.knights && crossed.iter().all(|&cell| case.is_floor(cell)) => None,
        _ => return None,
    };
    if case.kinds[from.0][from.1] == b'X'
        || !case.passages.allow(from, way(from, to))
        || case.ground.heights.is_some()
            && !ground::allows(&case.ground, ground::length(case, from, to), ground::rise(case, from, to))
    {
        return None;
    }
    let sum = crossed.iter().fold(cost(case, to), |sum, &cell| sum + cost(case, cell));
    let (sum, cells) =
        if case.average { (sum + cost(case, from), crossed.len() + 2) } else { (sum, crossed.len() + 1) };
    let price = match in_cells.filter(|_| case.ground.is_even()) {
        Some(length) => {
            sum.times(Exact::of(1.0 / cells as f64)).times(Exact::of(case.cell_size)).times(Exact::of(length))
        }
        None => {
            let (length, rise) = (ground::length(case, from, to), ground::rise(case, from, to));
            ground::price(&case.ground, length, sum.float() / cells as f64, rise.float())
        }
    };
    Some((price + breach_cost, breaches))
}

#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub from: Cell,
    pub to: Cell,
    pub is_link: bool,
    /// Without its turn.
    price: Exact,
    breaches: usize,
    heading: Heading,
}

impl Move {
    /// The totals and the heading after it.
    pub fn taken(self, case: &Case, (cost, steps, breaches): Totals, before: Heading) -> (Totals, Heading) {
        let cost = cost + self.price + turn(case, before, self.heading);
        ((cost, steps + 1, breaches + self.breaches), self.heading)
    }

    /// When the hazard comes to a cell that it needs.
    pub fn deadline(self, arrival: &[Vec<Exact>]) -> Exact {
        if self.is_link { arrival[self.to.0][self.to.1] } else { first_arrival(arrival, self.from, self.to) }
    }
}

pub fn moves(case: &Case, from: Cell) -> Vec<Move> {
    let on_foot = around(case, from, if case.ground.knights { 2 } else { 1 }).filter_map(|to| {
        let (price, breaches) = price(case, from, to)?;
        let heading = WAYS.iter().position(|&known| known == way(from, to));
        let heading = heading.filter(|_| case.traveller.turn_cost > 0.0);
        Some(Move { from, to, is_link: false, price, breaches, heading })
    });
    let by_link = case.passages.leaving(from).filter_map(|link| {
        let (breach_cost, breaches) = breach(case, link.to)?;
        let price = Exact::of(link.cost) + breach_cost;
        Some(Move { from, to: link.to, is_link: true, price, breaches, heading: None })
    });
    on_foot.chain(by_link).collect()
}

/// The moves of one kind between two cells, the cheapest first.
pub fn moves_between(case: &Case, from: Cell, to: Cell, is_link: bool) -> Vec<Move> {
    let mut moves = moves(case, from);
    moves.retain(|step| (step.to, step.is_link) == (to, is_link));
    moves.sort_by_key(|step| step.price);
    moves
}

fn elapsed(case: &Case, (cost, steps, _): Totals) -> Exact {
    if case.cost_clock { cost } else { Exact::count(steps) }
}

pub fn time(case: &Case, totals: Totals) -> Exact {
    Exact::of(case.ground.depart) + elapsed(case, totals)
}

/// When the hazard comes to the cell that a move enters, or to one that it crosses.
pub fn first_arrival(arrival: &[Vec<Exact>], from: Cell, to: Cell) -> Exact {
    ground::crossed(from, to)
        .into_iter()
        .fold(arrival[to.0][to.1], |first, (row, col)| first.min(arrival[row][col]))
}

pub fn covers(a: Totals, b: Totals) -> bool {
    a.1 <= b.1 && a.2 <= b.2 && a.0 <= b.0
}

/// Adds `new` unless something is at least as good in all three totals, and drops what it beats.
pub fn admit(front: &mut Vec<Totals>, new: Totals) -> bool {
    if front.iter().any(|&old| covers(old, new)) {
        return false;
    }
    front.retain(|&old| !covers(new, old));
    front.push(new);
    true
}

fn ways(case: &Case) -> Ways {
    if case.schedule.allows_waiting() {
        return patience::ways(case);
    }
    let (arrival, mut known) = (arrival(case), BTreeMap::new());
    let mut fronts = BTreeMap::<(Cell, Heading), Vec<Totals>>::new();
    let first =
        |&start: &Cell| (start, arrival[start.0][start.1], (at_start(case, start), case.traveller.facing));
    let mut queue: VecDeque<_> = case.starts.iter().map(first).collect();
    while let Some((cell, deadline, (totals, before))) = queue.pop_front() {
        let is_allowed =
            totals.2 <= case.allowance() && time(case, totals) + Exact::of(case.margin) < deadline;
        if is_allowed && admit(fronts.entry((cell, before)).or_default(), totals) {
            for step in known.entry(cell).or_insert_with(|| moves(case, cell)) {
                queue.push_back((step.to, step.deadline(&arrival), step.taken(case, totals, before)));
            }
        }
    }
    let mut ways = vec![vec![Vec::new(); case.cols()]; case.rows()];
    fronts.into_iter().for_each(|(((row, col), _), front)| ways[row][col].extend(front));
    ways
}

/// The floor that can be reached and is nearest to a goal on its storey, with the squared distance.
pub fn nearest(case: &Case) -> (Vec<Cell>, usize) {
    let ways = ways(case);
    let gap = |cell: &Cell| {
        case.goals
            .iter()
            .filter(|&&goal| case.storey_at(goal).contains(*cell))
            .map(|goal| goal.0.abs_diff(cell.0).pow(2) + goal.1.abs_diff(cell.1).pow(2))
            .min()
    };
    let mut cells: Vec<Cell> =
        case.cells().filter(|&cell| case.is_floor(cell) && !ways[cell.0][cell.1].is_empty()).collect();
    let least = cells.iter().filter_map(gap).min().unwrap_or(0);
    cells.retain(|cell| gap(cell) == Some(least));
    (cells, least)
}

/// The totals on finishing at `cell`, if a route may.
pub fn finish(case: &Case, cell: Cell, totals: Totals) -> Option<Totals> {
    if !case.edge {
        let own_cost = || Exact::of(cost_of(cell, &case.traveller.goal_costs));
        return case.goals.contains(&cell).then(|| (totals.0 + own_cost(), totals.1, totals.2));
    }
    let length = ground::exit_length(case, cell)?;
    let price = match case.ground.is_even() {
        true => cost(case, cell).times(Exact::of(length)),
        false => ground::price(&case.ground, length, cost(case, cell).float(), 0.0),
    };
    Some((totals.0 + price, totals.1 + 1, totals.2))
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
    let moves: Vec<Vec<Move>> = case.cells().map(|cell| moves(case, cell)).collect();
    let headings: Vec<Heading> = (0..if case.ground.knights { 16 } else { 8 })
        .filter(|_| case.traveller.turn_cost > 0.0)
        .map(Some)
        .chain([None])
        .collect();
    let place = |heading: Heading| heading.unwrap_or(headings.len() - 1);
    let mut latest = Vec::new();
    for left in 0..=case.allowance() {
        latest.push(vec![vec![vec![Exact::NEG_INFINITY; headings.len()]; case.cols()]; case.rows()]);
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (cell @ (row, col), moves) in case.cells().zip(&moves) {
                let is_goal = finish(case, cell, AT_START).is_some();
                for &before in &headings {
                    let mut best = if is_goal { Exact::INFINITY } else { Exact::NEG_INFINITY };
                    for step in moves.iter().filter(|step| step.breaches <= left) {
                        let (totals, after) = step.taken(case, AT_START, before);
                        let onwards = latest[left - step.breaches][step.to.0][step.to.1][place(after)];
                        let safe_until = step.deadline(&arrival) - Exact::of(case.margin);
                        best = best.max(onwards.min(safe_until) - elapsed(case, totals));
                    }
                    best = best.min(arrival[row][col] - Exact::of(case.margin));
                    has_changed |= best > std::mem::replace(&mut latest[left][row][col][place(before)], best);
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
        .map(
            |cell| {
                if case.is_floor(cell) { latest[cell.0][cell.1][place(None)] } else { Exact::NEG_INFINITY }
            },
        )
        .map(|time| if time == Exact::ZERO { 0.0 } else { time.float() })
        .collect()
}
