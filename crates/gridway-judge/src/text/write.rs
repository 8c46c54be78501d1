//! Writes drafts as the judge would give them.

use crate::json::{array, grid, string};
use crate::layout::{Cases, Draft, Layout, Part, RowsAs, StoreyGap};

/// The input that holds these cases.
pub(crate) fn write(layout: &Layout, drafts: &[Draft]) -> String {
    let mut text = if layout.cases == Cases::Counted { format!("{}\n", drafts.len()) } else { String::new() };
    for draft in drafts {
        for part in &layout.parts {
            text += &if layout.method.is_some() {
                argument(layout, draft, part)
            } else {
                lines(layout, draft, part)
            };
        }
    }
    if let (Cases::UntilZero, Some(Part::Line(first))) = (layout.cases, layout.parts.first()) {
        text += &(vec!["0"; first.len()].join(" ") + "\n");
    }
    text
}

fn numbers(draft: &Draft, variables: &[usize], line: usize) -> Vec<String> {
    variables.iter().map(|&variable| draft.values[variable][line].to_string()).collect()
}

/// The rows of a grid, storey after storey. `spell` gives a symbol's text.
fn rows(
    layout: &Layout,
    draft: &Draft,
    part: &Part,
    separator: &str,
    spell: fn(&str) -> String,
) -> Vec<String> {
    let cols = layout.shape(draft)[2];
    if let &Part::Layer(layer) = part {
        let row = |row: &[i64]| row.iter().map(i64::to_string).collect::<Vec<_>>().join(separator);
        return draft.values[layer].chunks(cols).map(row).collect();
    }
    let mut texts = vec![String::new(); usize::from(u8::MAX) + 1];
    for entry in &layout.symbols.entries {
        texts[usize::from(entry.code)] = spell(&entry.text);
    }
    let row = |row: &[u8]| {
        row.iter().map(|&code| &texts[usize::from(code)][..]).collect::<Vec<_>>().join(separator)
    };
    draft.cells.chunks(cols).map(row).collect()
}

fn lines(layout: &Layout, draft: &Draft, part: &Part) -> String {
    match part {
        Part::Line(variables) => numbers(draft, variables, 0).join(" ") + "\n",
        Part::List { columns, .. } => (0..draft.values[columns[0]].len())
            .map(|line| numbers(draft, columns, line).join(" ") + "\n")
            .collect(),
        Part::Map | Part::Layer(_) => {
            let is_spaced = layout.is_spaced || matches!(part, Part::Layer(_));
            let rows = rows(layout, draft, part, if is_spaced { " " } else { "" }, str::to_owned);
            let storeys: Vec<String> =
                rows.chunks(layout.shape(draft)[1]).map(|rows| rows.join("\n") + "\n").collect();
            match layout.storey_gap {
                StoreyGap::None => storeys.concat(),
                StoreyGap::Between => storeys.join("\n"),
                StoreyGap::After => storeys.join("\n") + "\n",
            }
        }
    }
}

fn argument(layout: &Layout, draft: &Draft, part: &Part) -> String {
    let item = |variables: &[usize], line| match &numbers(draft, variables, line)[..] {
        [only] => only.clone(),
        several => array(several),
    };
    let json = match part {
        Part::Line(variables) => item(variables, 0),
        Part::List { columns, .. } => {
            array(&(0..draft.values[columns[0]].len()).map(|line| item(columns, line)).collect::<Vec<_>>())
        }
        Part::Map | Part::Layer(_) => {
            let rows_as = if matches!(part, Part::Map) { layout.rows_as } else { RowsAs::Numbers };
            let arrays = |spell| rows(layout, draft, part, ",", spell).into_iter().map(|row| array(&[row]));
            let rows: Vec<String> = match rows_as {
                RowsAs::Numbers => arrays(str::to_owned).collect(),
                RowsAs::Characters => arrays(string).collect(),
                RowsAs::Strings => {
                    rows(layout, draft, part, "", str::to_owned).iter().map(|row| string(row)).collect()
                }
            };
            grid(&rows, layout.shape(draft)[1], layout.has_storeys)
        }
    };
    json + "\n"
}
