//! Text with formulas in braces, as in Python's f-strings.

use super::evaluate::{Facts, Value};
use super::parse::Vocabulary;
use super::tree::{Formula, Name, Scope};
use crate::error::{Result, Spot};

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
                Piece::Formula(formula, decimals) => {
                    let words = words(formula, *decimals, facts, style)?;
                    text += &style.join(words, formula.scope, facts.shape());
                }
            }
        }
        Ok(text)
    }
}

/// Each value of a formula.
fn words(formula: &Formula, decimals: Option<usize>, facts: &dyn Facts, style: Style) -> Result<Vec<String>> {
    let (bound, is_json) = (formula.bind(facts)?, style != Style::Lines);
    let word = |index| {
        Ok(match (decimals, bound.value(index)?) {
            (Some(decimals), _) => format!("{:.decimals$}", bound.number(index)?),
            (None, Value::Number(truth)) if is_json && formula.root.is_truth() => (truth != 0.0).to_string(),
            (None, Value::Text(text)) if is_json => serde_json::Value::from(text).to_string(),
            (None, value) => value.to_string(),
        })
    };
    (0..facts.count(formula.scope)).map(word).collect()
}

/// How the values of a formula are printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// A line for each line of a list, or each row of a grid.
    Lines,
    /// As the result of a LeetCode method, in which a grid has so many indices.
    Json(usize),
}

impl Style {
    fn join(self, mut words: Vec<String>, scope: Scope, shape: [usize; 3]) -> String {
        let array = |items: &[String]| format!("[{}]", items.join(","));
        match (self, scope) {
            (Self::Lines, Scope::Cells) => {
                words.chunks(shape[2]).map(|row| row.join(" ")).collect::<Vec<_>>().join("\n")
            }
            (Self::Lines, _) | (_, Scope::Case) => words.join("\n"),
            (Self::Json(_), Scope::Lines(_)) => array(&words),
            (Self::Json(indices), Scope::Cells) => {
                for &side in shape.iter().rev().take(indices) {
                    words = words.chunks(side).map(array).collect();
                }
                words.concat()
            }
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
