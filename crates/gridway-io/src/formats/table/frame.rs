//! Finds the cells of a table among its title, header, index column and empty rows and columns.

use super::records::Record;
use crate::error::Result;
use crate::formats::text;
use crate::options::Options;
use crate::{Error, Header};

/// Fewer numbers than this may count up by chance.
const CONVINCING_COUNT: usize = 3;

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
        let used =
            |row: &Record| row.fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        let width = if trims {
            rows.iter().map(used).max().unwrap_or(0).min(first.fields.len())
        } else {
            first.fields.len()
        };
        if let Some(row) =
            rows.iter().find(|row| (row.fields.len() < width && width > 1) || used(row) > width)
        {
            let cause = format!(
                "this row has {} fields, but the first, on line {}, has {width}",
                row.fields.len(),
                first.line
            );
            return Err(Error::at(row.line, row.fields.len().min(width) + 1, cause));
        }
        let is_margin = |col: &usize| {
            trims && rows.iter().all(|row| row.fields.get(*col).is_none_or(|field| field.is_empty()))
        };
        let skipped = skipped + (skipped..width).take_while(is_margin).count();
        Ok(Self { cols: width.saturating_sub(skipped), skipped, rows })
    }
}

/// Whether the fields count up from 0 or from 1, as generated labels do.
fn counts_up<'a>(fields: impl Iterator<Item = &'a str> + Clone) -> bool {
    (0..2).any(|first| (first..).zip(fields.clone()).all(|(number, field)| field.parse() == Ok(number)))
}

fn index_column<'a>(rows: &'a [Record]) -> impl Iterator<Item = &'a str> + Clone {
    rows.iter().map(|row| row.fields.first().map_or("", |field| field))
}

/// Drops what comes before the first row of cells. Returns the last line dropped, which may be a header.
fn drop_words<'a>(rows: &mut Vec<Record<'a>>, is_cell: impl Fn(&str) -> bool) -> Option<Record<'a>> {
    let width = rows.last().map_or(0, |row| row.fields.len());
    let is_words = |row: &Record| {
        let cells = row.filled().filter(|field| is_cell(field)).count();
        // A row with one typing mistake is not a title: it must be reported.
        let is_title = row.fields.len() != width && row.filled().next().is_some_and(|first| !is_cell(first));
        let is_comment = row.filled().next().is_some_and(|first| first.starts_with("# "));
        row.is_empty() || is_comment || (is_title && 2 * cells <= row.fields.len()) || cells == 0
    };
    let first = rows.iter().position(|row| !is_words(row)).unwrap_or(0);
    let last_words = rows[..first].iter().rposition(|row| !row.is_empty())?;
    rows.drain(..=last_words).next_back()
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
    let is_named =
        |row: &Record| row.filled().any(|field| !is_cell(field) || field.starts_with(char::is_alphabetic));
    // Single letters are cells to the legend, so names such as a, b, ... e must be told by their company.
    let has_names = rows.len() > 1
        && rows[0].filled().filter(|field| !is_cell(field)).count() >= 2
        && rows[0].filled().all(|field| field.starts_with(char::is_alphabetic))
        && !rows[1..].iter().any(is_named);
    let mut header = match has_names {
        true if rows[0].fields.len() == rows[1].fields.len() => Some(rows.remove(0)),
        _ => drop_words(&mut rows, &is_cell),
    };
    let (Some(first), below) = (rows.first(), rows.get(1..).unwrap_or_default()) else {
        return Frame::new(rows, 0, true);
    };
    let width = below.first().map(|row| row.fields.len());
    let is_numbered = first.fields.len() > 1 && counts_up(first.fields[1..].iter().map(|field| &field[..]));
    let has_empty_corner = first.fields[0].is_empty() && !below.is_empty();
    let names_columns =
        header.as_ref().is_some_and(|header| header.filled().count() + 1 >= first.fields.len().max(3));
    if has_empty_corner
        && is_numbered
        && (counts_up(index_column(below)) || !index_column(below).any(&is_cell))
    {
        header = Some(rows.remove(0));
    } else if !names_columns {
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
    let has_labels =
        rows.first().is_some_and(|row| row.fields.len() > 1) && !index_column(&rows).any(&is_cell);
    let is_indexed = match (options.header, header.filter(|header| header.fields.len() > 1)) {
        (Some(Header::Indexed), _) => true,
        (_, Some(header))
            if header.fields[0].is_empty() || header.fields[0].starts_with("Unnamed") || has_labels =>
        {
            true
        }
        (None, Some(header))
            if names_columns && rows.len() >= CONVINCING_COUNT && counts_up(index_column(&rows)) =>
        {
            let cause = "the first column could be row numbers or cells; say which with --header indexed or --header yes";
            return Err(Error::on_line(header.line, cause));
        }
        _ => false,
    };
    Frame::new(rows, usize::from(is_indexed), true)
}

/// For a layer. The plainest reading that has the map's shape wins.
pub(super) fn fit<'a>(
    mut rows: Vec<Record<'a>>,
    shape: (usize, usize),
    is_cell: impl Fn(&str) -> bool,
) -> Result<Frame<'a>> {
    drop_words(&mut rows, &is_cell);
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
    Frame::new(without(|row| row.is_empty()), 0, true)
}
