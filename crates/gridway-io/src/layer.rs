//! A rectangle of plain numbers.

use std::path::PathBuf;

use gridway::{Cell, EVERY_WAY};

use crate::error::Result;
use crate::{Error, Placement};

/// A number for each cell: costs, arrival times or a field.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// The rows and columns.
    pub shape: (usize, usize),
    /// In reading order. NaN is no-data.
    pub values: Vec<f64>,
    /// Where it lies, if the file says.
    pub placement: Option<Placement>,
    /// The other files that were read with it, such as a ROS map's picture.
    pub companions: Vec<PathBuf>,
    /// Choices made in reading that the user should hear of.
    pub notes: Vec<String>,
}

impl Layer {
    pub(crate) fn new(shape: (usize, usize), values: Vec<f64>) -> Self {
        Self { shape, values, placement: None, companions: Vec::new(), notes: Vec::new() }
    }

    /// A layer of the given rows and columns, with the value that `value_at` gives for each cell.
    pub fn from_fn(shape: (usize, usize), value_at: impl FnMut(Cell) -> f64) -> Self {
        let cells = (0..shape.0).flat_map(|row| (0..shape.1).map(move |col| (row, col)));
        let mut values = Vec::with_capacity(shape.0 * shape.1);
        values.extend(cells.map(value_at));
        Self::new(shape, values)
    }

    /// The values as [directions](gridway::Query::directions). A cell of no-data may be left in every way.
    ///
    /// # Errors
    /// If a value is not a whole number from 0 to 15. The error gives its cell.
    pub fn directions(&self) -> Result<Vec<u8>> {
        let mut directions = Vec::with_capacity(self.values.len());
        for (index, &value) in self.values.iter().enumerate() {
            let ways = if is_no_data(value) { f64::from(EVERY_WAY) } else { value };
            if ways > f64::from(EVERY_WAY) || f64::from(ways as u8) != ways {
                let cols = self.shape.1.max(1);
                return Err(Error::new(format!(
                    "the directions hold {value} at {:?}; each must be no-data or a whole number from 0 to 15, \
                     the sum of the ways out of its cell: 1 east, 2 south, 4 west and 8 north",
                    (index / cols, index % cols)
                )));
            }
            directions.push(ways as u8);
        }
        Ok(directions)
    }

    pub(crate) fn check_shape(self, (rows, cols): (usize, usize)) -> Result<Self> {
        if self.shape == (rows, cols) {
            return Ok(self);
        }
        let hint = if self.shape == (cols, rows) { "; are its rows and columns swapped?" } else { "" };
        Err(Error::new(format!(
            "the layer is {} x {} but the map is {rows} x {cols}{hint}",
            self.shape.0, self.shape.1
        )))
    }
}

pub(crate) fn is_no_data(value: f64) -> bool {
    value.is_nan() || value == f64::INFINITY
}
