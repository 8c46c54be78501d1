//! Finds the header and the rows of a table, and reads each row by its form.

use gridway::Cell;

use super::form::{Amount, Form};
use super::header::{self, Columns};
use super::positions::Positions;
use crate::error::{Result, quoted};
use crate::formats::table::records::{self, Record};
use crate::formats::table::{labels, number};
use crate::layout::Layout;
use crate::options::Options;
use crate::{Decimal, Error, id};

/// A title has fewer names of columns than this, fewer numbers, and fewer fields between delimiters.
const FEWEST_COLUMNS: usize = 3;

/// What a table of links, stairs or closures holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct List<T> {
    /// One for each row, in the file's order.
    pub items: Vec<T>,
    /// Choices made in reading that the user should hear of.
    pub notes: Vec<String>,
}

/// One row, whose ends and amounts count as in its form.
pub(super) struct Row<'a> {
    pub record: &'a Record<'a>,
    form: &'a Form,
    columns: &'a Columns,
    positions: &'a Positions<'a>,
    decimal: Decimal,
}

impl Row<'_> {
    pub fn cell(&self, end: usize) -> Result<Cell> {
        self.positions.cell(self.record, end)
    }

    /// Its default if it is left out, empty or no-data.
    pub fn amount(&self, place: usize, is_valid: fn(f64) -> bool, wanted: &str) -> Result<f64> {
        let default = self.form.amounts[place].default;
        let Some(column) = self.columns.amounts[place] else { return Ok(default) };
        match number::parse(self.record.field(column), self.decimal) {
            Some(number) if number.is_nan() => Ok(default),
            Some(number) if is_valid(number) => Ok(number),
            None if number::is_number(self.record.field(column)) => {
                let wanted = "written with the table's decimal mark; use points or commas throughout";
                Err(self.record.refusal(column, wanted))
            }
            _ => Err(self.record.refusal(column, wanted)),
        }
    }
}

struct Table<'a> {
    form: &'a Form,
    layout: &'a Layout<'a>,
    /// Those under the header, without comments.
    rows: Vec<Record<'a>>,
    delimiter: Option<u8>,
    options: Options,
}

pub(super) fn read<T>(
    text: &str,
    form: &Form,
    layout: &Layout,
    options: &Options,
    item: impl Fn(&Row) -> Result<T>,
) -> Result<List<T>> {
    let delimiter = records::delimiter(text);
    let mut rows = records::split(text, delimiter, 1, options)?;
    rows.retain(|row| !row.is_empty());
    let header = take_heading(&mut rows, form);
    rows.retain(|row| !row.is_comment());
    let options = options.holding(records::bytes_for_all(text, delimiter));
    options.admit_bytes(rows.len() * size_of::<T>())?;
    let table = Table { form, layout, rows, delimiter, options };
    match header {
        Some(header) => table.read_under(&header, item),
        None => table.read_in_order(item),
    }
}

/// Removes the titles and the header, and returns the header.
fn take_heading<'a>(rows: &mut Vec<Record<'a>>, form: &Form) -> Option<Record<'a>> {
    // A first row with one typing mistake is no title: it must be reported.
    let is_data = |row: &Record| {
        let numbers = row.filled().filter(|field| number::is_number(field)).count();
        let begins_with_number = row.filled().next().is_some_and(number::is_number);
        !row.is_comment() && (numbers >= FEWEST_COLUMNS || (begins_with_number && numbers > 1))
    };
    let heading = &rows[..rows.iter().position(is_data).unwrap_or(rows.len())];
    let is_known = |row: &Record| header::count_names(row, form) >= FEWEST_COLUMNS;
    // Names that are not known may be in any order, so they are refused rather than skipped.
    let is_unknown =
        |row: &Record| !row.is_comment() && !row.is_spaced && row.filled().count() >= FEWEST_COLUMNS;
    let begins_with_digit = |row: &Record| {
        row.filled().next().is_some_and(|first| first.starts_with(|c: char| c.is_ascii_digit()))
    };
    let header = (heading.iter().rposition(|row| is_known(row) && !row.is_comment()))
        .or_else(|| heading.iter().rposition(|row| is_known(row) || is_unknown(row)));
    match header {
        Some(header) => rows.drain(..=header).next_back(),
        None => {
            let titles = heading.iter().take_while(|row| !begins_with_digit(row)).count();
            rows.drain(..titles);
            None
        }
    }
}

