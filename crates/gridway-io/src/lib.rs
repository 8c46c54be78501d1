//! Reads maps, layers and queries for [`gridway`], and writes its results.
//!
//! ```
//! let file = gridway_io::Reader::new().parse_map(b"S.#\n..G\n")?;
//! assert_eq!(file.map.grid.shape(), (2, 3));
//! # Ok::<(), gridway_io::Error>(())
//! ```

mod encoding;
mod error;
mod format;
mod formats;
mod queries;
mod raster;
mod reader;
mod writer;

#[doc(hidden)]
pub use encoding::{decode, is_blank, is_utf16};
pub use error::Error;
pub use format::Format;
pub use queries::{Pair, Queries};
pub use raster::Layer;
pub use reader::{Decimal, Header, MapFile, Reader, Values};
pub use writer::{Output, write_layer};
