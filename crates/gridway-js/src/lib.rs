//! The WebAssembly half of the npm package. It only converts: `js/src` checks what users pass, and holds the types and
//! the documentation.
//!
//! Cells cross as flat arrays of rows and columns, and layers in reading order.

mod cells;
mod errors;
mod grid;
mod packing;
mod query;
mod search;
