//! Cases in a form that can be edited, and how they are written as a judge's input.

use gridway::{Cell, MapBuilder, Symbol};

use crate::Problem;
use crate::case::Case;
use crate::layout::{Cases, Heading, Layout, Rows};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Draft {
    Board(Board),
    Zones(Vec<Rectangle>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub rows: usize,
    pub cols: usize,
    /// In reading order.
    pub cells: Vec<Symbol>,
    pub budget: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Rectangle {
    /// Two opposite corners, in the order in which they are written.
    pub corners: [usize; 4],
    pub is_deadly: bool,
}

impl Board {
    pub fn at(&self, (row, col): Cell) -> Symbol {
        self.cells[row * self.cols + col]
    }

    pub fn set(&mut self, (row, col): Cell, symbol: Symbol) {
        self.cells[row * self.cols + col] = symbol;
    }

    /// A board with the same budget and the given cells.
    pub fn rebuilt(&self, rows: usize, cols: usize, symbol_at: impl FnMut(Cell) -> Symbol) -> Self {
        let cells = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
        Self { rows, cols, cells: cells.map(symbol_at).collect(), budget: self.budget }
    }

    /// Opens the corners where they are the route's ends, and tells whether the board is then a valid case.
    pub fn mend(&mut self, layout: &Rows) -> bool {
        if !layout.sides.contains(&self.rows) || !layout.sides.contains(&self.cols) {
            return false;
        }
        if !layout.has(Symbol::Start) && layout.has(Symbol::Wall) {
            self.set((0, 0), Symbol::Floor);
            self.set((self.rows - 1, self.cols - 1), Symbol::Floor);
        }
        let is_once = |mark: Symbol| {
            !layout.has(mark) || self.cells.iter().filter(|&&symbol| symbol == mark).count() == 1
        };
        is_once(Symbol::Start)
            && is_once(Symbol::Goal)
            && (layout.heading != Heading::Side || self.rows == self.cols)
    }

    fn lines<'a>(&'a self, layout: &'a Rows) -> impl Iterator<Item = Vec<u8>> + 'a {
        self.cells
            .chunks(self.cols)
            .map(|row| row.iter().filter_map(|&symbol| layout.byte_of(symbol)).collect())
    }

    pub fn case(&self, layout: &Rows) -> Option<Case> {
        let mut builder = MapBuilder::new(layout.legend());
        self.lines(layout).try_for_each(|line| builder.push_row(&line)).ok()?;
        Some(Case { map: builder.finish().ok()?, budget: self.budget })
    }

    fn write(&self, layout: &Rows, text: &mut String) {
        let Self { rows, cols, budget, .. } = self;
        *text += &match layout.heading {
            Heading::RowsCols => format!("{rows} {cols}\n"),
            Heading::ColsRows => format!("{cols} {rows}\n"),
            Heading::RowsColsBudget(_) => format!("{rows} {cols} {budget}\n"),
            Heading::Side => format!("{rows}\n"),
        };
        for line in self.lines(layout) {
            if layout.has(Symbol::Cost(0)) {
                text.extend(line.iter().flat_map(|&byte| [' ', char::from(byte)]).skip(1));
            } else {
                *text += &String::from_utf8_lossy(&line);
            }
            text.push('\n');
        }
    }
}

/// The judge's input that holds these cases.
pub(crate) fn write(problem: &Problem, drafts: &[Draft]) -> String {
    let mut text =
        if problem.cases == Cases::Counted { format!("{}\n", drafts.len()) } else { String::new() };
    for draft in drafts {
        match (draft, &problem.layout) {
            (Draft::Board(board), Layout::Rows(layout)) => board.write(layout, &mut text),
            (Draft::Board(_), Layout::Zones { .. }) => {
                unreachable!("drafts are made for their problem's layout")
            }
            (Draft::Zones(zones), _) => {
                for is_deadly in [false, true] {
                    let group =
                        || zones.iter().filter(|zone| zone.is_deadly == is_deadly).map(|zone| zone.corners);
                    text += &format!("{}\n", group().count());
                    text.extend(group().map(|[a, b, c, d]| format!("{a} {b} {c} {d}\n")));
                }
            }
        }
    }
    text + if problem.cases == Cases::UntilZero { "0\n" } else { "" }
}
