//! Reads the arguments of a LeetCode method: a JSON value each, on lines of their own as its console takes them, or
//! as `grid = [[0]], k = 1` as its statements show them.

use gridway_io::is_blank;
use serde_json::Value;

use super::reading::{Described, Reading, accepted, not_in_range};
use super::rows::miscounted;
use super::scanner::Scanner;
use crate::error::{Error, Result, Spot, quoted};
use crate::formula::is_name;
use crate::layout::{AXES, Draft, Layout, Part, RowsAs, Side};

pub(super) fn read(layout: &Layout, mut scanner: Scanner) -> Result<Reading> {
    let text = scanner.rest()?;
    let spot_of = |rest: &str| Spot::in_input(1, 1).after(&text[..text.len() - rest.len()]);
    let (mut rest, mut draft) = (after_label(&text), layout.blank());
    for (number, part) in (1..).zip(&layout.parts) {
        let (mut values, spot) =
            (serde_json::Deserializer::from_str(rest).into_iter::<Value>(), spot_of(rest));
        let value = match values.next() {
            Some(Ok(value)) => value,
            Some(Err(error)) => return Err(not_json(&error, &spot)),
            None => {
                return Err(
                    spot.error(format!("the input ends before argument {number} of {}", layout.parts.len()))
                );
            }
        };
        Argument { layout, draft: &mut draft, spot }.read(part, &value)?;
        rest = after_label(&rest[values.byte_offset()..]);
    }
    if !rest.is_empty() {
        return Err(spot_of(rest).error(format!("unexpected {} after the last argument", quoted(rest))));
    }
    Reading::of(layout, draft)
}

/// Skips what may stand before a value, such as `Input: grid =` or `, k =`.
fn after_label(text: &str) -> &str {
    let text = text.trim_start_matches([' ', '\n', ',']);
    let text = text.strip_prefix("Input:").unwrap_or(text);
    match text.split_once('=') {
        Some((label, value)) if is_name(label.trim()) => value.trim_start(),
        _ => text.trim_start_matches(is_blank),
    }
}

fn not_json(error: &serde_json::Error, start: &Spot) -> Error {
    let column = if error.line() == 1 { start.column - 1 + error.column() } else { error.column() };
    let cause = if error.is_eof() { "the input ends inside an argument" } else { "this is not JSON" };
    let cause = format!("{cause}; LeetCode's arguments look like [[0,1],[1,0]] and 2");
    Error::at(start.line + error.line().saturating_sub(1), column.max(1), cause)
}

/// With each string as an array of its characters.
fn spelled_out(value: &Value) -> Value {
    match value {
        Value::String(row) => row.chars().map(String::from).collect(),
        Value::Array(items) => items.iter().map(spelled_out).collect(),
        _ => value.clone(),
    }
}

struct Argument<'a> {
    layout: &'a Layout,
    draft: &'a mut Draft,
    spot: Spot,
}

impl Argument<'_> {
    fn read(&mut self, part: &Part, value: &Value) -> Result<()> {
        match part {
            Part::Line(variables) if variables.len() == 1 => self.number(variables[0], value, 0),
            Part::Line(variables) => self.line(variables, value, 0),
            Part::Map if self.layout.rows_as == RowsAs::Strings => self.map(&spelled_out(value)),
            Part::Map => self.map(value),
            &Part::Layer(layer) => {
                self.cells(value)?.into_iter().try_for_each(|cell| self.number(layer, cell, 0))
            }
            Part::List { count, columns } => {
                let lines = self.array(value)?;
                self.agree(Side::Given(*count), lines.len(), "lines")?;
                for (index, line) in lines.iter().enumerate() {
                    match columns[..] {
                        [only] => self.number(only, line, index)?,
                        _ => self.line(columns, line, index)?,
                    }
                }
                Ok(())
            }
        }
    }

    fn array<'v>(&self, value: &'v Value) -> Result<&'v [Value]> {
        let not_one = || self.spot.error(format!("expected an array, not {}", quoted(&value.to_string())));
        value.as_array().map(|items| &items[..]).ok_or_else(not_one)
    }

    /// Takes a length from an array, or checks it if it is known already.
    fn agree(&mut self, side: Side, length: usize, unit: &str) -> Result<()> {
        let known = match side {
            Side::Fixed(known) => known,
            Side::Given(variable) => {
                let values = &mut self.draft.values[variable];
                values.resize(1, length as i64);
                values[0] as usize
            }
        };
        if known != length {
            return Err(self
                .spot
                .error(format!("an array in this argument has {length} {unit}, but needs {known}")));
        }
        Ok(())
    }

    fn number(&mut self, variable: usize, value: &Value, line: usize) -> Result<()> {
        let range = accepted(self.layout, variable, self.draft, line)?;
        let Some(number) = value.as_i64().filter(|number| range.contains(number)) else {
            let name = Described(&self.layout.variables[variable]);
            return Err(self.spot.error(not_in_range(&name, &range, &quoted(&value.to_string()))));
        };
        self.draft.values[variable].push(number);
        Ok(())
    }

    fn line(&mut self, variables: &[usize], value: &Value, line: usize) -> Result<()> {
        let items = self.array(value)?;
        self.agree(Side::Fixed(variables.len()), items.len(), "numbers")?;
        variables.iter().zip(items).try_for_each(|(&variable, item)| self.number(variable, item, line))
    }

    /// Those of a grid, in reading order.
    fn cells<'v>(&mut self, grid: &'v Value) -> Result<Vec<&'v Value>> {
        let mut level = vec![grid];
        for (axis, unit) in AXES.into_iter().enumerate().skip(usize::from(!self.layout.has_storeys)) {
            let mut below = Vec::new();
            for value in level {
                let items = self.array(value)?;
                if items.is_empty() {
                    return Err(self.spot.error(format!("the grid that begins here has no {unit}")));
                }
                self.agree(self.layout.sides[axis], items.len(), unit)?;
                below.extend(items);
            }
            level = below;
        }
        Ok(level)
    }

    fn map(&mut self, grid: &Value) -> Result<()> {
        let (symbols, cells) = (&self.layout.symbols, self.cells(grid)?);
        let cols = self.layout.shape(self.draft)[2];
        for (index, cell) in cells.into_iter().enumerate() {
            let text = cell.as_str().map_or_else(|| cell.to_string(), str::to_owned);
            let Some(entry) = symbols.written_as(&text) else {
                let (found, row, col) = (quoted(&text), index / cols, index % cols);
                let cause = format!(
                    "{found} at [{row}][{col}] is not one of this problem's symbols: {}",
                    symbols.list()
                );
                return Err(self.spot.error(cause));
            };
            self.draft.cells.push(entry.code);
        }
        for entry in symbols.entries.iter().filter(|entry| entry.is_counted()) {
            let found = memchr::memchr_iter(entry.code, &self.draft.cells).count();
            if !entry.count.contains(&found) {
                return Err(self.spot.error(miscounted(entry, found)));
            }
        }
        Ok(())
    }
}
