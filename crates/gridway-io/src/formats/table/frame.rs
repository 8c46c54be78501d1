//! Finds the cells of a table among its title, header, index column and empty rows and columns.

use super::labels::{self, CONVINCING_COUNT, are_distinct, counts_up, index_column, leading_gaps};
use super::records::Record;
use super::{levels, number};
use crate::error::Result;
use crate::formats::text;
use crate::options::Options;
use crate::{Error, Header};

const PROSE_LETTERS: usize = 3;

/// The rows that hold cells, and how many fields of each come before and belong to them.
pub(super) struct Frame<'a> {
    pub rows: Vec<Record<'a>>,
    pub skipped: usize,
    pub cols: usize,
}

impl<'a> Frame<'a> {
    pub fn shape(&self) -> (usize, usize) {
        (self.rows.len(), self.cols)
    }

    /// Every row must have as many fields as the first, but for empty ones at the end.
    fn new(rows: Vec<Record<'a>>, skipped: usize, trims: bool) -> Result<Self> {
        let first = rows
            .iter()
            .find(|row| !row.fields.is_empty())
            .ok_or_else(|| Error::new("there are no cells here"))?;
        let width = if trims {
            rows.iter().map(Record::used).max().unwrap_or(0).min(first.fields.len())
        } else {
            first.fields.len()
        };
        if let Some(row) =
            rows.iter().find(|row| (row.fields.len() < width && width > 1) || row.used() > width)
        {
            let cause = format!(
                "this row has {} fields, but the first, on line {}, has {width}",
                row.fields.len(),
                first.line
            );
            return Err(Error::at(row.line, row.fields.len().min(width) + 1, cause));
        }
        if let [_, .., last] = &rows[..]
            && let Some(label) = last.fields.iter().take(skipped).find(|label| labels::is_total(label))
        {
            let cause =
                format!("a row labelled {label:?} is seldom cells; delete it, or give it another label");
            return Err(Error::on_line(last.line, cause));
        }
        let is_margin = |col: &usize| {
            trims && rows.iter().all(|row| row.fields.get(*col).is_none_or(|field| field.is_empty()))
        };
        let skipped = skipped + (skipped..width).take_while(is_margin).count();
        Ok(Self { cols: width.saturating_sub(skipped), skipped, rows })
    }
}

/// Drops NumPy's header and footer from a table of numbers.
fn drop_comments(rows: &mut Vec<Record>, is_cell: impl Fn(&str) -> bool) {
    let Some(width) =
        rows.iter().find(|row| !row.is_comment() && !row.is_empty()).map(|row| row.fields.len())
    else {
        return;
    };
    let is_numbers = |row: &Record| row.is_comment() || row.filled().all(number::is_number);
    if rows.iter().any(Record::is_comment) && rows.iter().all(is_numbers) {
        rows.retain(|row| !row.is_comment() || (row.fields.len() == width && row.filled().all(&is_cell)));
    }
}

/// Drops what comes before the first row of cells. Returns those lines, the last of which may be a header.
fn drop_words<'a>(rows: &mut Vec<Record<'a>>, is_cell: impl Fn(&str) -> bool) -> Vec<Record<'a>> {
    let (width, last_filled) = rows.last().map_or((0, 0), |row| (row.fields.len(), row.filled().count()));
    let is_words = |row: &Record| {
        let (filled, cells) = (row.filled().count(), row.filled().filter(|field| is_cell(field)).count());
        // A row with one typing mistake is not a title: it must be reported.
        let begins_with_word = row.filled().next().is_some_and(|first| !is_cell(first));
        let is_title = if row.fields.len() == width {
            2 * cells <= filled
                && (begins_with_word && filled < last_filled || cells + 2 <= filled && row.is_spaced)
        } else {
            (begins_with_word && 2 * cells <= row.fields.len()) || row.filled().any(is_prose)
        };
        let is_comment = row.filled().next().is_some_and(|first| first.starts_with("# "));
        row.is_empty() || is_comment || is_title || cells == 0
    };
    let first = rows.iter().position(|row| !is_words(row)).unwrap_or(0);
    let end = rows[..first].iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1);
    rows.drain(..end).collect()
}

/// Whether a field has too many letters to be a mistyped cell.
fn is_prose(field: &str) -> bool {
    field.chars().filter(|letter| letter.is_alphabetic()).count() >= PROSE_LETTERS
        && !number::is_number(field)
}

