//! One file a format.

pub(crate) mod detect;
pub(crate) mod esri;
pub(crate) mod geotiff;
pub(crate) mod moving_ai;
pub(crate) mod nested;
pub(crate) mod npy;
pub(crate) mod pgm;
mod picture;
pub(crate) mod png;
pub(crate) mod ros;
pub(crate) mod table;
pub(crate) mod text;
