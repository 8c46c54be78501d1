//! What ran and why, in words.

use std::fmt::Write;

use super::session::{Rows, Session, Verdict};
use super::table::TABLE;

/// The names of the rows that ran, in the order in which they began.
fn ran(session: &Session) -> Vec<&'static str> {
    let mut names = Vec::new();
    for &(index, verdict) in session.trace.borrow().iter() {
        if matches!(verdict, Verdict::Ran | Verdict::Remarked(_)) && !names.contains(&TABLE[index].name) {
            names.push(TABLE[index].name);
        }
    }
    names
}

/// A line that names the rows that ran, one for the query's features, and one for each verdict.
pub(crate) fn describe(session: &Session) -> String {
    let mut text = ran(session).join(" + ");
    let Some(features) = session.features.get() else { return text };
    let _ = write!(
        text,
        "\nfeatures: {}",
        if features.is_empty() { "none".into() } else { features.to_string() }
    );
    let width = TABLE.iter().map(|row| row.name.len()).max().unwrap_or(0);
    for &(index, verdict) in session.trace.borrow().iter() {
        let row = &TABLE[index];
        let words = match verdict {
            Verdict::Ran => format!("ran: it {}", row.does),
            Verdict::Remarked(remark) => format!("ran: {remark}"),
            Verdict::Declined(reason) => format!("declined: {reason}"),
            Verdict::Unsupported(features) => format!("does not support {features}"),
            Verdict::OverBudget => format!("does not support more than {} breaches", row.most_breaches),
        };
        let line = format!("  {:width$}  {words}", row.name);
        if !text.lines().any(|earlier| earlier == line) {
            let _ = write!(text, "\n{line}");
        }
    }
    text
}

/// Every row's name, in order.
pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    TABLE.iter().map(|row| row.name)
}

pub(crate) fn rows_named(wanted: &[&str]) -> Rows {
    names().enumerate().map(|(index, name)| Rows::from(wanted.contains(&name)) << index).sum()
}
