//! Solves the fire problems, with the mistake that the second argument names.

use std::collections::VecDeque;
use std::io::{Read, stdin};

const NEVER: i64 = i64::MAX;

fn around(cell: usize, rows: usize, cols: usize) -> impl Iterator<Item = (usize, char)> {
    let (row, col) = (cell / cols, cell % cols);
    let moves = [
        (row > 0, cell.wrapping_sub(cols), 'U'),
        (row + 1 < rows, cell + cols, 'D'),
        (col > 0, cell.wrapping_sub(1), 'L'),
        (col + 1 < cols, cell + 1, 'R'),
    ];
    moves.into_iter().filter(|step| step.0).map(|step| (step.1, step.2))
}

fn burn(map: &[u8], rows: usize, cols: usize, bug: &str) -> Vec<i64> {
    let mut fires: Vec<usize> = (0..map.len()).filter(|&cell| b"F*M".contains(&map[cell])).collect();
    match bug {
        "one-fire" => fires.truncate(1),
        "two-fires" => fires.truncate(2),
        "needs-a-fire" => assert!(!fires.is_empty()),
        _ => {}
    }
    let mut arrival = vec![NEVER; map.len()];
    let closed: &[u8] = if bug == "floods-the-den" { b"#X" } else { b"#XD" };
    for group in fires.chunks(if bug == "shared-visited" { 1 } else { map.len() }) {
        group.iter().for_each(|&cell| arrival[cell] = 0);
        let mut queue = VecDeque::from(group.to_vec());
        let mut round = 0;
        while let Some(cell) = queue.pop_front() {
            round = if bug == "one-entry-a-round" { round + 1 } else { arrival[cell] + 1 };
            for (next, _) in around(cell, rows, cols) {
                if arrival[next] == NEVER && !closed.contains(&map[next]) {
                    arrival[next] = round;
                    queue.push_back(next);
                }
            }
        }
    }
    let unreached = match bug {
        "unreached-is-0" => 0,
        "unreached-is-minus-1" => -1,
        "small-infinity" => 100_000,
        _ => NEVER,
    };
    arrival.into_iter().map(|time| if time == NEVER { unreached } else { time }).collect()
}

/// The moves to the den if there is one, and else to the border.
fn flee(map: &[u8], rows: usize, cols: usize, bug: &str, seen: &mut Vec<bool>) -> Option<String> {
    let (arrival, has_den) = (burn(map, rows, cols, bug), map.contains(&b'D'));
    if bug != "keeps-state" {
        seen.clear();
    }
    seen.resize(seen.len().max(map.len()), false);
    let start = map.iter().position(|cell| b"J@AS".contains(cell)).unwrap();
    let mut came = vec![(0, ' '); map.len()];
    let mut copies = vec![String::new(); if bug == "copies-paths" { map.len() } else { 0 }];
    let (mut queue, mut round) = (VecDeque::from([(start, 0)]), 0);
    seen[start] = true;
    while let Some((cell, time)) = queue.pop_front() {
        if bug == "rescans" && std::mem::replace(&mut round, time) != time {
            std::hint::black_box(arrival.iter().filter(|&&at| at == time).count());
        }
        let is_out = if has_den { map[cell] == b'D' } else { around(cell, rows, cols).count() < 4 };
        if is_out && (bug != "start-on-border" || cell != start) {
            let trail = std::iter::successors(Some(cell), |&cell| Some(came[cell].0))
                .take_while(|&cell| cell != start);
            return Some(trail.map(|cell| came[cell].1).collect::<Vec<_>>().into_iter().rev().collect());
        }
        let mut moves: Vec<_> =
            around(cell, rows, cols).filter(|step| bug != "never-up" || step.1 != 'U').collect();
        if bug == "other-order" {
            moves.reverse();
        }
        for (next, letter) in moves {
            let is_safe = match bug {
                "tie-passes" => time < arrival[next] && arrival[next] > 0,
                "person-first" => time < arrival[next] && time < arrival[cell],
                _ => time + 1 < arrival[next],
            };
            if is_safe && !seen[next] && !b"#X".contains(&map[next]) {
                (seen[next], came[next]) = (true, (cell, letter));
                if bug == "copies-paths" {
                    copies[next] = format!("{}{letter}", copies[cell]);
                }
                queue.push_back((next, time + 1));
            }
        }
    }
    None
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let (problem, bug, mut input) = (&arguments[1][..], &arguments[2][..], String::new());
    stdin().read_to_string(&mut input).unwrap();
    let mut words = input.split_whitespace();
    let cases =
        if matches!(problem, "uva11624" | "boj5427") { words.next().unwrap().parse().unwrap() } else { 1 };
    let mut seen = Vec::new();
    for _ in 0..cases {
        let mut size = [(); 2].map(|()| words.next().unwrap().parse::<usize>().unwrap());
        if (problem == "boj5427") != (bug == "swaps-sides") {
            size.reverse();
        }
        let [rows, cols] = size;
        assert!(bug != "small-arrays" || rows * cols <= 100 * 100);
        assert!(bug != "no-terminator" || cols < 1000);
        let map: Vec<u8> = words.by_ref().take(rows).flat_map(str::bytes).collect();
        match (problem, flee(&map, rows, cols, bug, &mut seen)) {
            ("cses1194", Some(path)) if bug == "path-backwards" => {
                println!("YES\n{}\n{}", path.len(), path.chars().rev().collect::<String>())
            }
            ("cses1194", Some(path)) => println!("YES\n{}\n{path}", path.len()),
            ("cses1194", None) => println!("NO"),
            ("boj3055", path) => println!("{}", path.map_or("KAKTUS".into(), |path| path.len().to_string())),
            (_, Some(path)) if bug == "short-counter" => println!("{}", (path.len() + 1) as u16),
            (_, Some(path)) => println!("{}", path.len() + usize::from(bug != "no-step-off")),
            (_, None) => println!("IMPOSSIBLE"),
        }
    }
}
