//! One storey's part of a field.

use super::field::{Field, Values};
use crate::base::error::{Error, Fault, Result};
use crate::base::memory::filled;
use crate::grid::building::Building;

impl Building {
    /// One storey's part of a field of the [`grid`](Self::grid), in its own rows and columns.
    ///
    /// # Errors
    /// If there is no such storey, or the field is another map's.
    pub fn sheet(&self, field: &Field, storey: usize) -> Result<Field, Error> {
        let window = self.window(storey)?;
        if field.window.map != window.map {
            return Err(Fault::invalid("the field is not one of this building").into());
        }
        if field.window.is_whole() {
            return Ok(Field::new(window.shape, field.values.inside(window)?));
        }
        let mut totals = filled(window.shape.slots(), f64::INFINITY)?;
        for cell in window.shape.everything().flat_map(|span| span.cells()) {
            totals[window.shape.slot(cell)] = field.on_map(window.map.slot(window.to_map(cell)));
        }
        Ok(Field::new(window.shape, Values::Totals(totals)))
    }
}
