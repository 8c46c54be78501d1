//! The numbers, grids and lists of an input, in their order.

use std::ops::RangeInclusive;

use super::symbols::Symbols;
use crate::error::Spot;
use crate::formula::{Formula, Scope};

/// The storeys, rows and columns.
pub(crate) type Shape = [usize; 3];
/// A storey, a row and a column.
pub(crate) type Position = [usize; 3];
pub(crate) const AXES: [&str; 3] = ["storeys", "rows", "columns"];

/// Of the cell with this place in reading order.
pub(crate) fn position_of(index: usize, [_, rows, cols]: Shape) -> Position {
    [index / cols / rows, index / cols % rows, index % cols]
}

/// The places in reading order of the cells at the edge of each storey.
pub(crate) fn edge_cells(shape @ [storeys, rows, cols]: Shape) -> impl Iterator<Item = usize> {
    (0..storeys * rows * cols).filter(move |&index| {
        let [_, row, col] = position_of(index, shape);
        row == 0 || col == 0 || row == rows - 1 || col == cols - 1
    })
}

/// How many cases an input holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cases {
    One,
    /// A count comes first.
    Counted,
    /// A first line of zeros comes last.
    UntilZero,
    UntilEnd,
}

/// Where the storeys of a grid have blank lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum StoreyGap {
    None,
    Between,
    After,
}

/// How a method of LeetCode takes each row of the map.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RowsAs {
    Numbers,
    Characters,
    Strings,
}

/// A size of the grids.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Fixed(usize),
    /// By the variable with this index.
    Given(usize),
}

/// One or more lines of a case. Variables go by their indices.
pub(crate) enum Part {
    /// It may be blank.
    Line(Vec<usize>),
    /// The grid of symbols.
    Map,
    /// A grid of numbers.
    Layer(usize),
    List {
        count: usize,
        columns: Vec<usize>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// The size along this axis; a square's is along the rows.
    Side(usize),
    /// How many lines a list has.
    Count,
    /// A storey, row or column, which moves when those before it are dropped.
    Coordinate(usize),
    Other,
}

/// A whole number of the input, or one for each line of a list or for each cell.
pub(crate) struct Variable {
    pub name: String,
    pub scope: Scope,
    pub role: Role,
    /// The least and the most, which name only earlier variables.
    pub range: [Formula; 2],
    /// What they come to, if they name none.
    pub fixed_range: Option<RangeInclusive<i64>>,
}

pub(crate) struct Layout {
    pub parts: Vec<Part>,
    /// In the order of the input.
    pub variables: Vec<Variable>,
    pub sides: [Side; 3],
    /// Whether positions begin with a storey.
    pub has_storeys: bool,
    /// The name of the grid of symbols, if there is one.
    pub map_name: Option<String>,
    pub symbols: Symbols,
    /// The code of the symbol that lies all round a generated map.
    pub border: Option<u8>,
    pub is_spaced: bool,
    pub rows_as: RowsAs,
    pub storey_gap: StoreyGap,
    pub cases: Cases,
    pub most_cases: usize,
    /// On LeetCode, the method of `class Solution`. Each part is then an argument, written as JSON.
    pub method: Option<String>,
    /// What generated cases must satisfy besides.
    pub requirements: Vec<Formula>,
    pub spot: Spot,
}

impl Layout {
    pub fn has_map(&self) -> bool {
        self.map_name.is_some()
    }

    /// How many rows the border takes, and how many columns.
    pub fn border_lines(&self) -> usize {
        if self.border.is_some() { 2 } else { 0 }
    }

    pub fn is_square(&self) -> bool {
        matches!(self.sides[1], Side::Given(_)) && self.sides[1] == self.sides[2]
    }

    /// The variables that have a value for each line or each cell of this scope.
    pub fn variables_of(&self, scope: Scope) -> impl Iterator<Item = usize> + '_ {
        (0..self.variables.len()).filter(move |&index| self.variables[index].scope == scope)
    }
}
