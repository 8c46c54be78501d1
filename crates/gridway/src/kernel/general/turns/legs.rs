//! A route of two straight legs over floor of the least cost. If it turns no more than any route must, no route costs
//! less or has fewer steps, and there is nothing to search for.

use crate::base::cells::Cell;
use crate::base::heading::{Heading, Way};
use crate::kernel::direct;
use crate::model::prices::Prices;
use crate::model::problem::Problem;
use crate::query::rules::Minimize;

pub(super) fn walk(problem: &Problem) -> Option<Vec<Cell>> {
    let (start, goal, prices) =
        (problem.starts.only()?, problem.goal.only()?, Prices::new(problem, Minimize::Cost));
    let [one, other] = direct::legs(start, goal, problem.diagonals().is_some());
    let heading = |(way, count): (Way, usize)| Heading::of(way).filter(|_| count > 0);
    let first_turn = |leg| prices.of_turn(problem.query.rules.facing, heading(leg));
    let second_turn = prices.of_turn(heading(one), heading(other));
    let least_turns = first_turn(one).max(first_turn(other)).max(second_turn);
    let turns_least = |legs: &[(Way, usize); 2]| first_turn(legs[0]) + second_turn <= least_turns;
    [[one, other], [other, one]].into_iter().filter(turns_least).find_map(|legs| follow(problem, start, legs))
}

/// No corner is cut, whatever the rule.
fn follow(problem: &Problem, start: Cell, legs: [(Way, usize); 2]) -> Option<Vec<Cell>> {
    let (grid, shape) = (problem.grid, problem.shape());
    let is_floor = |cell| shape.is_set(&grid.floor, cell);
    let is_cheapest = |cell| grid.costs.store.at(shape, cell) == grid.costs.range.least;
    let (mut path, mut cell) = (vec![start], start);
    for ((down, right), count) in legs {
        for _ in 0..count {
            let next = (cell.0.wrapping_add_signed(down), cell.1.wrapping_add_signed(right));
            if !(is_floor(next)
                && is_floor((next.0, cell.1))
                && is_floor((cell.0, next.1))
                && is_cheapest(next))
            {
                return None;
            }
            path.push(next);
            cell = next;
        }
    }
    is_cheapest(start).then_some(path)
}
