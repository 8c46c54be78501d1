//! What is printed for one query.

use std::io::{self, Write};

use gridway::{Explanation, Route};
use gridway_io::Pair;

use crate::job::Job;
use crate::{json, memory, output, summary};

/// The text of a path of more cells than this is not held beside the path, but written straight out.
const LONG_PATH: usize = 1 << 12;

/// A scenario's length, and whether it was matched.
type Published = Option<(f64, bool)>;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Table,
    Json,
    JsonWithPaths,
}

pub enum Answer {
    Found(Route),
    Missing(Option<Explanation>),
    Invalid(String),
}

pub struct Line {
    body: Body,
    /// Whether the route has its published length.
    pub matches: bool,
    pub is_error: bool,
    /// Empty unless it is wanted.
    pub plan: String,
}

enum Body {
    /// Made by the thread that searched, as that can take as long as the search.
    Text(Vec<u8>),
    Long {
        route: Box<Route>,
        published: Published,
    },
}

impl Line {
    pub fn new(job: &Job, style: Style, pair: Option<&Pair>, answer: Answer) -> Self {
        let (matches, is_error) = (matches(pair, &answer), matches!(answer, Answer::Invalid(_)));
        let published = pair.and_then(|pair| pair.published).map(|length| (length, matches));
        let body = match answer {
            Answer::Found(route) if style == Style::JsonWithPaths && route.path().len() > LONG_PATH => {
                Body::Long { route: Box::new(route), published }
            }
            answer => {
                let mut text = Vec::with_capacity(128);
                write(&mut text, job, style, pair, &answer, published).expect("writing to memory succeeds");
                Body::Text(text)
            }
        };
        Self { body, matches, is_error, plan: String::new() }
    }

    /// What it holds on the heap.
    pub fn bytes(&self) -> usize {
        let body = match &self.body {
            Body::Text(text) => text.capacity(),
            Body::Long { route, .. } => memory::of_route(route),
        };
        body + self.plan.capacity()
    }

    pub fn write(&self, job: &Job, out: &mut dyn Write) -> io::Result<()> {
        match &self.body {
            Body::Text(text) => out.write_all(text),
            Body::Long { route, published } => {
                json::write_line(out, &json::Row::new(json::Found::new(job, route, true), *published))
            }
        }
    }
}

fn matches(pair: Option<&Pair>, answer: &Answer) -> bool {
    pair.is_some_and(|pair| match answer {
        Answer::Found(route) => pair.matches(Some(route.cost())) == Some(true),
        Answer::Missing(_) => pair.matches(None) == Some(true),
        // A published query may start on a tree and say that there is no route.
        Answer::Invalid(_) => pair.published == Some(0.0),
    })
}

fn write(
    out: &mut dyn Write,
    job: &Job,
    style: Style,
    pair: Option<&Pair>,
    answer: &Answer,
    published: Published,
) -> io::Result<()> {
    match answer {
        _ if style == Style::Table => table_row(out, pair, answer, published),
        Answer::Found(route) => {
            let found = json::Found::new(job, route, style == Style::JsonWithPaths);
            json::write_line(out, &json::Row::new(found, published))
        }
        Answer::Missing(why) => json::write_line(out, &json::Row::new(json::Missing::new(*why), published)),
        Answer::Invalid(error) => {
            json::write_line(out, &json::Row::new(json::Missing::invalid(error), published))
        }
    }
}

fn table_row(
    out: &mut dyn Write,
    pair: Option<&Pair>,
    answer: &Answer,
    published: Published,
) -> io::Result<()> {
    match pair {
        Some(Pair { start, goal, .. }) => write!(out, "{},{}\t{},{}\t", start.0, start.1, goal.0, goal.1)?,
        None => write!(out, "\t\t")?,
    }
    match answer {
        Answer::Found(route) => {
            write!(out, "{}\t{}\t{}\t", summary::number(route.cost()), route.steps(), route.breaches())?;
            write!(out, "{}", summary::caveats(route).join("; "))?
        }
        Answer::Missing(None) => write!(out, "\t\t\tno route")?,
        Answer::Missing(Some(why)) => {
            write!(out, "\t\t\tno route: {}", why.reason("hazard"))?;
            let remedies = summary::remedies(*why);
            if !remedies.is_empty() {
                write!(out, "; try {remedies}")?;
            }
        }
        Answer::Invalid(error) => {
            write!(out, "\t\t\terror: {}", output::inert(error).replace(['\t', '\n'], " "))?
        }
    }
    match published {
        Some((length, false)) => writeln!(out, "(published: {length})"),
        _ => writeln!(out),
    }
}
