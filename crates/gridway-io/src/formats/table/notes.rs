//! What a user must be told of how a map's cells were found in a table.

use super::frame::Frame;
use super::records::Record;
use super::{labels, levels};
use crate::Header;

/// `first_line` is the first that holds anything, and `empty_rows` are the lines that hold only delimiters.
pub(super) fn on(
    frame: &Frame,
    first_line: usize,
    empty_rows: &[usize],
    header: Option<Header>,
) -> Vec<String> {
    let (first, mut notes) = (&frame.rows[0], Vec::new());
    let has_heading = first.line > first_line;
    if header.is_none() {
        if frame.skipped == 0 && has_heading {
            notes.push(format!(
                "the cells begin on line {}, and what is above is skipped; --header no reads every line",
                first.line
            ));
        }
        notes.extend(on_doubtful_cells(frame, has_heading).map(String::from));
    }
    let mut note = |skipped: &str| {
        notes.push(format!("{skipped}; --header no keeps every cell, and blocks the empty ones"));
    };
    if labels::leading_gaps(first) < frame.skipped && header != Some(Header::IndexOnly) {
        note(if has_heading {
            "the first line and column are read as labels"
        } else {
            "the first column is read as labels; if the first line holds labels too, --header indexed drops it"
        });
    }
    let is_skipped = |line: &&usize| frame.rows.binary_search_by_key(*line, |row| row.line).is_err();
    if let Some(line) = empty_rows.iter().find(is_skipped) {
        note(&format!("the empty row on line {line} is skipped"));
    }
    let skips_a_gap = first.fields.iter().take(frame.skipped).any(|field| field.is_empty());
    if skips_a_gap || first.fields.len() > frame.skipped + frame.cols {
        note("empty columns at the sides are skipped");
    }
    notes
}

/// On cells that could as well be labels.
fn on_doubtful_cells(frame: &Frame, has_heading: bool) -> Option<&'static str> {
    if lacks_only_its_corner(frame) {
        return Some(
            "the top left cell is empty, and is read as no-data; if the first line and column are labels, \
             --header indexed drops them, and --header no keeps them",
        );
    }
    if frame.skipped > 0 || frame.cols < 2 {
        return None;
    }
    if labels::may_be_numbered(&frame.rows) {
        return Some(
            "the first column counts the rows, but is read as cells; if it is an index, --header index-only \
             drops it, and --header no keeps it",
        );
    }
    let is_regular = || {
        let column: Vec<&str> = labels::index_column(&frame.rows).collect();
        labels::are_evenly_spaced(&column) || levels::of_index(&frame.rows).is_some()
    };
    (has_heading && is_regular()).then_some(
        "the first column is as regular as an index, but is read as cells; --header indexed drops the index, \
         and --header yes keeps it",
    )
}

/// As a table does whose labels are too irregular to be told from cells.
fn lacks_only_its_corner(frame: &Frame) -> bool {
    let (rows, cols) = frame.shape();
    let is_gap =
        |row: &Record, col: usize| row.fields.get(frame.skipped + col).is_none_or(|field| field.is_empty());
    rows.min(cols) > 1
        && is_gap(&frame.rows[0], 0)
        && !(1..cols).any(|col| is_gap(&frame.rows[0], col))
        && !frame.rows[1..].iter().any(|row| is_gap(row, 0))
}
