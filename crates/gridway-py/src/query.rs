//! The rules of a query, from keywords. The engine's table says which there are, and holds their defaults.

use std::collections::HashMap;

use gridway::{CellSize, Form, KEYWORDS, Query};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::choose;

/// The rule that is stored with the sources. Setting it again would copy them, and the searcher would then not
/// know them for the ones whose spread it has kept.
const FIRE_PACE: &str = "fire_pace";

/// Made once for each set of keywords, and shared by all searches that give it.
#[pyclass(frozen, module = "gridway._engine")]
pub struct Rules {
    /// Without ends or a hazard.
    pub query: Query,
    pub max_memory: usize,
    given: Py<PyDict>,
}

/// For each rule, what it takes, so that Python can check the type.
pub fn forms() -> HashMap<&'static str, &'static str> {
    let name = |form| match form {
        Form::Number(_) => "number",
        Form::Count(_) => "count",
        Form::Whole(_) => "whole",
        Form::Pair(..) => "pair",
        Form::Five(..) => "five",
        Form::Size(..) => "number",
        Form::Slope(..) => "word",
        Form::Switch(_) => "switch",
        Form::Word(words, _) if words.iter().all(|word| word.parse::<u8>().is_ok()) => "numeral",
        Form::Word(..) => "word",
    };
    KEYWORDS.iter().map(|keyword| (keyword.name, name(keyword.form))).collect()
}

fn with_rule(query: Query, name: &str, value: &Bound<PyAny>) -> PyResult<Query> {
    let forms: Vec<_> = KEYWORDS.iter().map(|keyword| (keyword.name, keyword.form)).collect();
    Ok(match choose("a rule", name, &forms)? {
        Form::Number(set) => set(query, value.extract()?),
        Form::Count(set) | Form::Whole(set) => set(query, value.extract()?),
        Form::Pair(_, set) => {
            let (first, second) = value.extract()?;
            set(query, first, second)
        }
        Form::Five(_, set) => set(query, value.extract()?),
        Form::Size(_, set) => set(query, CellSize::Sides(value.extract()?, value.extract()?)),
        Form::Slope(words, set) => {
            let places: Vec<_> = words.iter().map(|(word, _)| *word).zip(0..).collect();
            set(query, words[choose::<usize>(name, value.extract()?, &places)?].1.clone())
        }
        Form::Switch(set) => set(query, value.extract()?),
        Form::Word(words, set) => {
            let places: Vec<_> = words.iter().copied().zip(0..).collect();
            set(query, choose(name, value.extract()?, &places)?)
        }
    })
}

impl Rules {
    /// These rules on a query that holds a hazard of their pace, and nothing else.
    pub fn over(&self, py: Python<'_>, hazard: &Query) -> PyResult<Query> {
        let mut query = hazard.clone();
        for (name, value) in self.given.bind(py) {
            let name: &str = name.extract()?;
            if name != FIRE_PACE {
                query = with_rule(query, name, &value)?;
            }
        }
        Ok(query)
    }
}

#[pymethods]
impl Rules {
    /// Each value in `given` is already of its rule's type.
    #[new]
    fn new(given: Bound<PyDict>, max_memory: usize) -> PyResult<Self> {
        let mut query = Query::new();
        for (name, value) in &given {
            query = with_rule(query, name.extract()?, &value)?;
        }
        Ok(Self { query, max_memory, given: given.unbind() })
    }
}
