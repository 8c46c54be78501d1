//! One storey of a map: its walls or costs, its start, its goal and its fires.

use fastrand::Rng;
use gridway::{Cell, Symbol};

use super::terrain;
use crate::layout::Symbols;
use crate::problem::Problem;
use crate::question::Goal;

/// A board of more cells gets fewer walls and a clear first corner, or it would seldom have a route.
const LARGE_BOARD: usize = 400;
/// On a board of more cells, the route along a corridor is always the long one.
const HUGE_BOARD: usize = 2000;
/// Walls are made for a budget of at most this, or there would be nothing else.
const MOST_BUDGET: usize = 10;
/// The costs are painted from 0 to this, and then spread over those that the problem has.
const DEAREST: u8 = 9;

struct Sheet {
    rows: usize,
    cols: usize,
    /// In reading order.
    cells: Vec<Symbol>,
}

impl Sheet {
    fn at(&self, (row, col): Cell) -> Symbol {
        self.cells[row * self.cols + col]
    }

    fn set(&mut self, (row, col): Cell, symbol: Symbol) {
        self.cells[row * self.cols + col] = symbol;
    }
}

pub(super) struct Painter<'a> {
    symbols: &'a Symbols,
    family: &'a str,
    budget: usize,
    can_break: bool,
    is_escape: bool,
}

impl<'a> Painter<'a> {
    pub fn new(problem: &'a Problem, family: &'a str, budget: usize) -> Self {
        let symbols = &problem.layout.symbols;
        Self {
            symbols,
            family,
            budget: budget.clamp(1, MOST_BUDGET),
            can_break: problem.question.may_breach(),
            is_escape: problem.question.goal == Goal::Edge && symbols.obstacle().is_some(),
        }
    }

    /// Those of the symbols that it paints.
    pub fn codes(&self) -> Vec<u8> {
        let mut codes =
            self.symbols.obstacle().map_or_else(|| self.symbols.costs(), |obstacle| vec![obstacle]);
        codes.extend(
            [Symbol::Start, Symbol::Goal, Symbol::Fire]
                .into_iter()
                .filter_map(|mark| self.symbols.code_of(mark)),
        );
        codes.extend(self.symbols.plain());
        codes
    }

    /// The codes of a storey's cells.
    pub fn sheet(&self, (rows, cols): Cell, random: &mut Rng) -> Vec<u8> {
        let (symbols, family) = (self.symbols, self.family);
        let is_winding = matches!(family, "maze" | "snake" | "spiral" | "hall");
        // Where the goal is the edge, most boards are walled in, or the route would be over at once.
        let inset = usize::from(
            self.is_escape && rows.min(cols) >= 3 && family != "open" && (is_winding || random.bool()),
        );
        let inner = (rows - 2 * inset, cols - 2 * inset);
        let (walls, has_walls) = (self.walls(inner, random), symbols.obstacle().is_some());
        let noise = random.u8(1..=5);
        let mut sheet = Sheet { rows, cols, cells: Vec::with_capacity(rows * cols) };
        for (row, col) in (0..rows * cols).map(|index| (index / cols, index % cols)) {
            let is_inside = (inset..rows - inset).contains(&row) && (inset..cols - inset).contains(&col);
            sheet.cells.push(match (!is_inside || walls[(row - inset) * inner.1 + col - inset], has_walls) {
                (true, true) => Symbol::Wall,
                (false, true) => Symbol::Floor,
                (true, false) => Symbol::Cost(DEAREST - random.u8(..noise)),
                (false, false) => {
                    Symbol::Cost(random.u8(..if is_winding { noise.min(2) } else { 2 * noise }))
                }
            });
        }
        if inset == 1 {
            open_doors(&mut sheet, family, random);
        }
        if symbols.has(Symbol::Start) {
            self.populate(&mut sheet, is_winding.then_some(inset), random);
        } else {
            let has_room = has_walls && rows.min(cols) >= 4;
            if symbols.has(Symbol::Fire) && is_winding && has_room && random.u8(..4) > 0 {
                self.lay_fuse(&mut sheet, random);
            } else if symbols.has(Symbol::Fire) {
                self.light(&mut sheet, (0, 0), random);
            }
            if has_walls && rows * cols > LARGE_BOARD && !is_winding {
                for (row, col) in (0..9).map(|index| ((index / 3).min(rows - 1), (index % 3).min(cols - 1))) {
                    sheet.set((row, col), Symbol::Floor);
                }
            }
        }
        self.coded(&sheet)
    }

