//! Where each storey goes in a drawing. A map without storeys is one panel that fills it.

use gridway::{Building, Cell};

/// A picture's storeys stay in one row, whatever their shape, while that is no more cells across than this.
const READABLE_COLS: usize = 80;
/// Beyond that they are wrapped to fill a frame that is so many times as wide as high.
const WIDE: f64 = 2.0;
const TALL: f64 = 0.8;
/// The gap between storeys is the longer side of all of them over this, which leaves room for a label.
const SIDE_OVER_GAP: usize = 24;
const MOST_IN_A_ROW: usize = 256;
/// Between storeys in text: an empty line and a label's line, and some columns.
const TEXT_GAP: (usize, usize) = (2, 3);

#[derive(Clone, Copy)]
pub(crate) struct Panel {
    /// The grid's row that is the storey's first.
    pub first_row: usize,
    pub shape: (usize, usize),
    /// The row and column of the drawing at which it begins.
    pub origin: (usize, usize),
}

impl Panel {
    /// The grid's cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        cells(self.shape).map(move |(row, col)| (self.first_row + row, col))
    }
}

#[derive(Clone)]
pub(crate) struct Layout {
    /// From the ground up.
    pub panels: Vec<Panel>,
    /// The rows and columns of the drawing, without the labels over its first row.
    pub shape: (usize, usize),
    pub is_building: bool,
}

pub(crate) fn cells((rows, cols): (usize, usize)) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
}

pub(crate) fn label(storey: usize) -> String {
    format!("storey {storey}")
}

impl Layout {
    /// As the storeys lie in a grid of this `shape`.
    pub fn stacked(shape: (usize, usize), building: Option<&Building>) -> Self {
        let panel = |first_row, shape| Panel { first_row, shape, origin: (first_row, 0) };
        let Some(building) = building else {
            return Self { panels: vec![panel(0, shape)], shape, is_building: false };
        };
        let storeys = building.shapes().enumerate();
        let panels = storeys
            .filter_map(|(storey, shape)| Some(panel(building.cell((storey, 0, 0)).ok()?.0, shape)))
            .collect();
        Self { panels, shape, is_building: true }
    }

    /// For pictures, and for a page in a wide window.
    pub fn wide(&self) -> Self {
        let row = self.spaced(self.panels.len());
        if row.shape.1 <= READABLE_COLS { row } else { self.filling(WIDE) }
    }

    /// For a page on a phone.
    pub fn tall(&self) -> Self {
        self.filling(TALL)
    }

    /// In the fewest rows of storeys that `width` characters allow, and then as evenly as can be.
    pub fn for_text(&self, width: usize) -> Self {
        let count = self.panels.len();
        let label_width = if self.is_building { label(count - 1).len() } else { 0 };
        let table = |in_a_row| self.table(in_a_row, TEXT_GAP, label_width);
        let fitting =
            (1..=count.min(MOST_IN_A_ROW)).rev().filter(|&in_a_row| table(in_a_row).shape.1 <= width);
        table(fitting.min_by_key(|&in_a_row| (count.div_ceil(in_a_row), in_a_row)).unwrap_or(1))
    }

    /// The arrangement whose cells come out largest in a frame that is `aspect` times as wide as high.
    fn filling(&self, aspect: f64) -> Self {
        let span = |layout: &Self| (layout.shape.1 as f64).max(aspect * layout.shape.0 as f64);
        let choices = (1..=self.panels.len().min(MOST_IN_A_ROW)).map(|in_a_row| self.spaced(in_a_row));
        choices.min_by(|a, b| span(a).total_cmp(&span(b))).unwrap_or_else(|| self.clone())
    }

    fn spaced(&self, in_a_row: usize) -> Self {
        let (rows, cols) = self.table(in_a_row, (0, 0), 0).shape;
        let gap = rows.max(cols).div_ceil(SIDE_OVER_GAP);
        self.table(in_a_row, (gap, gap), 0)
    }

    /// In reading order, with the columns lined up.
    fn table(&self, in_a_row: usize, gap: (usize, usize), least_width: usize) -> Self {
        let mut widths = vec![least_width; in_a_row];
        for (storey, panel) in self.panels.iter().enumerate() {
            widths[storey % in_a_row] = widths[storey % in_a_row].max(panel.shape.1);
        }
        let (mut panels, mut top) = (self.panels.clone(), 0);
        for row in panels.chunks_mut(in_a_row) {
            let mut left = 0;
            for (panel, width) in row.iter_mut().zip(&widths) {
                panel.origin = (top, left);
                left += width + gap.1;
            }
            top += row.iter().map(|panel| panel.shape.0).max().unwrap_or(0) + gap.0;
        }
        let cols = widths.iter().sum::<usize>() + (in_a_row - 1) * gap.1;
        Self { panels, shape: (top - gap.0, cols), is_building: self.is_building }
    }

    /// The storey of a cell of the grid, and its row and column there.
    pub fn locate(&self, (row, col): Cell) -> (usize, Cell) {
        let storey = self.panels.partition_point(|panel| panel.first_row <= row).saturating_sub(1);
        (storey, (row - self.panels[storey].first_row, col))
    }

    /// The grid's cells that lie on a storey.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.panels.iter().flat_map(|panel| panel.cells())
    }
}
