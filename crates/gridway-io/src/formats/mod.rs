//! One file a format.

pub(crate) mod detect;
pub(crate) mod esri;
pub(crate) mod geojson;
pub(crate) mod geotiff;
pub(crate) mod moving_ai;
pub(crate) mod nested;
pub(crate) mod npy;
pub(crate) mod pgm;
pub(crate) mod photo;
pub(crate) mod picture;
pub(crate) mod plan;
pub(crate) mod png;
pub(crate) mod ros;
pub(crate) mod table;
pub(crate) mod text;
pub(crate) mod tiled;
