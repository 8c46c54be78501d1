//! Places on the storeys of a building.

use std::path::Path;

use gridway::Building;

use super::list::{Places, Role};
use super::table;
use crate::error::Result;
use crate::formats::geojson;
use crate::options::Options;
use crate::{Decimal, Error, Format, MapFile};

const NO_STOREYS: &str = "in a building, places are a table of storey,row,col, or under a header storey,x,y; for any \
    other file of places, put their storey before its name, as in 1,FILE";

impl Places {
    /// For the command: those of a table with a storey on each row, as cells of the building's grid.
    #[doc(hidden)]
    pub fn of_building(
        path: &Path,
        (building, storeys): (&Building, &[MapFile]),
        role: Role,
        decimal: Option<Decimal>,
        max_memory: usize,
    ) -> Result<Self> {
        Options { decimal, max_memory, ..Options::default() }.with_file(path, |bytes, options| {
            let is_binary = Format::of_bytes(bytes)?.is_some();
            let (text, options) = options.decode(if is_binary { &[] } else { bytes })?;
            if is_binary || geojson::looks_like_one(&text) {
                return Err(Error::new(NO_STOREYS));
            }
            table::read_on(&text, storeys, Some(building), role, &options)?
                .ok_or_else(|| Error::new(NO_STOREYS))
        })
    }
}
