//! Text with formulas in braces, as in Python's f-strings.

use std::ops::Range;

use super::evaluate::{Facts, Value};
use super::parse::Vocabulary;
use super::tree::{Formula, Name, Scope};
use crate::error::{Result, Spot};
use crate::json;

const MOST_DECIMALS: usize = 20;

enum Piece {
    Text(String),
    /// With the decimals to print, if they are fixed.
    Formula(Formula, Option<usize>),
}

pub(crate) struct Template {
    pieces: Vec<Piece>,
    pub spot: Spot,
}

impl Template {
    pub fn parse(text: &str, spot: Spot, vocabulary: &Vocabulary) -> Result<Self> {
        let (mut pieces, mut rest) = (Vec::new(), text);
        let spot_of = |rest: &str| spot.after(&text[..text.len() - rest.len()]);
        while let Some((before, inside)) = rest.split_once('{') {
            pieces.push(Piece::Text(before.into()));
            let (formula, after) = Formula::parse_start(inside, spot_of(inside), vocabulary)?;
            let Some((decimals, after)) = ending(after) else {
                return Err(spot_of(after).error("expected }, or a number of decimals as in {cost:.2f}"));
            };
            pieces.push(Piece::Formula(formula, decimals));
            rest = after;
        }
        pieces.push(Piece::Text(rest.into()));
        Ok(Self { pieces, spot })
    }

    pub fn names(&self) -> impl Iterator<Item = Name> + '_ {
        self.pieces
            .iter()
            .flat_map(|piece| match piece {
                Piece::Text(_) => &[][..],
                Piece::Formula(formula, _) => &formula.names,
            })
            .copied()
    }

    /// Whether a line has the text that this begins with and ends with, and this does end with text.
    pub fn could_give(&self, line: &str) -> bool {
        match &self.pieces[..] {
            [Piece::Text(only)] => line == only,
            [Piece::Text(first), .., Piece::Text(last)] => {
                !last.is_empty() && line.starts_with(first) && line.ends_with(last)
            }
            _ => false,
        }
    }

    pub fn fill(&self, facts: &dyn Facts, style: Style) -> Result<String> {
        let mut text = String::new();
        for piece in &self.pieces {
            match piece {
                Piece::Text(piece) => text += piece,
                Piece::Formula(formula, decimals) => text += &printed(formula, *decimals, facts, style)?,
            }
        }
        Ok(text)
    }
}

/// How the values of a formula are printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// A line for each line of a list, or each row of a grid.
    Lines,
    /// As the result of a LeetCode method.
    Json { has_storeys: bool },
}

fn printed(formula: &Formula, decimals: Option<usize>, facts: &dyn Facts, style: Style) -> Result<String> {
    let (bound, is_json) = (formula.bind(facts)?, style != Style::Lines);
    let word = |index| {
        Ok(match (decimals, bound.value(index)?) {
            (Some(decimals), _) => format!("{:.decimals$}", bound.number(index)?),
            (None, Value::Number(truth)) if is_json && formula.root.is_truth() => (truth != 0.0).to_string(),
            (None, Value::Text(text)) if is_json => json::string(text),
            (None, value) => value.to_string(),
        })
    };
    let joined = |indices: Range<usize>, separator: &str| -> Result<String> {
        let words = indices.map(word).collect::<Result<Vec<_>>>()?;
        Ok(if is_json { json::array(&words) } else { words.join(separator) })
    };
    let (count, [_, height, width]) = (facts.count(formula.scope), facts.shape());
    match formula.scope {
        Scope::Case => word(0),
        Scope::Lines(_) => joined(0..count, "\n"),
        Scope::Cells => {
            let rows = (0..count).step_by(width).map(|first| joined(first..first + width, " "));
            let rows = rows.collect::<Result<Vec<_>>>()?;
            Ok(match style {
                Style::Lines => rows.join("\n"),
                Style::Json { has_storeys } => json::grid(&rows, height, has_storeys),
            })
        }
    }
}

/// The decimals that the end of a pair of braces asks for, and what follows it.
fn ending(text: &str) -> Option<(Option<usize>, &str)> {
    let (form, after) = text.split_once('}')?;
    if form.is_empty() {
        return Some((None, after));
    }
    let decimals = form.strip_prefix(":.")?.strip_suffix('f')?.parse().ok()?;
    (decimals <= MOST_DECIMALS).then_some((Some(decimals), after))
}
