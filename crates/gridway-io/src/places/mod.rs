//! Starts, goals, fires and obstacles from files: rasters, GeoJSON and tables.

mod building;
mod collector;
mod features;
mod list;
mod mask;
mod raster;
mod runs;
mod table;

pub(crate) use self::features::read_features;
pub use self::list::{Places, Role, Site};
pub(crate) use self::mask::Mask;
pub(crate) use self::raster::Found;
pub(crate) use self::table::read_table;
