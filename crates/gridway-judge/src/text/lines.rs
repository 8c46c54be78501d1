//! Reads the cases of an input that is laid out in lines.

use super::reading::{Described, Reading, accepted};
use super::rows;
use super::scanner::Scanner;
use crate::error::Result;
use crate::formula::{Facts, Scope};
use crate::layout::{Cases, Draft, Layout, Part};

pub(super) fn read(
    layout: &Layout,
    mut scanner: Scanner,
    keeps_cells: bool,
    visit: &mut dyn FnMut(Reading) -> Result<()>,
) -> Result<()> {
    let count = match layout.cases {
        Cases::One => 1,
        Cases::Counted => scanner.number(&"the number of cases", 0..=i64::MAX)?,
        Cases::UntilZero | Cases::UntilEnd => i64::MAX,
    };
    for _ in 0..count {
        if is_past_last_case(layout, &mut scanner)? {
            break;
        }
        visit(read_case(layout, &mut scanner, keeps_cells)?)?;
    }
    scanner.end("the end of the input that the sizes describe")
}

/// Moves past the zeros that end the cases, if they come next.
fn is_past_last_case(layout: &Layout, scanner: &mut Scanner) -> Result<bool> {
    match layout.cases {
        Cases::One | Cases::Counted => Ok(false),
        Cases::UntilEnd => Ok(scanner.peek()?.is_none()),
        Cases::UntilZero => {
            let zeros = if let Some(Part::Line(first)) = layout.parts.first() { first.len() } else { 1 };
            if scanner.peek()?.is_none_or(|word| word.parse() != Ok(0)) {
                return Ok(false);
            }
            for _ in 0..zeros {
                scanner.number(&"one of the zeros that end the input", 0..=0)?;
            }
            Ok(true)
        }
    }
}

fn read_case(layout: &Layout, scanner: &mut Scanner, keeps_cells: bool) -> Result<Reading> {
    let mut reading = Reading { draft: layout.blank(), storeys: Vec::new(), row_lines: Vec::new() };
    for part in &layout.parts {
        let draft = &mut reading.draft;
        match part {
            Part::Line(variables) => read_line(layout, scanner, variables, draft, 0)?,
            Part::Map => rows::read(layout, scanner, keeps_cells, &mut reading)?,
            &Part::Layer(layer) => {
                let (name, range) = (Described(&layout.variables[layer]), accepted(layout, layer, draft, 0)?);
                let cells = layout.shape(draft).into_iter().fold(1, usize::saturating_mul);
                for _ in 0..cells {
                    draft.values[layer].push(scanner.number(&name, range.clone())?);
                }
            }
            Part::List { count, columns } => {
                for line in 0..layout.filled(draft).count(Scope::Lines(*count)) {
                    read_line(layout, scanner, columns, draft, line)?;
                }
            }
        }
    }
    Ok(reading)
}

fn read_line(
    layout: &Layout,
    scanner: &mut Scanner,
    variables: &[usize],
    draft: &mut Draft,
    line: usize,
) -> Result<()> {
    for &variable in variables {
        let range = accepted(layout, variable, draft, line)?;
        draft.values[variable].push(scanner.number(&Described(&layout.variables[variable]), range)?);
    }
    Ok(())
}
