//! Labels of rows and columns that are numbers, as pandas writes them, and so look like cells.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;

use super::number;
use super::records::Record;
use crate::Decimal;

/// Fewer numbers than this may count up by chance.
pub(super) const CONVINCING_COUNT: usize = 3;
/// Equal steps differ by no more than this share once they are printed.
const ROUNDING: f64 = 1e-3;
/// What people call an index, and would not call a column of cells.
const INDEX_NAMES: [&str; 8] = ["index", "idx", "row", "rows", "y", "lat", "latitude", "northing"];
const TOTAL_NAMES: [&str; 4] = ["total", "totals", "grand total", "sum"];

/// How many lines and columns hold labels.
pub(super) struct Corner {
    pub lines: usize,
    pub cols: usize,
}

/// Whether the fields count up from 0 or from 1, as generated labels do.
pub(crate) fn counts_up<'a>(fields: impl Iterator<Item = &'a str> + Clone) -> bool {
    (0..2).any(|first| (first..).zip(fields.clone()).all(|(number, field)| field.parse() == Ok(number)))
}

pub(super) fn index_column<'a>(rows: &'a [Record]) -> impl Iterator<Item = &'a str> + Clone {
    rows.iter().map(|row| row.fields.first().map_or("", |field| field))
}

/// The rows must all have these columns.
pub(super) fn columns_of<'a>(rows: &'a [Record], cols: Range<usize>) -> Vec<Vec<&'a str>> {
    cols.map(|col| rows.iter().map(|row| &row.fields[col][..]).collect()).collect()
}

/// The same fields as [`columns_of`] gives, line by line.
pub(super) fn lines_of<'a>(rows: &'a [Record], cols: Range<usize>) -> Vec<Vec<&'a str>> {
    rows.iter().map(|row| row.fields[cols.clone()].iter().map(|field| &field[..]).collect()).collect()
}

/// The whole label of each row or column: its part from every level.
pub(super) fn combined<'a>(levels: &[Vec<&'a str>]) -> impl Iterator<Item = Vec<&'a str>> {
    (0..levels[0].len()).map(|place| levels.iter().map(|level| level[place]).collect())
}

/// Whether the first column may well be an index that has no header.
pub(crate) fn may_be_numbered(rows: &[Record]) -> bool {
    rows.len() >= CONVINCING_COUNT && counts_up(index_column(rows))
}

pub(super) fn is_index_name(name: &str) -> bool {
    INDEX_NAMES.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// Whether it labels the sums that a spreadsheet puts under a table.
pub(super) fn is_total(label: &str) -> bool {
    TOTAL_NAMES.iter().any(|known| known.eq_ignore_ascii_case(label.trim_end_matches(':')))
}

pub(crate) fn is_row_of_totals(row: &Record) -> bool {
    row.filled().next().is_some_and(is_total)
}

/// The labels' values, if all are numbers with one decimal mark.
fn as_numbers(labels: &[&str]) -> Option<Vec<f64>> {
    [Decimal::Point, Decimal::Comma]
        .into_iter()
        .find_map(|decimal| labels.iter().map(|label| number::parse(label, decimal)).collect())
}

/// As coordinates are.
pub(super) fn are_evenly_spaced(labels: &[&str]) -> bool {
    let numbers = as_numbers(labels).unwrap_or_default();
    let [first, second, _, ..] = numbers[..] else { return false };
    let is_like_first = |pair: &[f64]| ((pair[1] - pair[0]) / (second - first) - 1.0).abs() < ROUNDING;
    numbers.windows(2).all(is_like_first)
}

pub(crate) fn leading_gaps(row: &Record) -> usize {
    row.fields.iter().take_while(|field| field.is_empty()).count()
}

pub(crate) fn are_distinct<T: Eq + std::hash::Hash>(mut labels: impl Iterator<Item = T>) -> bool {
    let mut seen = HashSet::new();
    labels.all(|label| seen.insert(label))
}

/// The corner of a table whose top left is empty or holds the index's name. `header` is a line of words as wide as
/// the rows that came before them, which is an outer level of the labels if these are labels too.
pub(super) fn corner(
    rows: &[Record],
    header: Option<&Record>,
    is_cell: impl Fn(&str) -> bool,
) -> Option<Corner> {
    let first = rows.first()?;
    // Empty columns at the sides are no part of the table.
    let margin = rows.iter().map(leading_gaps).min()?;
    let width = rows.iter().map(Record::used).max()?;
    let name = first.fields.get(margin)?;
    let is_empty = name.is_empty();
    let is_in_corner = |field: &&Cow<str>| {
        if is_empty { field.is_empty() || field.starts_with("Unnamed") } else { !is_cell(field) }
    };
    let cols = margin + first.fields[margin..].iter().take_while(is_in_corner).count();
    let levels = if is_empty {
        rows.iter().take_while(|row| leading_gaps(row) == leading_gaps(first)).count()
    } else {
        1
    };
    // Under several levels, the index's name has a line of its own.
    let is_name_line = |row: &Record| {
        row.fields.iter().skip(cols).all(|field| field.is_empty()) && !row.filled().any(&is_cell)
    };
    let lines = levels + usize::from(levels > 1 && rows.get(levels).is_some_and(is_name_line));
    let body = &rows[lines..];
    if cols == margin || cols >= width || body.is_empty() || rows.iter().any(|row| row.fields.len() < width) {
        return None;
    }

    let across = lines_of(&rows[..levels], cols..width);
    let down = columns_of(body, margin..cols);
    let is_numbered = levels == 1 && counts_up(across[0].iter().copied());
    // A second name before 1, 2, 3 may be a mistyped 0, over a column of cells.
    let may_lack_zero = !is_empty && down.len() > 1 && across[0][0] != "0";
    let is_convincing = is_numbered && width - cols >= CONVINCING_COUNT && !may_lack_zero;
    let has_word_index = !down[0].iter().copied().any(&is_cell);
    let is_found = if !is_empty && has_word_index {
        // The first line may be a row like the others, with a word for its label.
        header.is_none() && (is_index_name(name) || are_evenly_spaced(&across[0]))
    } else if is_empty && header.is_some_and(|header| leading_gaps(header) == margin) {
        // The first column has a name like the others, so its empty cell is more likely no-data.
        is_convincing && are_labels(&down, &is_cell)
    } else {
        let is_indexed =
            are_labels(&down, &is_cell) || (is_convincing && down[0].iter().all(|label| !label.is_empty()));
        is_indexed && (are_labels(&across, &is_cell) || (header.is_some() && !across[0].contains(&"")))
    };
    let is_plainest = is_numbered && counts_up(down[0].iter().copied());
    (is_found && (is_plainest || has_word_index || (width - cols).max(body.len()) > 1))
        .then_some(Corner { lines, cols })
}

/// Whether these levels, the outermost first, name each row or column in a way that cells seldom would.
pub(super) fn are_labels(levels: &[Vec<&str>], is_cell: impl Fn(&str) -> bool) -> bool {
    let (outer, count) = (&levels[0], levels[0].len());
    let is_name = |label: &&str| label.parse::<i64>().is_ok() || !is_cell(label);
    let is_regular = if levels.len() > 1 {
        (2..=count / 2).contains(&outer.chunk_by(|a, b| a == b).count())
            || !outer.iter().copied().any(&is_cell)
    } else {
        outer.iter().all(is_name)
            || as_numbers(outer)
                .is_some_and(|numbers| numbers.is_sorted() || numbers.iter().rev().is_sorted())
    };
    is_regular && levels.iter().all(|level| !level.contains(&"")) && are_distinct(combined(levels))
}
