//! One file a format.

pub(crate) mod detect;
pub(crate) mod esri;
pub(crate) mod geotiff;
pub(crate) mod moving_ai;
pub(crate) mod nested;
pub(crate) mod npy;
mod onward;
pub(crate) mod pgm;
mod picture;
pub(crate) mod png;
pub(crate) mod ros;
pub(crate) mod table;
pub(crate) mod text;

/// The relative error of a number that was printed with six digits.
const PRINTING_ERROR: f64 = 1e-5;
