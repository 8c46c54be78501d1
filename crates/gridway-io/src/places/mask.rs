//! What keeps a traveller out: the walls of a second map, or places.

use std::path::Path;

use super::list::Places;
use crate::error::Result;
use crate::options::Options;
use crate::{MapFile, footprint};

pub(crate) enum Mask {
    Map(Box<MapFile>),
    Places(Places),
}

impl Mask {
    pub fn apply(self, name: &Path, file: &mut MapFile, options: &Options) -> Result<()> {
        let off_limits = footprint::off_limits(file.map.grid.shape());
        match self {
            Self::Map(mask) => {
                let held = footprint::kinds(mask.map.grid.shape()) + footprint::costs_of(&mask.map.grid);
                options.holding(held).check_room(off_limits)?;
                file.keep_out(&mask)?;
                file.companions.extend(mask.companions);
            }
            Self::Places(places) => {
                // Their cells are copied into one set.
                options.holding(2 * places.bytes()).check_room(off_limits)?;
                file.map.grid.keep_out(places.cells())?;
                file.notes.extend(places.notes.iter().map(|note| format!("{}: {note}", name.display())));
            }
        }
        Ok(())
    }
}