impl Table<'_> {
    fn expectation(&self) -> String {
        self.form.expectation(self.layout.has_storeys())
    }

    fn read_under<T>(&self, header: &Record, item: impl Fn(&Row) -> Result<T>) -> Result<List<T>> {
        let columns = Columns::under(header, self.form, self.layout.has_storeys())?;
        let mut list = self.read_rows(&columns, item)?;
        if self.rows.is_empty() {
            list.notes.push(format!("there are no {} under the header", self.form.noun));
        }
        // Such a column may be a cost by another name.
        for (column, name) in header.names().iter().enumerate() {
            let is_label = column == 0 || name.is_empty() || id::rank(name).is_some();
            let is_number =
                |row: &Record| !row.field(column).is_empty() && number::is_number(row.field(column));
            if !is_label && !columns.is_read(column) && self.rows.iter().any(is_number) {
                list.notes.push(format!("the column {} is not read; {}", quoted(name), self.expectation()));
            }
        }
        Ok(list)
    }

    /// Only the number of columns says what they are, so it must leave no doubt.
    fn read_in_order<T>(&self, item: impl Fn(&Row) -> Result<T>) -> Result<List<T>> {
        let Some(widest) = self.rows.iter().rev().max_by_key(|row| row.used()) else {
            return Err(Error::new(format!("there are no {} here; {}", self.form.noun, self.expectation())));
        };
        let margin = self.rows.iter().map(labels::leading_gaps).min().unwrap_or(0);
        let columns_from = |first: usize| Columns::in_order(first, self.form, self.layout.has_storeys());
        let columns = columns_from(margin);
        let optional = self.form.amounts.iter().filter(|amount| !amount.is_needed).count();
        // In a building, a row that ends in an empty field may as well lack its storey.
        let width = if self.layout.has_storeys() { widest.used() } else { widest.fields.len() };
        if widest.used() > columns.width || width + optional < columns.width {
            let count = widest.used() - margin;
            let storeys = if self.layout.has_storeys() { "" } else { ", and storeys only with --storey" };
            let cause = format!(
                "{count} column{} under no header cannot be told apart; name them in a header: {}{storeys}",
                if count == 1 { "" } else { "s" },
                self.expectation()
            );
            return Err(Error::on_line(widest.line, cause));
        }

        // A full row could also be an id and a row without its optional number.
        let may_have_ids = optional > 0
            && self.rows.iter().all(|row| row.used() == columns.width)
            && labels::are_distinct(self.rows.iter().map(|row| row.field(margin)))
            && self.read_rows(&columns_from(margin + 1), &item).is_ok();
        let usual = self.form.header(self.layout.has_storeys(), ["row", "col"]);
        if may_have_ids
            && self.rows.len() > 1
            && labels::counts_up(self.rows.iter().map(|row| row.field(margin)))
        {
            let cause = format!(
                "the first column could be ids or a part of the position; name the columns in a header, such as \
                 {usual}"
            );
            return Err(Error::on_line(self.rows[0].line, cause));
        }
        let mut list = self.read_rows(&columns, item)?;
        let first = &self.rows[0];
        if first.field(margin) == "0" && labels::counts_up(first.filled()) {
            list.notes.push(format!(
                "line {} is read as a row; if it only numbers the columns, replace it by their names, as in {usual}",
                first.line
            ));
        } else if may_have_ids {
            list.notes.push(format!("there is no header, so the columns are read as {usual}"));
        }
        Ok(list)
    }

    fn read_rows<T>(&self, columns: &Columns, item: impl Fn(&Row) -> Result<T>) -> Result<List<T>> {
        let is_read = |column: usize| columns.is_read(column);
        let decimal = number::decimal_mark_in(&self.rows, is_read, self.delimiter, &self.options)?;
        let positions = Positions::new(columns, self.form, self.layout, decimal)?;
        let mut items = Vec::with_capacity(self.rows.len());
        for record in &self.rows {
            self.check(record, columns)?;
            items.push(item(&Row { record, form: self.form, columns, positions: &positions, decimal })?);
        }
        let notes = positions.note().into_iter().chain(self.no_data_note(columns, decimal));
        Ok(List { items, notes: notes.collect() })
    }

    /// A word such as `NaN` may be a gap that was meant, or a sum that failed.
    fn no_data_note(&self, columns: &Columns, decimal: Decimal) -> Option<String> {
        let is_no_data =
            |field: &&str| !field.is_empty() && number::parse(field, decimal).is_some_and(f64::is_nan);
        self.rows.iter().find_map(|row| {
            self.form.amounts.iter().zip(&columns.amounts).find_map(|(amount, &column)| {
                let word = quoted(Some(row.field(column?)).filter(is_no_data)?);
                let (line, name, default) = (row.line, amount.names[0], amount.default);
                Some(format!("where {name} is {word}, as on line {line}, it is read as {default}"))
            })
        })
    }

    fn check(&self, row: &Record, columns: &Columns) -> Result<()> {
        // A short row may lack any of its fields, so its last is not taken to be empty.
        let is_missing = |(amount, column): &(&Amount, &Option<usize>)| {
            amount.is_needed && column.is_some_and(|column| column >= row.fields.len())
        };
        let missing = self.form.amounts.iter().zip(&columns.amounts).find(is_missing);
        let cause = if labels::is_row_of_totals(row) {
            "this is a row of totals; delete it, or give it another label".into()
        } else if row.used() > columns.width {
            format!(
                "this row has {} fields, but the header names {}; name every column, and quote a field that holds \
                 the delimiter",
                row.used(),
                columns.width
            )
        } else if let Some((amount, _)) = missing {
            format!("this row has no field for {}; {}", amount.names[0], self.expectation())
        } else {
            return Ok(());
        };
        Err(Error::on_line(row.line, cause))
    }
}
