//! Solves the problems with costs, with the mistake that the second argument names.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::io::{Read, stdin};

const DEADLY: i32 = -1;

fn cheapest(costs: &[i32], cols: usize, bug: &str) -> i32 {
    let mut best = vec![i32::MAX; costs.len()];
    best[0] = 0;
    let (is_plain, visits_once, only_onward) =
        (bug == "visited-once" || bug == "queues-again", bug == "visited-once", bug == "only-onward");
    let (mut heap, mut queue) = (BinaryHeap::from([Reverse((0, 0))]), VecDeque::from([(0, 0)]));
    while let Some((total, cell)) = if is_plain { queue.pop_front() } else { heap.pop().map(|entry| entry.0) }
    {
        let moves = [
            (cell >= cols && !only_onward, cell.wrapping_sub(cols)),
            (cell + cols < costs.len(), cell + cols),
            (cell % cols > 0 && !only_onward, cell.wrapping_sub(1)),
            (cell % cols + 1 < cols, cell + 1),
        ];
        for (_, next) in moves.into_iter().filter(|step| step.0) {
            if costs[next] != DEADLY
                && total + costs[next] < best[next]
                && (!visits_once || best[next] == i32::MAX)
            {
                best[next] = total + costs[next];
                if is_plain {
                    queue.push_back((best[next], next))
                } else {
                    heap.push(Reverse((best[next], next)))
                }
            }
        }
    }
    if best[costs.len() - 1] == i32::MAX { -1 } else { best[costs.len() - 1] }
}

fn zones(mut number: impl FnMut() -> usize, bug: &str) -> i32 {
    let side = if bug == "board-of-500" { 500 } else { 501 };
    let mut groups =
        [1, DEADLY].map(|cost| (cost, (0..number()).map(|_| [(); 4].map(|()| number())).collect::<Vec<_>>()));
    if bug == "harmful-over-deadly" {
        groups.reverse();
    }
    let mut costs = vec![0; side * side];
    for (cost, zones) in groups {
        for [a, b, c, d] in zones {
            let [top, left, bottom, right] = if bug == "unsorted-corners" {
                [a, b, c, d]
            } else {
                [a.min(c), b.min(d), a.max(c), b.max(d)]
            };
            let adds_up = bug == "zones-add-up" && cost == 1;
            for cell in (top..side.min(bottom + 1))
                .flat_map(|row| row * side + left..row * side + side.min(right + 1))
            {
                costs[cell] = if adds_up { costs[cell] + 1 } else { cost };
            }
        }
    }
    match (bug, cheapest(&costs, side, bug)) {
        ("deadly-start", _) if costs[0] == DEADLY => -1,
        ("charges-the-start", total @ 0..) => total + costs[0].max(0),
        (_, total) => total,
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let (problem, bug, mut input) = (&arguments[1][..], &arguments[2][..], String::new());
    stdin().read_to_string(&mut input).unwrap();
    let mut words = input.split_whitespace();
    let mut number = || words.next().unwrap().parse::<usize>().unwrap();
    match problem {
        "boj1584" => println!("{}", zones(number, bug)),
        "boj1261" => {
            let cols = [number(), number()][usize::from(bug == "swaps-sides")];
            println!(
                "{}",
                cheapest(
                    &words.flat_map(str::bytes).map(|cell| i32::from(cell - b'0')).collect::<Vec<_>>(),
                    cols,
                    bug
                )
            );
        }
        _ => {
            for case in 1.. {
                let side @ 1.. = number() else { return };
                let costs: Vec<i32> = (0..side * side).map(|_| number() as i32).collect();
                let case = if bug == "always-problem-1" { 1 } else { case };
                println!("Problem {case}: {}", costs[0] + cheapest(&costs, side, bug));
            }
        }
    }
}
