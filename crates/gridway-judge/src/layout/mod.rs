//! What a case of a problem consists of, and one case as plain numbers and symbols.

mod draft;
mod parts;
mod symbols;

pub(crate) use self::draft::{Draft, Filled};
pub(crate) use self::parts::{
    AXES, Cases, Layout, Part, Position, Role, RowsAs, Shape, Side, StoreyGap, Variable, edge_cells,
    position_of,
};
pub(crate) use self::symbols::{Entry, Symbols};
