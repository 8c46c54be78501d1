//! A case as it is read, and what its numbers may be.

use std::fmt;
use std::ops::RangeInclusive;

use gridway::MapBuilder;

use crate::error::Result;
use crate::layout::{AXES, Draft, Layout, Role, Variable};

pub(crate) struct Reading {
    pub draft: Draft,
    /// One for each storey, if there is a map.
    pub storeys: Vec<MapBuilder>,
    /// The line of each row of the map, storey after storey, if it came from lines.
    pub row_lines: Vec<usize>,
}

impl Reading {
    /// What reading the draft's text would give.
    pub fn of(layout: &Layout, draft: Draft) -> Result<Self> {
        let ([_, rows, cols], mut storeys) = (layout.shape(&draft), Vec::new());
        for storey in draft.cells.chunks(rows.saturating_mul(cols)) {
            let mut builder = MapBuilder::new(layout.symbols.legend());
            for row in storey.chunks(cols) {
                builder.push_row(row)?;
            }
            storeys.push(builder);
        }
        Ok(Self { draft, storeys, row_lines: Vec::new() })
    }
}

/// What a variable may be in an input. Only a coordinate is held to its range, so that inputs beyond the judge's
/// limits are answered too.
pub(super) fn accepted(
    layout: &Layout,
    variable: usize,
    draft: &Draft,
    line: usize,
) -> Result<RangeInclusive<i64>> {
    Ok(match layout.variables[variable].role {
        Role::Side(_) => 1..=i64::MAX,
        Role::Count => 0..=i64::MAX,
        Role::Coordinate(_) => layout.range(variable, draft, line)?,
        Role::Other => 0.min(*layout.range(variable, draft, line)?.start())..=i64::MAX,
    })
}

/// A variable in a message.
pub(super) struct Described<'a>(pub &'a Variable);

impl fmt::Display for Described<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Variable { name, role, .. } = self.0;
        match role {
            Role::Side(axis) => write!(f, "{name} (the number of {})", AXES[*axis]),
            Role::Count => write!(f, "{name} (the number of lines in a list)"),
            Role::Coordinate(_) => write!(f, "{name} (a coordinate)"),
            Role::Other => f.write_str(name),
        }
    }
}

/// What to say of a word that should have been a number in `range`.
pub(super) fn not_in_range(name: &dyn fmt::Display, range: &RangeInclusive<i64>, found: &str) -> String {
    let bounds = match (range.start(), range.end()) {
        (least, &i64::MAX) => format!("{least} or more"),
        (least, most) => format!("from {least} to {most}"),
    };
    format!("expected {name}, a whole number {bounds}, not {found}")
}
