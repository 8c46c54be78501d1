//! Queries, from arrays and keywords. The engine's table says which rules there are, and holds their defaults.

use std::collections::HashMap;

use gridway::{Form, KEYWORDS};
use numpy::{PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::choose;
use crate::grid::cell_list;

#[pyclass(frozen, module = "gridway._engine")]
pub struct Query {
    pub query: gridway::Query,
    pub max_memory: usize,
}

/// For each rule, what it takes, so that Python can check the type.
pub fn forms() -> HashMap<&'static str, &'static str> {
    let name = |form| match form {
        Form::Number(_) => "number",
        Form::Count(_) => "count",
        Form::Switch(_) => "switch",
        Form::Word(words, _) if words.iter().all(|word| word.parse::<u8>().is_ok()) => "numeral",
        Form::Word(..) => "word",
    };
    KEYWORDS.iter().map(|keyword| (keyword.name, name(keyword.form))).collect()
}

fn with_rules(mut query: gridway::Query, rules: &Bound<PyDict>) -> PyResult<gridway::Query> {
    let forms: Vec<_> = KEYWORDS.iter().map(|keyword| (keyword.name, keyword.form)).collect();
    for (name, value) in rules {
        let name: &str = name.extract()?;
        query = match choose("a rule", name, &forms)? {
            Form::Number(set) => set(query, value.extract()?),
            Form::Count(set) => set(query, value.extract()?),
            Form::Switch(set) => set(query, value.extract()?),
            Form::Word(words, set) => {
                let places: Vec<_> = words.iter().copied().zip(0..).collect();
                set(query, choose(name, value.extract()?, &places)?)
            }
        };
    }
    Ok(query)
}

#[pymethods]
impl Query {
    /// No goals at all means the edge. `rules` holds those that were given, each already of its type.
    #[new]
    fn new(
        starts: PyReadonlyArray2<i64>,
        goals: Option<PyReadonlyArray2<i64>>,
        fires: Vec<(PyReadonlyArray2<i64>, f64)>,
        arrival: Option<PyReadonlyArray2<f64>>,
        rules: &Bound<PyDict>,
        max_memory: usize,
    ) -> PyResult<Self> {
        let mut query = with_rules(gridway::Query::new(), rules)?.start(cell_list(&starts)?);
        query = match &goals {
            Some(goals) => query.goal(cell_list(goals)?),
            None => query.goal_edge(),
        };
        for (group, ignition) in &fires {
            query = query.fire_at(cell_list(group)?, *ignition);
        }
        if let Some(arrival) = arrival {
            query = query.arrival((arrival.shape()[0], arrival.shape()[1]), arrival.to_vec()?);
        }
        Ok(Self { query, max_memory })
    }
}