    /// What the problem has no symbol for is plain.
    fn coded(&self, sheet: &Sheet) -> Vec<u8> {
        let (symbols, mut costs) = (self.symbols, self.symbols.costs());
        let (plain, obstacle) = (symbols.plain().unwrap_or_default(), symbols.obstacle());
        if !costs.contains(&plain) {
            costs.insert(0, plain);
        }
        let code = |symbol: &Symbol| match *symbol {
            Symbol::Floor => plain,
            Symbol::Wall => obstacle.unwrap_or(plain),
            Symbol::Cost(cost) => costs[usize::from(cost) * costs.len() / usize::from(DEAREST + 1)],
            mark => symbols.code_of(mark).unwrap_or(plain),
        };
        sheet.cells.iter().map(code).collect()
    }

    pub fn walls(&self, (rows, cols): Cell, random: &mut Rng) -> Vec<bool> {
        let budget = self.budget;
        let thickness =
            if self.can_break { random.usize(1..=budget + 1).max(random.usize(1..=2)) } else { 1 };
        match self.family {
            "open" => vec![false; rows * cols],
            "degenerate" => {
                terrain::scattered(rows, cols, (random.usize(..=200) / (rows * cols)).min(50) as u8, random)
            }
            "crowded" if !self.symbols.has(Symbol::Fire) => {
                terrain::scattered(rows, cols, random.u8(50..=100), random)
            }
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

    /// Places the start, the goal and the fires. `corridor` is the inset of a corridor's first cell.
    fn populate(&self, sheet: &mut Sheet, corridor: Option<usize>, random: &mut Rng) {
        let (rows, cols, family) = (sheet.rows, sheet.cols, self.family);
        let any = |random: &mut Rng| (random.usize(..rows), random.usize(..cols));
        let middle = |size: usize, random: &mut Rng| (0..3).map(|_| random.usize(..size)).sum::<usize>() / 3;
        let is_long = corridor.is_some() && (rows * cols > HUGE_BOARD || random.bool());
        let start = match corridor.filter(|_| is_long) {
            Some(_) if family == "spiral" => (rows / 2, cols / 2),
            // One cell in, which leaves room for a fire at the traveller's heels.
            Some(inset) if cols > 2 * inset + 1 && sheet.at((inset, inset + 1)) == Symbol::Floor => {
                (inset, inset + 1)
            }
            Some(inset) => ((inset + 1).min(rows - 1), inset),
            None if random.u8(..6) == 0 => any(random),
            None => (middle(rows, random), middle(cols, random)),
        };
        if !is_long {
            self.light(sheet, start, random);
        }
        if let Some(inset) = corridor
            && is_long
            && family != "spiral"
            && random.u8(..3) > 0
        {
            sheet.set((inset, inset), Symbol::Fire);
        }
        sheet.set(start, Symbol::Start);
        if (self.symbols.has(Symbol::Goal) || self.symbols.marks_both_ends) && rows * cols > 1 {
            let far = if family == "spiral" { (0, 0) } else { (rows - 1, cols - 1) };
            let mut goal = if is_long { far } else { any(random) };
            while goal == start {
                goal = any(random);
            }
            sheet.set(goal, if self.symbols.marks_both_ends { Symbol::Start } else { Symbol::Goal });
        }
    }

    /// A clear way from corner to corner along the top and the right, and a fire that must wind through all the rest to
    /// get there: at the start or at the goal.
    fn lay_fuse(&self, sheet: &mut Sheet, random: &mut Rng) {
        let (rows, cols) = (sheet.rows, sheet.cols);
        let walls = self.walls((rows - 2, cols - 2), random);
        for (row, col) in (0..rows * cols).map(|index| (index / cols, index % cols)) {
            let is_way = row == 0 || col == cols - 1;
            let is_wall = !is_way && (row == 1 || col == cols - 2 || walls[(row - 2) * (cols - 2) + col]);
            sheet.set((row, col), if is_wall { Symbol::Wall } else { Symbol::Floor });
        }
        let (fire, door) =
            if random.bool() { ((rows - 1, cols - 3), (1, 0)) } else { ((2, 0), (rows - 1, cols - 2)) };
        sheet.set(fire, Symbol::Fire);
        sheet.set(door, Symbol::Floor);
    }

    fn light(&self, sheet: &mut Sheet, start: Cell, random: &mut Rng) {
        let (rows, cols) = (sheet.rows, sheet.cols);
        // Many fires are far from the start, so that they still leave a race.
        let (fires, clear) = match self.family {
            "crowded" => (random.usize(..=rows * cols / 3).max(3), rows.min(cols) / 3),
            _ => ([0, 1, 1, 2, 3, 5][random.usize(..6)], 0),
        };
        for _ in 0..fires {
            let cell = (random.usize(..rows), random.usize(..cols));
            if cell.0.abs_diff(start.0) >= clear && self.symbols.has(Symbol::Fire) {
                sheet.set(cell, Symbol::Fire);
            }
        }
    }
}

/// The first door of a corridor is at its far end.
fn open_doors(sheet: &mut Sheet, family: &str, random: &mut Rng) {
    let (rows, cols) = (sheet.rows, sheet.cols);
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
        sheet.set(door, Symbol::Floor);
    }
}
