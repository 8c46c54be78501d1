//! Reads maps for [`gridway`].
//!
//! ```
//! let file = gridway_io::Reader::new().parse_map(b"S.#\n..G\n")?;
//! assert_eq!(file.map.grid.shape(), (2, 3));
//! # Ok::<(), gridway_io::Error>(())
//! ```

mod encoding;
mod error;
mod formats;
mod reader;

#[doc(hidden)]
pub use encoding::{decode, is_blank, is_utf16};
pub use error::Error;
pub use reader::{MapFile, Reader, Values};
