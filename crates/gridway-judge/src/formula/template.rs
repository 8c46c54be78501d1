//! Text with formulas in braces, as in Python's f-strings.

use super::evaluate::Facts;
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

    /// A formula over a list gives a line for each of its lines, and one over the cells gives a grid.
    pub fn fill(&self, facts: &dyn Facts) -> Result<String> {
        let mut text = String::new();
        for piece in &self.pieces {
            match piece {
                Piece::Text(piece) => text += piece,
                Piece::Formula(formula, decimals) => {
                    let bound = formula.bind(facts)?;
                    let per_line = if formula.scope == Scope::Cells { facts.shape()[2] } else { 1 };
                    for index in 0..facts.count(formula.scope) {
                        if index > 0 {
                            text.push(if index % per_line == 0 { '\n' } else { ' ' });
                        }
                        text += &match *decimals {
                            Some(decimals) => format!("{:.decimals$}", bound.number(index)?),
                            None => bound.value(index)?.to_string(),
                        };
                    }
                }
            }
        }
        Ok(text)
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
