//! Labels of several levels, as pandas writes a `MultiIndex`.

use std::collections::HashSet;

use super::labels::{Corner, are_distinct, are_labels, columns_of, combined, lines_of};
use super::number;
use super::records::Record;

/// More levels than this are seldom used.
const MOST_LEVELS: usize = 4;

/// The corner of a table whose columns have several levels. Each level has a line, which begins with the level's
/// name, if any, and a gap for each further level of the index. The index's names, if any, have a line below.
pub(super) fn stacked_corner(rows: &[Record], is_cell: impl Fn(&str) -> bool) -> Option<Corner> {
    let titles = rows.iter().position(|row| row.filled().count() > 1)?;
    let rows = &rows[titles..];
    let width = rows[0].used();
    let cols = 1 + rows[0].fields[1..].iter().take_while(|field| field.is_empty()).count();
    if rows.iter().any(|row| row.fields.len() < width) {
        return None;
    }
    let is_word = |field: &str| !number::is_number(field);
    let is_level = |row: &&Record| {
        let (name, gaps, labels) = (&row.fields[0], &row.fields[1..cols], &row.fields[cols..width]);
        (name.is_empty() || is_word(name))
            && gaps.iter().all(|gap| gap.is_empty())
            && labels.iter().all(|label| !label.is_empty())
    };
    let depth = rows.iter().take(MOST_LEVELS).take_while(is_level).count();
    // In a map of symbols, every row begins with something that is no number.
    let is_named_by_words = rows[0].filled().any(|field| !is_cell(field));
    if depth < 2 || !is_named_by_words {
        return None;
    }

    let candidates = lines_of(&rows[..depth], cols..width);
    let is_name_line = |row: &Record| row.used() <= cols && row.filled().any(|name| !is_cell(name));
    let has_name_line = rows.get(depth).is_some_and(is_name_line);
    let levels = if has_name_line { depth } else { product_depth(&candidates)? };
    let lines = levels + usize::from(has_name_line);
    let body = rows.get(lines..).filter(|body| body.len() > 1)?;
    let (across, down) = (&candidates[..levels], columns_of(body, 0..cols));
    // Over an index of words, these lines could be rows like the others, and the names a row of no-data.
    let are_unlike_rows = cols > 1
        || is_cell(down[0][0])
        || !across.iter().flatten().any(|label| is_cell(label))
        || (product_depth(across).is_some() && (has_name_line || !is_cell(across[0][0])));
    (are_unlike_rows && are_labels(across, &is_cell) && (has_name_line || are_labels(&down, &is_cell)))
        .then_some(Corner { lines: titles + lines, cols })
}

/// How many first columns are as regular as an index of several levels.
pub(super) fn of_index(rows: &[Record]) -> Option<usize> {
    let width = rows.iter().map(|row| row.fields.len()).min()?;
    product_depth(&columns_of(rows, 0..MOST_LEVELS.min(width.saturating_sub(1))))
}

/// How many of the first levels hold every combination of their values once, in groups by the outermost.
fn product_depth(levels: &[Vec<&str>]) -> Option<usize> {
    let outer = levels.first()?;
    let is_grouped = are_distinct(outer.chunk_by(|a, b| a == b).map(|group| group[0]));
    if !is_grouped {
        return None;
    }
    let mut product = 1_usize;
    for (depth, level) in (1..).zip(levels) {
        let size = level.iter().collect::<HashSet<_>>().len();
        if size < 2 {
            return None;
        }
        product = product.saturating_mul(size);
        if product >= outer.len() {
            let is_whole = depth > 1 && product == outer.len() && are_distinct(combined(&levels[..depth]));
            return is_whole.then_some(depth);
        }
    }
    None
}

/// How many first columns are an index because their names have no digits, unlike all the others, as in
/// `site,day 1,day 2,day 3`.
pub(super) fn named_apart(header: &Record, rows: &[Record], is_cell: impl Fn(&str) -> bool) -> Option<usize> {
    let has_digit = |name: &str| name.contains(|letter: char| letter.is_ascii_digit());
    let count = header.fields.iter().position(|name| has_digit(name))?;
    let others = &header.fields[count..header.used()];
    // pandas renames a repeated name, as in `cost,cost.1,cost.2`.
    let are_alike = others.iter().all(|name| has_digit(name) && !name.starts_with(&header.fields[0][..]));
    let is_whole = rows.len() > 1 && rows.iter().all(|row| row.fields.len() >= header.used());
    ((1..=MOST_LEVELS).contains(&count)
        && others.len() > count
        && are_alike
        && is_whole
        && are_labels(&columns_of(rows, 0..count), is_cell))
    .then_some(count)
}
