//! One file a format.

pub(crate) mod moving_ai;
pub(crate) mod table;
pub(crate) mod text;
