//! The formats, and how to tell them from a file's content.

use crate::encoding::lines;
use crate::formats::table;

/// A format of maps and layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A character a cell.
    Text,
    /// Cells between commas, tabs, semicolons or spaces.
    Table,
    /// A `.map` of the Moving AI benchmarks.
    MovingAi,
}

impl Format {
    /// The format of a file that is text. `is_symbol` tells which characters stand for cells.
    pub(crate) fn of_text(text: &str, is_symbol: impl Fn(u8) -> bool) -> Self {
        let first_word = lines(text).next().and_then(|line| line.words().next()).unwrap_or("").to_lowercase();
        if matches!(&first_word[..], "type" | "height" | "width")
            && lines(text).take(4).any(|line| line.text.trim().eq_ignore_ascii_case("map"))
        {
            Self::MovingAi
        } else if table::looks_like_one(text, is_symbol) {
            Self::Table
        } else {
            Self::Text
        }
    }
}
