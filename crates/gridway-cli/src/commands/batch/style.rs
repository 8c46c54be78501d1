//! The forms that a batch's answers can take.

use std::io::{self, Write};

use gridway::{Explanation, Route};
use gridway_io::{Id, Pair, RouteWriter};
use serde_json::json;

use crate::job::Job;
use crate::{json, output, summary, table};

const COLUMNS: [&str; 6] = ["from", "to", "cost", "steps", "breaches", "note"];

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Between tabs, with no quotes and no ids.
    Printed,
    /// A file with this delimiter.
    Table(u8),
    Json,
    JsonWithPaths,
    GeoJson,
}

pub enum Answer {
    Found(Route),
    Missing(Option<Explanation>),
    Invalid(String),
}

/// A row of the queries with its answer.
pub struct Entry {
    /// From 1.
    pub number: usize,
    pub id: Option<Id>,
    pub pair: Option<Pair>,
    pub answer: Answer,
}

impl Entry {
    /// Whether the route has its published length.
    pub fn matches(&self) -> bool {
        self.pair.is_some_and(|pair| match &self.answer {
            Answer::Found(route) => pair.matches(Some(route.cost())) == Some(true),
            Answer::Missing(_) => pair.matches(None) == Some(true),
            // A published query may start on a tree and say that there is no route.
            Answer::Invalid(_) => pair.published == Some(0.0),
        })
    }

    pub fn route(&self) -> Option<&Route> {
        match &self.answer {
            Answer::Found(route) => Some(route),
            _ => None,
        }
    }

    /// A scenario's length, and whether it was matched.
    fn published(&self) -> Option<(f64, bool)> {
        self.pair?.published.map(|length| (length, self.matches()))
    }

    fn note(&self, job: &Job) -> String {
        let note = match &self.answer {
            Answer::Found(route) => summary::caveats(job, route).join("; "),
            Answer::Missing(why) => summary::no_route_in_short(*why),
            Answer::Invalid(error) => format!("error: {}", output::inert(error).replace(['\t', '\n'], " ")),
        };
        match self.published() {
            Some((length, false)) => format!("{note}(published: {length})"),
            _ => note,
        }
    }

    /// One for each of [`COLUMNS`].
    fn fields(&self, job: &Job) -> [String; 6] {
        let [from, to] = self.pair.map_or_else(Default::default, |pair| {
            [pair.start, pair.goal].map(|cell| job.storeys.spot(cell).bare())
        });
        let [cost, steps, breaches] = self.route().map_or_else(Default::default, |route| {
            [summary::number(route.cost()), route.steps().to_string(), route.breaches().to_string()]
        });
        [from, to, cost, steps, breaches, self.note(job)]
    }
}

pub struct Writer<'a> {
    job: &'a Job,
    style: Style,
    has_ids: bool,
    layer: RouteWriter<'a>,
}

impl<'a> Writer<'a> {
    pub fn new(job: &'a Job, style: Style, has_ids: bool) -> Self {
        Self { job, style, has_ids, layer: job.route_writer() }
    }

    pub fn shows_paths(&self) -> bool {
        matches!(self.style, Style::JsonWithPaths | Style::GeoJson)
    }

    pub fn begin(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.style {
            Style::Printed => writeln!(out, "{}", COLUMNS.join("\t")),
            Style::Table(delimiter) => {
                table::write_row(out, delimiter, self.has_ids.then_some("id").into_iter().chain(COLUMNS))
            }
            Style::Json | Style::JsonWithPaths => Ok(()),
            Style::GeoJson => self.layer.begin(out),
        }
    }

    pub fn write(&self, entry: &Entry, out: &mut dyn Write) -> io::Result<()> {
        match self.style {
            Style::Printed => writeln!(out, "{}", entry.fields(self.job).join("\t")),
            Style::Table(delimiter) => {
                let id = self.has_ids.then(|| entry.id.as_ref().map_or(String::new(), table::field_of));
                table::write_row(out, delimiter, id.into_iter().chain(entry.fields(self.job)))
            }
            Style::Json | Style::JsonWithPaths => self.write_json(entry, out),
            Style::GeoJson => {
                let id =
                    if self.has_ids { entry.id.as_ref().map(json::id) } else { Some(entry.number.into()) };
                let note = Some(entry.note(self.job)).filter(|note| !note.is_empty());
                let properties = json!({"id": id, "found": entry.route().is_some(), "note": note});
                self.layer.write(entry.number - 1, entry.route(), properties, out)
            }
        }
    }

    pub fn end(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.style == Style::GeoJson { self.layer.end(out) } else { Ok(()) }
    }

    fn write_json(&self, entry: &Entry, out: &mut dyn Write) -> io::Result<()> {
        let (id, published) = (entry.id.as_ref(), entry.published());
        let missing = match &entry.answer {
            Answer::Found(route) => {
                let found = json::Found::new(self.job, route, self.shows_paths());
                return json::write_line(out, &json::Row::new(found, id, published));
            }
            Answer::Missing(why) => json::Missing::new(self.job, *why),
            Answer::Invalid(error) => json::Missing::invalid(error),
        };
        json::write_line(out, &json::Row::new(missing, id, published))
    }
}
