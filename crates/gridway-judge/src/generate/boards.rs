//! Boards for the problems whose input is rows of symbols. The symbols that a problem has decide what goes on
//! them, so a new problem needs no generator of its own.

use fastrand::Rng;
use gridway::{Cell, Symbol};

use super::size::Size;
use super::{terrain, traps};
use crate::Problem;
use crate::draft::Board;
use crate::layout::{Heading, Rows};

/// A board of up to this many cells mostly gets a small budget, as a large one would make it trivial.
const SMALL_BOARD: usize = 40;
/// A board of more cells gets fewer walls and a clear first corner, or it would seldom have a route.
const LARGE_BOARD: usize = 400;
/// On a board of more cells, the route along a corridor is always the long one.
const HUGE_BOARD: usize = 2000;
pub(super) const FAMILIES: &[(&str, &str)] = &[
    ("degenerate", "one row or one column; often no fire"),
    ("open", "no walls"),
    ("random", "scattered walls of any density"),
    ("crowded", "very many fires, or very many walls"),
    ("rooms", "rooms with doors"),
    ("barriers", "lines of wall that take about the whole budget"),
    ("maze", "one way between any two cells"),
    ("snake", "one corridor to and fro: the longest route"),
    ("spiral", "one corridor into the middle"),
    ("hall", "a long corridor, then a wide hall"),
    ("trap", "evolved until the answer hangs on a detour, a tie, every fire or a late breach"),
];

pub(super) fn check_shape(layout: &Rows, rows: usize, cols: usize) -> Result<(), String> {
    if !layout.sides.contains(&rows) || !layout.sides.contains(&cols) {
        return Err(format!(
            "rows and columns must be from {} to {}",
            layout.sides.start(),
            layout.sides.end()
        ));
    }
    if layout.heading == Heading::Side && rows != cols {
        return Err("this problem's maps are square".into());
    }
    if layout.has(Symbol::Goal) && rows * cols < 2 {
        return Err("this problem's maps need two cells, for the start and the goal".into());
    }
    Ok(())
}

fn shape(layout: &Rows, family: &str, size: Size, random: &mut Rng) -> Cell {
    let (least, most) = (*layout.sides.start(), *layout.sides.end());
    loop {
        let (long, short) = match size {
            Size::Exactly(rows, cols) => return (rows, cols),
            Size::Tiny => (random.usize(1..=3), random.usize(1..=3)),
            Size::Small => {
                let long = random.usize(4..=10).min(random.usize(4..=13));
                (long, random.usize(2..=(40 / long).min(long)).max(random.usize(..=40 / long)))
            }
            Size::Medium => (
                random.usize(7..=most.min(60)).min(random.usize(7..=most.min(60))),
                random.usize(5..=most.min(30)),
            ),
            Size::Full => (most, most),
        };
        let short = if family == "degenerate" { least } else { short };
        let side = if size == Size::Small { short.min(6) } else { long };
        let (rows, cols) = match layout.heading {
            Heading::Side => (side, side),
            _ if random.bool() => (long, short),
            _ => (short, long),
        };
        if check_shape(layout, rows, cols).is_ok() {
            return (rows, cols);
        }
    }
}

pub(super) fn generate(
    problem: &Problem,
    layout: &Rows,
    family: &str,
    size: Size,
    random: &mut Rng,
) -> Board {
    let (rows, cols) = shape(layout, family, size, random);
    let budget = match layout.heading {
        Heading::RowsColsBudget(most) if size == Size::Full => most,
        Heading::RowsColsBudget(most) if rows * cols <= SMALL_BOARD && random.u8(..8) > 0 => {
            random.usize(1..=most.min(3))
        }
        Heading::RowsColsBudget(most) => random.usize(1..=most),
        _ => 1,
    };
    // Where the goal is the edge, most boards are walled in, or the route would be over at once.
    let is_escape = layout.has(Symbol::Start) && !layout.has(Symbol::Goal);
    let is_winding = matches!(family, "maze" | "snake" | "spiral" | "hall");
    let inset =
        usize::from(is_escape && rows.min(cols) >= 3 && family != "open" && (is_winding || random.bool()));
    let inner = (rows - 2 * inset, cols - 2 * inset);
    let walls = walls(layout, family, inner, budget, random);
    let noise = random.u8(1..=5);
    let mut board = Board { rows, cols, cells: Vec::new(), budget }.rebuilt(rows, cols, |(row, col)| {
        let is_inside = (inset..rows - inset).contains(&row) && (inset..cols - inset).contains(&col);
        match (!is_inside || walls[(row - inset) * inner.1 + col - inset], layout.has(Symbol::Wall)) {
            (true, true) => Symbol::Wall,
            (false, true) => Symbol::Floor,
            (true, false) => Symbol::Cost(9 - random.u8(..noise)),
            (false, false) => Symbol::Cost(random.u8(..if is_winding { noise.min(2) } else { 2 * noise })),
        }
    });
    if inset == 1 {
        open_doors(&mut board, family, random);
    }
    if layout.has(Symbol::Start) {
        populate(&mut board, layout, family, is_winding.then_some(inset), random);
    } else if layout.has(Symbol::Wall) && rows * cols > LARGE_BOARD && !is_winding {
        for (row, col) in (0..9).map(|index| ((index / 3).min(rows - 1), (index % 3).min(cols - 1))) {
            board.set((row, col), Symbol::Floor);
        }
    }
    board.mend(layout);
    if family == "trap" { traps::evolve(problem, layout, board, random) } else { board }
}

