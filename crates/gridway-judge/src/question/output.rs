//! What a problem prints for a case.

use gridway::{Field, FieldKind, Minimize, Query, Route, Searcher};

use super::any_path;
use super::case::Case;
use crate::error::Result;
use crate::formula::{Facts, Name, Style, Template, Total, Value};
use crate::layout::{Filled, Layout};

pub(crate) enum Output {
    Printed(Box<Printed>),
    /// That of CSES 1194, where any safe path is right.
    AnyPath,
}

pub(crate) struct Printed {
    pub answer: Template,
    /// Without it, the problem promises a route if the answer needs one.
    pub no_route: Option<Template>,
}

impl Output {
    /// Without the final line break. `number` is the case's place in the input, from 1.
    pub fn of(&self, case: &Case, query: &Query, number: usize, searcher: &mut Searcher) -> Result<String> {
        match self {
            Self::Printed(printed) => printed.of(case, query, number, searcher),
            Self::AnyPath => Ok(any_path::output(case.route(query, searcher)?.as_ref())),
        }
    }

    /// Whether a line of output says that there is no route.
    pub fn denies_route(&self, line: &str) -> bool {
        match self {
            Self::Printed(printed) => {
                printed.no_route.as_ref().is_some_and(|no_route| no_route.could_give(line))
            }
            Self::AnyPath => line == any_path::output(None),
        }
    }

    /// Whether it says anything of a route, and not only of fields.
    pub fn asks_route(&self) -> bool {
        match self {
            Self::Printed(printed) => printed.asks_route(),
            Self::AnyPath => true,
        }
    }

    pub fn names(&self, name: Name) -> bool {
        let Self::Printed(printed) = self else { return false };
        printed
            .answer
            .names()
            .chain(printed.no_route.iter().flat_map(Template::names))
            .any(|named| named == name)
    }
}

impl Printed {
    fn asks_route(&self) -> bool {
        self.no_route.is_some() || self.answer.names().any(|name| matches!(name, Name::Total(_)))
    }

    fn of(&self, case: &Case, query: &Query, number: usize, searcher: &mut Searcher) -> Result<String> {
        let minimized = match query.rules().minimize {
            Minimize::Steps => Total::Steps,
            Minimize::Breaches => Total::Breaches,
            _ => Total::Cost,
        };
        let is_other_total = |name| matches!(name, Name::Total(total) if total != minimized);
        // A total alone is quicker to find than its route.
        let found = if self.answer.names().any(is_other_total) {
            case.route(query, searcher)?.map(|route| Found::Route(Box::new(route)))
        } else if self.asks_route() {
            case.total(query, searcher)?.map(Found::Total)
        } else {
            Some(Found::Nothing)
        };
        let (template, found) = match (found, &self.no_route) {
            (Some(found), _) => (&self.answer, found),
            (None, Some(no_route)) => (no_route, Found::Nothing),
            (None, None) => {
                let cause = format!("case {number} has no route; if the problem allows that, give no_route");
                return Err(self.answer.spot.error(cause).into_broken_promise());
            }
        };
        let mut answers = Answers { input: case.facts(), case, number, found, fields: Vec::new() };
        for name in template.names() {
            if let Name::Field(kind) = name
                && answers.fields.iter().all(|(known, _)| *known != kind)
            {
                answers.fields.push((kind, case.field(kind, searcher)?));
            }
        }
        let Layout { ref method, has_storeys, .. } = *case.facts().layout;
        template.fill(&answers, if method.is_some() { Style::Json { has_storeys } } else { Style::Lines })
    }
}

enum Found {
    Nothing,
    /// The minimized one.
    Total(f64),
    Route(Box<Route>),
}

struct Answers<'a> {
    input: Filled<'a>,
    case: &'a Case<'a>,
    number: usize,
    found: Found,
    fields: Vec<(FieldKind, Option<Field>)>,
}

impl Answers<'_> {
    fn total(&self, total: Total) -> f64 {
        let route = match &self.found {
            Found::Nothing => {
                unreachable!("a template that names a total is filled only if there is a route")
            }
            Found::Total(minimized) => return *minimized,
            Found::Route(route) => route,
        };
        match total {
            Total::Cost => route.cost(),
            Total::Steps => route.steps() as f64,
            Total::Breaches => route.breaches() as f64,
            Total::Length => route.length(),
            Total::Gap => route.gap(),
            Total::Waypoints => route.waypoints().len() as f64,
        }
    }

    fn field(&self, kind: FieldKind, index: usize) -> f64 {
        let field =
            self.fields.iter().find(|(known, _)| *known == kind).and_then(|(_, field)| field.as_ref());
        let none = if kind == FieldKind::LeaveBy { f64::NEG_INFINITY } else { f64::INFINITY };
        field.and_then(|field| field.get(self.case.ground.cell_at(index))).unwrap_or(none)
    }
}

impl Facts for Answers<'_> {
    fn value(&self, name: Name, index: usize) -> Value<'_> {
        match name {
            Name::Case => Value::Number(self.number as f64),
            Name::Total(total) => Value::Number(self.total(total)),
            Name::Field(kind) => Value::Number(self.field(kind, index)),
            _ => self.input.value(name, index),
        }
    }

    fn shape(&self) -> [usize; 3] {
        self.input.shape()
    }
}
