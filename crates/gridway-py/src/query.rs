//! The rules of a query, from keywords. The engine's table says which there are, and holds their defaults.

use std::collections::HashMap;

use gridway::{CellSize, Form, KEYWORDS, Keyword, Query, Slope};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::errors::choose;

/// The rule that is stored with the sources. Setting it again would copy them and drop a layer of paces.
const FIRE_PACE: &str = "fire_pace";

type Setter = Box<dyn Fn(Query) -> Query + Send + Sync>;

/// Made once for each set of keywords, and shared by all searches that give it.
#[pyclass(frozen, module = "gridway._engine")]
pub struct Rules {
    /// Without ends or a hazard.
    pub query: Query,
    pub max_memory: usize,
    /// Those of the keywords that were given, but for the pace.
    setters: Vec<Setter>,
}

/// For each rule, what it takes, so that Python can check the type.
pub fn forms() -> HashMap<&'static str, &'static str> {
    KEYWORDS.iter().map(|keyword| (keyword.name, keyword.form.name())).collect()
}

fn setting<T: Clone + Send + Sync + 'static>(set: fn(Query, T) -> Query, value: T) -> Setter {
    Box::new(move |query| set(query, value.clone()))
}

fn setter(&Keyword { name, form, .. }: &Keyword, value: &Bound<PyAny>) -> PyResult<Setter> {
    let is_word = value.is_instance_of::<PyString>();
    Ok(match form {
        Form::Number(set) => setting(set, value.extract()?),
        Form::Count(set) | Form::Whole(set) => setting(set, value.extract()?),
        Form::Pair(_, set) => {
            let (first, second) = value.extract()?;
            Box::new(move |query| set(query, first, second))
        }
        Form::Five(_, set) => setting(set, value.extract()?),
        Form::Size(words, set) if is_word => setting(set, choose(name, value.extract()?, words)?),
        Form::Size(_, set) => {
            let (width, height) = value.extract()?;
            setting(set, CellSize::Sides(width, height))
        }
        Form::Slope(words, set) if is_word => setting(set, choose(name, value.extract()?, words)?),
        Form::Slope(_, set) => setting(set, Slope::Table(value.extract::<Vec<(f64, f64)>>()?.into())),
        Form::Switch(set) => setting(set, value.extract()?),
        Form::Word(words, set) => {
            let places: Vec<_> = words.iter().copied().zip(0..).collect();
            setting(set, choose(name, value.extract()?, &places)?)
        }
    })
}

impl Rules {
    /// These rules on a query that holds passages, or a hazard that spreads as they say, and nothing else.
    pub fn over(&self, hazard: &Query) -> Query {
        self.setters.iter().fold(hazard.clone(), |query, set| set(query))
    }
}

#[pymethods]
impl Rules {
    /// Each value in `given` is already of its rule's type.
    #[new]
    fn new(given: Bound<PyDict>, max_memory: usize) -> PyResult<Self> {
        let (mut query, mut setters) = (Query::new(), Vec::new());
        // In the table's order and not the caller's, so that the others win over a preset.
        for keyword in KEYWORDS {
            let Some(value) = given.get_item(keyword.name)? else { continue };
            let set = setter(keyword, &value)?;
            query = set(query);
            if keyword.name != FIRE_PACE {
                setters.push(set);
            }
        }
        Ok(Self { query, max_memory, setters })
    }

    /// The word for the cell size, if the grid's coordinates must give that.
    fn measure(&self) -> Option<&'static str> {
        match self.query.rules().cell_size {
            CellSize::Map => Some("map"),
            CellSize::Ground => Some("ground"),
            _ => None,
        }
    }
}