fn walls(layout: &Rows, family: &str, (rows, cols): Cell, budget: usize, random: &mut Rng) -> Vec<bool> {
    let can_break = !layout.has(Symbol::Start) && layout.has(Symbol::Wall);
    let thickness = if can_break { random.usize(1..=budget + 1).max(random.usize(1..=2)) } else { 1 };
    match family {
        "open" => vec![false; rows * cols],
        "degenerate" => {
            terrain::scattered(rows, cols, (random.usize(..=200) / (rows * cols)).min(50) as u8, random)
        }
        "crowded" if !layout.has(Symbol::Fire) => terrain::scattered(rows, cols, random.u8(50..=100), random),
        "crowded" => terrain::scattered(rows, cols, random.u8(..20), random),
        "rooms" => terrain::rooms(rows, cols, random),
        "barriers" => terrain::barriers(rows, cols, budget + random.usize(..2), random),
        "maze" => terrain::maze(rows, cols, random),
        "snake" => terrain::snake(rows, cols, thickness, usize::MAX, random.bool()),
        "hall" => terrain::snake(rows, cols, thickness, rows / 2, false),
        "spiral" => terrain::spiral(rows, cols),
        _ => terrain::scattered(
            rows,
            cols,
            random.u8(10..if rows * cols > LARGE_BOARD { 38 } else { 55 }),
            random,
        ),
    }
}

/// The first door of a corridor is at its far end.
fn open_doors(board: &mut Board, family: &str, random: &mut Rng) {
    let (rows, cols) = (board.rows, board.cols);
    let doors = match family {
        "spiral" => vec![(0, 1)],
        "maze" | "snake" | "hall" => vec![(rows - 1, cols - 2), (rows - 2, cols - 2)],
        _ => (0..random.usize(1..=3 + (rows + cols) / 100))
            .map(|_| match (random.usize(1..rows - 1), random.usize(1..cols - 1), random.u8(..4)) {
                (_, col, 0) => (0, col),
                (_, col, 1) => (rows - 1, col),
                (row, _, 2) => (row, 0),
                (row, _, _) => (row, cols - 1),
            })
            .collect(),
    };
    for door in doors {
        board.set(door, Symbol::Floor);
    }
}

/// Places the start, the goal and the fires. `corridor` is the inset of a corridor's first cell.
fn populate(board: &mut Board, layout: &Rows, family: &str, corridor: Option<usize>, random: &mut Rng) {
    let (rows, cols) = (board.rows, board.cols);
    let any = |random: &mut Rng| (random.usize(..rows), random.usize(..cols));
    let middle = |size: usize, random: &mut Rng| (0..3).map(|_| random.usize(..size)).sum::<usize>() / 3;
    let is_long = corridor.is_some() && (rows * cols > HUGE_BOARD || random.bool());
    let start = match corridor.filter(|_| is_long) {
        Some(_) if family == "spiral" => (rows / 2, cols / 2),
        // One cell in, which leaves room for a fire at the traveller's heels.
        Some(inset) if cols > 2 * inset + 1 && board.at((inset, inset + 1)) == Symbol::Floor => {
            (inset, inset + 1)
        }
        Some(inset) => ((inset + 1).min(rows - 1), inset),
        None if random.u8(..6) == 0 => any(random),
        None => (middle(rows, random), middle(cols, random)),
    };
    let fires = match family {
        _ if is_long => 0,
        "crowded" => random.usize(..=rows * cols / 3).max(3),
        _ => [0, 1, 1, 2, 3, 5][random.usize(..6)],
    };
    // Far from the start, so that many fires still leave a race.
    let clear = if family == "crowded" { rows.min(cols) / 3 } else { 0 };
    for cell in (0..fires).map(|_| any(random)).filter(|cell| cell.0.abs_diff(start.0) >= clear) {
        board.set(cell, Symbol::Fire);
    }
    if let Some(inset) = corridor
        && is_long
        && family != "spiral"
        && random.u8(..3) > 0
    {
        board.set((inset, inset), Symbol::Fire);
    }
    board.set(start, Symbol::Start);
    if layout.has(Symbol::Goal) {
        let far = if family == "spiral" { (0, 0) } else { (rows - 1, cols - 1) };
        let mut goal = if is_long { far } else { any(random) };
        while goal == start {
            goal = any(random);
        }
        board.set(goal, Symbol::Goal);
    }
}
