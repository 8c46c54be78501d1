//! Sets the rules of the engine's table.

use gridway::{CellSize, Form, Keyword, Query, Slope};

use crate::error::Result;
use crate::formula::{Facts, Formula, Value};

/// The problem file has been checked to give as many values as the form takes.
pub(super) fn set(query: Query, keyword: &Keyword, values: &[Formula], facts: &dyn Facts) -> Result<Query> {
    let number = |index: usize| values[index].number(facts);
    Ok(match keyword.form {
        Form::Number(set) => set(query, number(0)?),
        Form::Count(set) if number(0)? >= usize::MAX as f64 => set(query, usize::MAX),
        Form::Count(set) | Form::Whole(set) => set(query, count(&values[0], facts)?),
        Form::Pair(_, set) => set(query, number(0)?, number(1)?),
        Form::Five(_, set) => set(query, [number(0)?, number(1)?, number(2)?, number(3)?, number(4)?]),
        Form::Size(_, set) => set(query, CellSize::Sides(number(0)?, number(values.len() - 1)?)),
        Form::Slope(slopes, set) if values.len() == 1 => {
            let words: Vec<&str> = slopes.iter().map(|(word, _)| *word).collect();
            set(query, slopes[choice(&values[0], &words, facts)?].1.clone())
        }
        Form::Slope(_, set) => {
            let rows = (0..values.len()).step_by(2).map(|index| Ok((number(index)?, number(index + 1)?)));
            set(query, Slope::Table(rows.collect::<Result<_>>()?))
        }
        Form::Switch(set) => set(query, number(0)? != 0.0),
        Form::Word(words, set) => set(query, choice(&values[0], words, facts)?),
    })
}

fn count(formula: &Formula, facts: &dyn Facts) -> Result<usize> {
    let number = formula.number(facts)?;
    if number < 0.0 || number.fract() != 0.0 {
        return Err(formula.spot.error(format!("expected a whole number from 0, not {number}")));
    }
    Ok(number as usize)
}

/// The place among `words` of the one that the formula gives.
fn choice(formula: &Formula, words: &[&str], facts: &dyn Facts) -> Result<usize> {
    let value = formula.bind(facts)?.value(0)?;
    let place = words.iter().position(|word| value.equals(Value::Text(word)));
    place.ok_or_else(|| formula.spot.error(format!("expected one of {}, not {value}", words.join(", "))))
}
