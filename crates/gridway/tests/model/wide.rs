//! Fronts so wide that they are searched a square of the map at a time, against a plain queue.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridway::{FieldKind, Place, Searcher};

use crate::case::{Case, Cell};
use crate::check::is_same_sum;
use crate::exact::Exact;
use crate::fields::compare;
use crate::generate::Maker;
use crate::naive;
use crate::seeds::seeds;

/// A long map of several squares. Its starts are many at one end, and the front that they make then narrows.
fn broad(seed: u64) -> Case {
    let (mut maker, shape) =
        (Maker::new(seed, 1), if seed.is_multiple_of(2) { (40, 1100) } else { (900, 50) });
    let share = maker.pick(&[0, 5, 25]);
    let palettes: [&[f64]; 4] = [&[1.0, 2.5], &[0.125, 0.125, 3.0, 700.0], &[0.0, 0.1, 0.7], &[1.1, 1.3]];
    maker = maker.across_walls(shape, share).costs(palettes[seed as usize / 2 % 4]).budget(&[0, usize::MAX]);
    maker = maker.maybe(Maker::diagonals).maybe(Maker::hills).maybe(Maker::knights);
    let floor: Vec<Cell> =
        maker.case.cells().filter(|&(row, col)| maker.case.is_floor((row, col)) && row + col < 800).collect();
    maker.case.starts = floor.into_iter().filter(|_| maker.random.bool()).collect();
    maker.case
}

/// Dijkstra's search by the naive solver's moves. `after` gives the value past a move.
fn least(
    case: &Case,
    seeds: impl Iterator<Item = (Exact, Cell)>,
    after: impl Fn(Exact, Cell, Cell) -> Option<Exact>,
) -> Vec<Exact> {
    let (mut values, mut queue) =
        (vec![Exact::INFINITY; case.rows() * case.cols()], BinaryHeap::from_iter(seeds.map(Reverse)));
    let index = |(row, col): Cell| row * case.cols() + col;
    while let Some(Reverse((value, cell))) = queue.pop() {
        if value < values[index(cell)] {
            values[index(cell)] = value;
            for next in naive::around(case, cell, 2) {
                let is_open =
                    values[index(next)] == Exact::INFINITY && (case.is_floor(next) || case.allowance() > 0);
                queue.extend(
                    is_open.then(|| after(value, cell, next)).flatten().map(|value| Reverse((value, next))),
                );
            }
        }
    }
    values
}

#[test]
fn totals_from_many_starts() {
    let mut searcher = Searcher::new();
    for seed in seeds(8) {
        let case = &broad(seed);
        let own_cost = |(row, col): Cell| ((row * 7 + col * 13) % 64) as f64 * 4.0;
        let seeds = case.starts.iter().map(|&start| (Exact::of(own_cost(start)), start));
        let totals = least(case, seeds, |total, from, to| Some(total + naive::price(case, from, to)?.0));
        let query = case.query().start_costs(case.starts.iter().map(|&start| (start, own_cost(start))));
        let grid = case.grid();
        for within in [f64::INFINITY, 30.5] {
            let expected: Vec<f64> = totals
                .iter()
                .map(|&total| if total <= Exact::of(within) { total.float() } else { f64::INFINITY })
                .collect();
            searcher.ban_kernels(&["window"]);
            compare(
                &searcher.field(&grid, &query.clone().within(within), FieldKind::FromStart).unwrap(),
                &expected,
                seed,
                case,
            );
        }
        // This search ends as soon as it has both goals.
        let goals = [(30, 40), (case.rows() - 1, case.cols() - 1)];
        let pairs = case.query().start_places([Place::new(&case.starts[..])]).goal(goals);
        let field = searcher.field(&grid, &pairs, FieldKind::FromStart).unwrap();
        let row = searcher.matrix(&grid, &pairs).unwrap().remove(0).unwrap();
        assert!(
            goals.into_iter().zip(row).all(|(goal, total)| is_same_sum(total, field.get(goal).unwrap())),
            "seed {seed}"
        );
    }
}

#[test]
fn leave_by_times_to_many_goals() {
    for seed in seeds(6) {
        let mut case = broad(seed);
        let time = |(row, col): Cell| (5000 + (row * 31 + col * 17) % 200) as f64 + 0.001;
        case.layer = Some(
            (0..case.rows()).map(|row| (0..case.cols()).map(|col| time((row, col))).collect()).collect(),
        );
        (case.goals, case.cost_clock) = (std::mem::take(&mut case.starts), true);
        // With their signs changed, times rise along the search.
        let (case, arrival) = (&case, naive::arrival(&case));
        let deadline = |cell: Cell| Exact::ZERO - arrival[cell.0][cell.1];
        let times = least(case, case.goals.iter().map(|&goal| (deadline(goal), goal)), |time, to, from| {
            let price = naive::price(case, from, to)?.0;
            Some(
                (time.max(Exact::ZERO - naive::first_arrival(&arrival, from, to)) + price)
                    .max(deadline(from)),
            )
        });
        let time_on =
            |(cell, time): (Cell, Exact)| if case.is_floor(cell) { -time.float() } else { f64::NEG_INFINITY };
        let expected: Vec<f64> = case.cells().zip(times).map(time_on).collect();
        compare(&case.grid().field(&case.query(), FieldKind::LeaveBy).unwrap(), &expected, seed, case);
    }
}
