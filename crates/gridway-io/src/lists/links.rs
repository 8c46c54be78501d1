//! A table of links or stairs: two ends and perhaps a cost.

use gridway::{Cell, Link};

use super::form::{Amount, Form};
use super::table::{self, List};
use crate::error::Result;
use crate::layout::Layout;
use crate::options::Options;

const LINKS: Form = Form {
    noun: "links and stairs",
    ends: &["from_", "to_"],
    amounts: &[Amount { names: &["cost", "price", "weight"], is_needed: false, default: 1.0 }],
};

/// `join` makes a link or stairs of two ends.
pub(crate) fn read_links(
    text: &str,
    layout: &Layout,
    join: fn(Cell, Cell) -> Link,
    options: &Options,
) -> Result<List<Link>> {
    table::read(text, &LINKS, layout, options, |row| {
        let link = join(row.cell(0)?, row.cell(1)?);
        let is_cost = |cost: f64| (0.0..f64::INFINITY).contains(&cost);
        let cost = row.amount(0, is_cost, "a cost, which is finite and 0 or more")?;
        Ok(link.with_cost(cost))
    })
}
