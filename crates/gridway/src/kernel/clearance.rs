//! The field of distances to the nearest obstacle.

use crate::answer::field::{Field, Values};
use crate::base::cells::Cells;
use crate::base::error::Result;
use crate::base::memory::Workspace;
use crate::grid::distances::Distances;
use crate::grid::map::Grid;
use crate::simd;

pub(crate) fn field(map: &Grid, avoided: &Cells, workspace: &Workspace) -> Result<Field> {
    let (shape, mut open) = (map.shape, workspace.filled(map.shape.words(), 0)?);
    open.copy_from_slice(map.open());
    avoided.spans().iter().for_each(|span| open[shape.word(span.row, span.lane)] &= !span.bits);
    let mut values = workspace.filled(shape.slots(), 0.0)?;
    workspace.admit(Distances::BYTES_A_COLUMN.saturating_mul(shape.cols))?;
    for (storey @ ((top, _), (bottom, _)), _) in map.storeys.split(shape, shape.bounds()) {
        let mut distances = Distances::new(shape, &open, map.resolution, storey);
        for row in top..=bottom {
            workspace.meter.count(shape.cols)?;
            let (values, squares) = (&mut values[shape.row_slots(row)], distances.squared(row, 0));
            simd::accelerated(
                #[inline(always)]
                || {
                    values
                        .iter_mut()
                        .zip(squares)
                        .for_each(|(value, square)| *value = square.sqrt() * map.resolution.0)
                },
            );
        }
    }
    Ok(Field::new(shape, Values::Totals(values.into_vec())))
}
