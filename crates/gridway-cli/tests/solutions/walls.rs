//! Solves the problems with a budget of breaches, with the mistake that the second argument names.

use std::collections::VecDeque;
use std::io::{Read, stdin};

fn cross(walls: &[bool], rows: usize, cols: usize, budget: usize, bug: &str) -> Option<usize> {
    let mut seen = vec![false; walls.len() * (budget + 1)];
    let state =
        |cell: usize, used: usize| if bug == "one-visited" { cell } else { cell * (budget + 1) + used };
    let (is_depth_first, marks_late, never_up, never_left) =
        (bug == "depth-first", bug == "marks-late", bug == "never-up", bug == "never-left");
    let mut queue = VecDeque::from([(0, 0, 1)]);
    while let Some((cell, used, cells)) = if is_depth_first { queue.pop_back() } else { queue.pop_front() } {
        if cell + 1 == walls.len() && (cells > 1 || bug != "one-cell") {
            return Some(cells);
        }
        seen[state(cell, used)] = true;
        let (row, col) = (cell / cols, cell % cols);
        let moves = [
            (row > 0 && !never_up, cell.wrapping_sub(cols)),
            (row + 1 < rows, cell + cols),
            (col > 0 && !never_left, cell.wrapping_sub(1)),
            (col + 1 < cols, cell + 1),
        ];
        for (_, next) in moves.into_iter().filter(|step| step.0) {
            let used = used + usize::from(walls[next]);
            if used <= budget && !seen[state(next, used)] {
                seen[state(next, used)] = !marks_late;
                queue.push_back((next, used, cells + 1));
            }
        }
    }
    None
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let (problem, bug, mut input) = (&arguments[1][..], &arguments[2][..], String::new());
    stdin().read_to_string(&mut input).unwrap();
    let (first, rest) = input.split_once('\n').unwrap();
    let mut size: Vec<usize> = first.split(' ').map(|word| word.parse().unwrap()).collect();
    if bug == "size-as-characters" {
        size = [0, 2].map(|index| usize::from(first.as_bytes()[index].wrapping_sub(b'0'))).into();
    }
    let (rows, cols, budget) = (size[0], size[1], if problem == "boj14442" { size[2] } else { 1 });
    let walls: Vec<bool> =
        rest.split_whitespace().flat_map(str::bytes).map(|cell| cell == b'1').take(rows * cols).collect();
    let without = |wall: usize| (0..walls.len()).map(|cell| walls[cell] && cell != wall).collect::<Vec<_>>();
    let best = match bug {
        "prefers-no-break" => {
            cross(&walls, rows, cols, 0, "").or_else(|| cross(&walls, rows, cols, budget, ""))
        }
        "from-each-wall" => (0..walls.len())
            .filter(|&cell| cell == 0 || walls[cell])
            .filter_map(|wall| cross(&without(wall), rows, cols, 0, ""))
            .min(),
        "budget-of-two" => cross(&walls, rows, cols, budget.min(2), ""),
        _ => cross(&walls, rows, cols, budget, bug),
    };
    println!("{}", best.map_or(-1, |cells| cells as i64));
}
