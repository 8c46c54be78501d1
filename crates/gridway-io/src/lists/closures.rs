//! A table of closures: a cell, when it closes and when it opens again.

use gridway::Closure;

use super::form::{Amount, Form};
use super::table::{self, List};
use crate::Error;
use crate::error::Result;
use crate::layout::Layout;
use crate::options::Options;

const FROM: &[&str] = &["from", "start", "begin", "since", "closes", "closedfrom", "fromtime", "starttime"];
const UNTIL: &[&str] =
    &["until", "to", "end", "till", "opens", "reopens", "closeduntil", "untiltime", "totime", "endtime"];
const CLOSURES: Form = Form {
    noun: "closures",
    ends: &[""],
    amounts: &[
        Amount { names: FROM, is_needed: true, default: f64::NEG_INFINITY },
        Amount { names: UNTIL, is_needed: true, default: f64::INFINITY },
    ],
};
const TIME: &str = "a time, which is a plain number, or inf or nothing for ever";

pub(crate) fn read_closures(text: &str, layout: &Layout, options: &Options) -> Result<List<Closure>> {
    table::read(text, &CLOSURES, layout, options, |row| {
        let cell = row.cell(0)?;
        let from = row.amount(0, |_| true, TIME)?;
        let until = row.amount(1, |_| true, TIME)?;
        if until < from {
            let cause = format!(
                "the closure ends at {until}, before it begins at {from}; until is a time, not a duration"
            );
            return Err(Error::on_line(row.record.line, cause));
        }
        Ok(Closure::new(cell, from, until))
    })
}
