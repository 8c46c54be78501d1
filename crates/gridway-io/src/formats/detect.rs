//! Tells the formats of text apart, by asking each what its files look like. A table's title may say anything, so
//! one key is never enough.

use super::{esri, nested, table, tiled};
use crate::Format;
use crate::encoding::{Line, is_blank, lines};

/// The keys of a ROS map are looked for in this many lines.
const ROS_LINES: usize = 40;
/// A line of this many bytes is a row of a map, not a setting.
const LONG_LINE: usize = 1000;
/// The type, the height, the width and the word `map`.
const MOVING_AI_HEADER_LINES: usize = 4;

/// The format of a file that is text. `is_symbol` tells which characters stand for cells.
pub(crate) fn format_of_text(text: &str, is_symbol: impl Fn(u8) -> bool) -> Format {
    if tiled::looks_like_one(text) {
        Format::Tiled
    } else if begins_with_keys(text, is_moving_ai_key)
        && lines(text).take(MOVING_AI_HEADER_LINES).all(|line| !line.text.contains([',', ';']))
    {
        Format::MovingAi
    } else if begins_with_keys(text, esri::is_key) {
        Format::EsriAscii
    } else if is_ros(text, &is_symbol) {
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

fn is_moving_ai_key(word: &str) -> bool {
    ["type", "height", "width", "map"].iter().any(|key| key.eq_ignore_ascii_case(word))
}

/// Whether the first line and one of the next two begin with a key, or the file ends after one that does.
fn begins_with_keys(text: &str, is_key: fn(&str) -> bool) -> bool {
    let keyed: Vec<bool> = lines(text).take(3).map(|line| line.words().next().is_some_and(is_key)).collect();
    matches!(keyed[..], [true] | [true, true, ..] | [true, _, true])
}

fn is_ros(text: &str, is_symbol: impl Fn(u8) -> bool) -> bool {
    let has_key = |line: Line| {
        let bare = || line.text.replace(['"', '\'', ' '], "");
        line.text.len() < LONG_LINE && ["image:", "resolution:"].iter().any(|key| bare().contains(key))
    };
    // YAML's lists and comments may be all numbers and symbols too.
    let is_row = |line: Line| {
        let is_cell = |word: &str| table::number::is_number(word) || word.bytes().all(&is_symbol);
        let mut words = line.text.split(|letter| is_blank(letter) || ",;|\"".contains(letter));
        !line.text.starts_with([' ', '-']) && line.text != "..." && words.all(is_cell)
    };
    let is_comment = |line: &Line| line.text.starts_with('#') && !line.text.contains([',', ';', '\t']);
    lines(text).take(ROS_LINES).any(has_key)
        && !lines(text).take(ROS_LINES).filter(|line| !is_comment(line)).any(is_row)
}
