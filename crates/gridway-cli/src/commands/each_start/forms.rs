//! The forms that the routes of many starts can take. Each has every start, with or without a route.

use std::io::{self, Write};

use gridway::{Cell, Route};
use serde::Serialize;
use serde_json::{Value, json};

use super::trips::{Entry, Outcome, Trips};
use crate::json::{self, Number};
use crate::table::{self, Dialect};

const COLUMNS: [&str; 8] = ["start_id", "goal_id", "from", "to", "cost", "steps", "breaches", "length"];

pub fn table(trips: &Trips, dialect: Dialect, out: &mut dyn Write) -> io::Result<()> {
    let (has_slack, has_leave_by) = (trips.job.is_threatened(), trips.job.has_leave_by());
    let hazard_columns = has_slack.then_some("slack").into_iter().chain(has_leave_by.then_some("leave_by"));
    table::write_row(out, dialect.delimiter, COLUMNS.into_iter().chain(hazard_columns).chain(["note"]))?;
    for entry in &trips.entries {
        let ((start, goal), route) = (trips.ids(entry), trips.route(entry));
        let cell = |cell: Option<Cell>| cell.map(|cell| trips.job.storeys.spot(cell).bare());
        let total = |of: fn(&Route) -> f64| route.map(of).map(dialect.number);
        let mut fields = vec![
            Some(table::field_of(&start)),
            goal.as_ref().map(table::field_of),
            cell(entry.from),
            cell(route.and_then(|route| route.path().last().copied())),
            total(Route::cost),
            total(|route| route.steps() as f64),
            total(|route| route.breaches() as f64),
            total(Route::length),
        ];
        if has_slack {
            fields.push(total(|route| route.slack().unwrap_or(f64::INFINITY)));
        }
        if has_leave_by {
            fields.push(entry.leave_by.map(dialect.number));
        }
        fields.push(trips.note(entry));
        table::write_row(out, dialect.delimiter, fields.into_iter().map(Option::unwrap_or_default))?;
    }
    Ok(())
}

/// What a start has besides its route.
#[derive(Serialize)]
struct Facts {
    start_id: Value,
    goal_id: Option<Value>,
    #[serde(flatten)]
    deadline: Option<Deadline>,
    note: Option<String>,
}

/// JSON has no infinities, and a GIS needs one type for a column. So both infinite times are null, and a switch
/// tells them apart.
#[derive(Serialize)]
struct Deadline {
    leave_by: Option<Number>,
    any_time: bool,
}

impl Facts {
    fn new(trips: &Trips, entry: &Entry) -> Self {
        let (start, goal) = trips.ids(entry);
        let deadline = Deadline {
            leave_by: entry.leave_by.filter(|time| time.is_finite()).map(Number),
            any_time: entry.leave_by == Some(f64::INFINITY),
        };
        Self {
            start_id: json::id(&start),
            goal_id: goal.as_ref().map(json::id),
            deadline: trips.job.has_leave_by().then_some(deadline),
            note: trips.note(entry),
        }
    }
}

#[derive(Serialize)]
struct Line<T> {
    #[serde(flatten)]
    answer: T,
    #[serde(flatten)]
    facts: Facts,
}

pub fn json_lines(trips: &Trips, out: &mut dyn Write) -> io::Result<()> {
    for entry in &trips.entries {
        let facts = Facts::new(trips, entry);
        match &entry.outcome {
            Outcome::Found(route, _) => {
                let answer = json::Found::new(trips.job, &trips.routes[*route], true);
                json::write_line(out, &Line { answer, facts })
            }
            Outcome::Missing(why) => {
                json::write_line(out, &Line { answer: json::Missing::new(trips.job, *why), facts })
            }
            Outcome::Invalid(error) => {
                json::write_line(out, &Line { answer: json::Missing::invalid(&error.to_string()), facts })
            }
        }?;
    }
    Ok(())
}

pub fn geojson(trips: &Trips, out: &mut dyn Write) -> io::Result<()> {
    let layer = trips.job.route_writer();
    layer.begin(out)?;
    for (index, entry) in trips.entries.iter().enumerate() {
        let (route, mut properties) = (trips.route(entry), json!(Facts::new(trips, entry)));
        properties["found"] = route.is_some().into();
        properties["length"] = route.map(Route::length).into();
        if let Some(time) = entry.leave_by.filter(|time| time.is_finite()) {
            // With its fraction, so that the column's type does not depend on the times.
            properties["leave_by"] = time.into();
        }
        layer.write(index, route, properties, out)?;
    }
    layer.end(out)
}
