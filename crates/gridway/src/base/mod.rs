//! What every other layer stands on: positions, the layout in memory, errors, scratch memory and arithmetic.

pub(crate) mod around;
pub(crate) mod cause;
pub(crate) mod cells;
pub(crate) mod compact;
pub(crate) mod error;
pub(crate) mod heading;
pub(crate) mod lengths;
pub(crate) mod line;
pub(crate) mod memory;
pub(crate) mod planes;
pub(crate) mod progress;
pub(crate) mod shape;
pub(crate) mod sort;
pub(crate) mod storeys;
pub(crate) mod sum;
pub(crate) mod tiles;
pub(crate) mod window;
