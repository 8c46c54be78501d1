//! The output of CSES 1194: a path to a border cell, ahead of monsters. Any safe path of at most R x C steps is right.

use gridway::{Cell, FieldKind, Kind, Route, Searcher};

use super::case::Case;

const MOVES: [(char, (isize, isize)); 4] = [('U', (-1, 0)), ('D', (1, 0)), ('L', (0, -1)), ('R', (0, 1))];

fn moved((row, col): Cell, (down, right): (isize, isize)) -> Cell {
    (row.wrapping_add_signed(down), col.wrapping_add_signed(right))
}

pub(super) fn output(route: Option<&Route>) -> String {
    let Some(route) = route else { return "NO".into() };
    let letter = |pair: &[Cell]| {
        MOVES.iter().find(|(_, way)| moved(pair[0], *way) == pair[1]).map(|(letter, _)| letter)
    };
    let letters: String = route.path().windows(2).filter_map(letter).collect();
    format!("YES\n{}\n{letters}", letters.len())
}

/// The cells that an output's letters lead through, from the start. `None` if it is no path over floor.
pub(crate) fn walk(case: &Case, output: &str) -> Option<Vec<Cell>> {
    let (count, letters) = match output.split_whitespace().take(4).collect::<Vec<_>>()[..] {
        ["YES", count] => (count, ""),
        ["YES", count, letters] => (count, letters),
        _ => return None,
    };
    let mut path = vec![case.query.starts().iter().next()?];
    for letter in letters.chars() {
        let next = moved(path[path.len() - 1], MOVES.iter().find(|(known, _)| *known == letter)?.1);
        path.push(Some(next).filter(|&next| case.ground.grid().kind(next) == Some(Kind::Floor))?);
    }
    (count.parse() == Ok(letters.len())).then_some(path)
}

pub(crate) fn accepts(case: &Case, output: &str, searcher: &mut Searcher) -> bool {
    if output.trim() == "NO" {
        return matches!(case.total(&case.query, searcher), Ok(None));
    }
    let (Some(path), Ok(Some(arrival))) = (walk(case, output), case.field(FieldKind::Arrival, searcher))
    else {
        return false;
    };
    let ((rows, cols), (row, col)) = (arrival.shape(), path[path.len() - 1]);
    path.len() - 1 <= rows * cols
        && (0..).zip(&path).all(|(time, &cell)| Some(f64::from(time)) < arrival.get(cell))
        && (row == 0 || col == 0 || row + 1 == rows || col + 1 == cols)
}
