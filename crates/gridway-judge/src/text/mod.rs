//! Inputs as text: as judges lay them out in lines, and as LeetCode gives them.

mod arguments;
mod lines;
mod reading;
mod rows;
mod scanner;
mod write;

use std::io::Read;

pub(crate) use self::reading::Reading;
pub(crate) use self::write::write;
use crate::error::Result;
use crate::layout::Layout;

/// Visits each case of an input. The drafts have their cells only if `keeps_cells`, as a large map takes longer to
/// copy than to search.
pub(crate) fn read(
    layout: &Layout,
    input: impl Read,
    keeps_cells: bool,
    visit: &mut dyn FnMut(Reading) -> Result<()>,
) -> Result<()> {
    let scanner = scanner::Scanner::new(input)?;
    match layout.method {
        Some(_) => visit(arguments::read(layout, scanner)?),
        None => lines::read(layout, scanner, keeps_cells, visit),
    }
}