/// For a map, whose shape is not known.
pub(super) fn find<'a>(
    mut rows: Vec<Record<'a>>,
    is_cell: impl Fn(&str) -> bool,
    options: &Options,
) -> Result<Frame<'a>> {
    if options.header == Some(Header::No) {
        rows.retain(|row| !row.fields.is_empty());
        return Frame::new(rows, 0, false);
    }
    rows.retain(|row| !row.is_empty());
    drop_comments(&mut rows, &is_cell);
    if options.header == Some(Header::IndexOnly) {
        return Frame::new(rows, 1, true);
    }
    if let Some(corner) = levels::stacked_corner(&rows, &is_cell) {
        rows.drain(..corner.lines);
        return Frame::new(rows, corner.cols, true);
    }
    let is_named =
        |row: &Record| row.filled().any(|field| !is_cell(field) || field.starts_with(char::is_alphabetic));
    // Single letters are cells to the legend, so names such as a, b, ... e must be told by their company.
    let has_names = rows.len() > 1
        && rows[0].filled().filter(|field| !is_cell(field)).count() >= 2
        && rows[0].filled().all(|field| field.starts_with(char::is_alphabetic))
        && !rows[1..].iter().any(is_named);
    let mut header = match has_names {
        true if rows[0].fields.len() == rows[1].fields.len() => Some(rows.remove(0)),
        _ => drop_words(&mut rows, &is_cell).pop(),
    };
    let (Some(first), below) = (rows.first(), rows.get(1..).unwrap_or_default()) else {
        return Frame::new(rows, 0, true);
    };
    let width = below.first().map(|row| row.fields.len());
    let names_columns =
        header.as_ref().is_some_and(|header| header.filled().count() + 1 >= first.fields.len().max(3));
    if let Some(corner) = labels::corner(&rows, header.as_ref().filter(|_| names_columns), &is_cell) {
        rows.drain(..corner.lines);
        return Frame::new(rows, corner.cols, true);
    }
    if !names_columns {
        let counts = counts_up(first.filled()) && first.filled().next() == Some("0");
        if counts
            && first.filled().count() >= CONVINCING_COUNT
            && !below.is_empty()
            && options.header.is_none()
        {
            let cause = "this could be column numbers or the map's first row; say which with --header yes or --header no";
            return Err(Error::on_line(first.line, cause));
        }
        let has_no_gap = first.fields.iter().take(2).all(|field| !field.is_empty());
        let may_be_size = has_no_gap && (!counts || options.header.is_none());
        let size = if may_be_size { text::size_in(first.filled()) } else { None };
        if text::has_header(first.line, size, first.fields.len(), (below.len(), width), options)? {
            let line = rows.remove(0);
            header = if size.is_none() { Some(line) } else { None };
        }
    }
    let skipped = index_columns(header.filter(|header| header.fields.len() > 1), &rows, is_cell, options)?;
    Frame::new(rows, skipped, true)
}

/// How many columns only label the rows, under a header that may name them.
fn index_columns(
    header: Option<Record>,
    rows: &[Record],
    is_cell: impl Fn(&str) -> bool,
    options: &Options,
) -> Result<usize> {
    let width = rows.first().map_or(0, |row| row.fields.len());
    let is_words =
        |col: &usize| rows.iter().all(|row| row.fields.get(*col).is_some_and(|field| !is_cell(field)));
    let words = (0..width.saturating_sub(1)).take_while(is_words).count();
    let is_told = options.header == Some(Header::Indexed);
    let Some(header) = header else {
        let are_labels = words > 0 && rows.len() > 1 && are_distinct(index_column(rows));
        return Ok(usize::from(is_told || are_labels));
    };
    let names_columns = header.filled().count() + 1 >= width.max(3);
    // One phrase that is set in from the side is a title.
    let is_title = header.filled().count() == 1 && header.fields.len() > 2;
    let gaps = if is_title { 0 } else { leading_gaps(&header) };
    let unnamed = header.fields.iter().take_while(|name| name.starts_with("Unnamed")).count();
    let is_named = labels::is_index_name(&header.fields[0]) && options.header.is_none();
    let count = (gaps + unnamed).max(words).max(usize::from(is_told || is_named));
    if options.header.is_none() || is_told {
        let nested = if count > 0 { levels::of_index(rows) } else { None };
        if let Some(levels) = nested.or_else(|| levels::named_apart(&header, rows, is_cell)) {
            return Ok(count.max(levels));
        }
    }
    if count == 0 && options.header.is_none() && names_columns && labels::may_be_numbered(rows) {
        let cause =
            "the first column could be row numbers or cells; say which with --header indexed or --header yes";
        return Err(Error::on_line(header.line, cause));
    }
    Ok(count)
}

/// For a layer. The plainest reading that has the map's shape wins.
pub(super) fn fit<'a>(
    mut rows: Vec<Record<'a>>,
    shape: (usize, usize),
    is_cell: impl Fn(&str) -> bool,
) -> Result<Frame<'a>> {
    drop_comments(&mut rows, &is_cell);
    let heading = drop_words(&mut rows, &is_cell);
    let without = |is_dropped: fn(&Record) -> bool| {
        rows.iter().filter(|row| !is_dropped(row)).cloned().collect::<Vec<_>>()
    };
    // An empty row may be a row of no-data, and so may a blank line in a layer of one column.
    let drops: [fn(&Record) -> bool; 3] = [|row| row.fields.is_empty(), |row| row.is_empty(), |_| false];
    for mut rows in drops.into_iter().take(if shape.1 == 1 { 3 } else { 2 }).map(without) {
        let is_header = |row: &Record| {
            // Numbers from 1 are as likely to be values, unless an empty corner shows an index column.
            let is_indexed = row.fields.first().is_some_and(|corner| corner.is_empty());
            (counts_up(row.filled()) && (is_indexed || row.filled().next() == Some("0")))
                || text::size_in(row.filled()) == Some(shape)
                || !row.filled().any(|field| field.parse::<f64>().is_ok())
        };
        if rows.len() == shape.0 + 1 && is_header(&rows[0]) {
            rows.remove(0);
        }
        let has_index = counts_up(index_column(&rows)) || !index_column(&rows).any(&is_cell);
        for (skipped, trims) in [(0, false), (0, true), (1, false), (1, true)] {
            if rows.len() == shape.0 && (skipped == 0 || has_index) {
                match Frame::new(rows.clone(), skipped, trims) {
                    Ok(frame) if frame.shape() == shape => return Ok(frame),
                    _ => {}
                }
            }
        }
    }
    // Labels of any other kind are found as a map's are.
    let labelled = heading.into_iter().chain(without(|row| row.is_empty())).collect();
    match find(labelled, is_cell, &Options::default()) {
        Ok(frame) if frame.shape() == shape => Ok(frame),
        _ => Frame::new(without(|row| row.is_empty()), 0, true),
    }
}
