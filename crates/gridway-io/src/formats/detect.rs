//! Tells the formats of text apart, by asking each what its files look like.

use super::{esri, nested, table};
use crate::Format;
use crate::encoding::lines;

/// The keys of a ROS map are looked for in this many lines.
const ROS_LINES: usize = 40;
/// A line of this many bytes is a row of a map, not a setting.
const LONG_LINE: usize = 1000;
/// The type, the height, the width and the word `map`.
const MOVING_AI_HEADER_LINES: usize = 4;

/// The format of a file that is text. `is_symbol` tells which characters stand for cells.
pub(crate) fn format_of_text(text: &str, is_symbol: impl Fn(u8) -> bool) -> Format {
    let first_word = lines(text).next().and_then(|line| line.words().next()).unwrap_or("");
    let first_word = if first_word.len() < LONG_LINE { first_word.to_lowercase() } else { String::new() };
    let has_key = |key: &str| {
        lines(text)
            .take(ROS_LINES)
            .any(|line| line.text.len() < LONG_LINE && line.text.replace(['"', '\'', ' '], "").contains(key))
    };
    if matches!(&first_word[..], "type" | "height" | "width")
        && lines(text).take(MOVING_AI_HEADER_LINES).all(|line| !line.text.contains([',', ';']))
    {
        Format::MovingAi
    } else if esri::is_key(&first_word) {
        Format::EsriAscii
    } else if has_key("image:") || has_key("resolution:") {
        Format::Ros
    } else if nested::looks_like_one(text) && !is_symbol(b'[') {
        Format::Nested
    } else if !table::looks_like_one(text, is_symbol) {
        Format::Text
    } else if table::records::delimiter(text) == Some(b'\t') {
        Format::Tsv
    } else {
        Format::Csv
    }
}
