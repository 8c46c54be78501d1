//! Reads maps, layers, places, links, closures and queries for [`gridway`], and writes its results.
//!
//! A [`Reader`] tells each [`Format`] from the content: text, tables, nested lists, Moving AI maps, pictures,
//! ROS maps, Tiled maps, ESRI ASCII grids, GeoTIFF and NumPy arrays.
//!
//! ```
//! let file = gridway_io::Reader::new().parse_map(b"[[0, 0, 1], [1, 0, 0]]")?;
//! assert_eq!(file.map.grid.shape(), (2, 3));
//! # Ok::<(), gridway_io::Error>(())
//! ```

mod builder;
mod cell_values;
mod classes;
mod column_words;
mod encoding;
mod error;
mod fitting;
#[doc(hidden)]
pub mod footprint;
mod format;
mod formats;
mod id;
mod layer;
mod layout;
mod legend;
mod lists;
mod locator;
mod map_file;
mod options;
mod outline;
mod output;
mod overlap;
mod placement;
mod places;
mod queries;
mod raster;
mod reader;
mod route_writer;
mod side_files;
mod symbols;
mod system;
mod writer;
mod xml;

pub use classes::Classes;
#[doc(hidden)]
pub use encoding::{decode, is_blank, is_utf16};
pub use error::Error;
pub use fitting::Coverage;
pub use format::Format;
pub use id::Id;
pub use layer::Layer;
pub use layout::Layout;
pub use lists::List;
pub use map_file::MapFile;
pub use options::{Decimal, Header, Values};
pub use output::Output;
pub use placement::Placement;
#[doc(hidden)]
pub use placement::tidy;
pub use places::{Places, Role, Site};
pub use queries::{Pair, Queries};
pub use reader::Reader;
pub use route_writer::{write_geojson, write_routes_csv};
pub use writer::write_layer;
#[doc(hidden)]
pub use {
    cell_values::CellValues,
    queries::{QueryRow, QueryStream},
    route_writer::RouteWriter,
    symbols::parse_symbol,
    writer::write_values,
};
