//! CSES 1194: a path to a border cell, ahead of monsters. Any safe path of at most R x C steps is right.

use gridway::Symbol::{Fire, Floor, Start, Wall};
use gridway::{Cell, FieldKind, Kind};

use crate::layout::{Cases, Heading, Layout, Rows};
use crate::problem::Asked;
use crate::scanner::Result;
use crate::{Limits, Problem};

pub const PROBLEM: Problem = Problem {
    id: "cses1194",
    title: "escape monsters, and print the path",
    limits: Limits { seconds: 1.0, megabytes: 512 },
    cases: Cases::One,
    layout: Layout::Rows(Rows {
        heading: Heading::RowsCols,
        sides: 1..=1000,
        symbols: &[(b'.', Floor), (b'#', Wall), (b'A', Start), (b'M', Fire)],
    }),
    query: |case| case.fleeing().goal_edge(),
    answer,
    accepts: Some(accepts),
};

const MOVES: [(char, (isize, isize)); 4] = [('U', (-1, 0)), ('D', (1, 0)), ('L', (0, -1)), ('R', (0, 1))];

fn moved((row, col): Cell, (down, right): (isize, isize)) -> Cell {
    (row.wrapping_add_signed(down), col.wrapping_add_signed(right))
}

fn answer(asked: &mut Asked) -> Result<String> {
    let Some(route) = asked.route()? else { return Ok("NO".into()) };
    let letter = |pair: &[Cell]| {
        MOVES.iter().find(|(_, way)| moved(pair[0], *way) == pair[1]).map(|(letter, _)| letter)
    };
    let letters: String = route.path().windows(2).filter_map(letter).collect();
    Ok(format!("YES\n{}\n{letters}", letters.len()))
}

fn accepts(asked: &mut Asked, output: &str) -> bool {
    let (count, letters) = match output.split_whitespace().take(4).collect::<Vec<_>>()[..] {
        ["NO"] => return matches!(asked.route(), Ok(None)),
        ["YES", count] => (count, ""),
        ["YES", count, letters] => (count, letters),
        _ => return false,
    };
    let (map, (rows, cols)) = (&asked.case.map, asked.case.map.grid.shape());
    let Ok(arrival) = asked.searcher.field(&map.grid, &asked.query, FieldKind::Arrival) else { return false };
    let end = map.starts.iter().next().and_then(|start| {
        letters.chars().zip(1..).try_fold(start, |cell, (letter, time)| {
            let next = moved(cell, MOVES.iter().find(|(known, _)| *known == letter)?.1);
            (map.grid.kind(next)? == Kind::Floor && f64::from(time) < arrival.get(next)?).then_some(next)
        })
    });
    count.parse() == Ok(letters.len())
        && letters.len() <= rows * cols
        && end.is_some_and(|(row, col)| row == 0 || col == 0 || row + 1 == rows || col + 1 == cols)
}
