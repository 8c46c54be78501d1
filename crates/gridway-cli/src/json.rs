//! The JSON that the command prints. Keys may be added, never changed.

use std::io::{self, Write};

use gridway::{Cause, Cell, Clock, Explanation, Route};
use gridway_io::{Id, tidy};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::job::Job;
use crate::spot::Spot;
use crate::storeys::Storeys;

pub const FORMAT: u8 = 1;

/// Printed without a fraction when it has none, and as null if it is not finite.
#[derive(Clone, Copy)]
pub struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 && self.0.abs() <= 2f64.powi(53) {
            serializer.serialize_i64(self.0 as i64)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

pub fn id(id: &Id) -> Value {
    match id {
        Id::Number(number) => json!(Number(*number)),
        Id::Text(text) => json!(text),
    }
}

#[derive(Serialize)]
pub struct Found<'a> {
    format: u8,
    found: bool,
    cost: Number,
    steps: usize,
    breaches: usize,
    slack: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Spots<'a>>,
    exits: bool,
    breached: Spots<'a>,
    length: Number,
    #[serde(skip_serializing_if = "Option::is_none")]
    map_length: Option<Number>,
    #[serde(flatten)]
    nearest: Option<Nearest>,
    #[serde(flatten)]
    snapped: Snapped,
    #[serde(skip_serializing_if = "Option::is_none")]
    waypoints: Option<Spots<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    poses: Option<Poses<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    links: Option<&'a [usize]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waits: Option<Vec<(usize, Number)>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    times: Option<Times<'a>>,
}

/// Cells as the user's positions.
struct Spots<'a>(&'a Storeys, &'a [Cell]);

impl Serialize for Spots<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.iter().map(|&cell| self.0.spot(cell)))
    }
}

struct Times<'a>(&'a Route);

impl Serialize for Times<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.times().map(Number))
    }
}

#[derive(Serialize)]
struct Nearest {
    reached: bool,
    gap: Number,
}

/// The ends as they were given, if they were moved.
#[derive(Serialize)]
struct Snapped {
    #[serde(skip_serializing_if = "Option::is_none")]
    snapped_start: Option<Spot>,
    #[serde(skip_serializing_if = "Option::is_none")]
    snapped_goal: Option<Spot>,
}

impl Snapped {
    fn new(job: &Job, ends: [Option<Cell>; 2]) -> Self {
        let [snapped_start, snapped_goal] = ends.map(|end| end.map(|cell| job.storeys.spot(cell)));
        Self { snapped_start, snapped_goal }
    }
}

/// Written one by one, as a list of them would be larger than the route.
struct Poses<'a>(&'a Storeys, &'a Route, &'a [Cell]);

#[derive(Serialize)]
struct Pose {
    x: Number,
    y: Number,
    heading: Number,
}

impl Serialize for Poses<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let pose = |[x, y, heading]: [f64; 3]| Pose {
            x: Number(tidy(x)),
            y: Number(tidy(y)),
            heading: Number(heading),
        };
        serializer.collect_seq(self.0.poses(self.1, self.2).map(pose))
    }
}

impl<'a> Found<'a> {
    pub fn new(job: &'a Job, route: &'a Route, with_path: bool) -> Self {
        let (storeys, may_wait) = (&job.storeys, job.query.may_wait());
        let line = if job.query.rules().waypoints {
            Some(route.waypoints())
        } else {
            with_path.then(|| route.path())
        };
        Self {
            format: FORMAT,
            found: true,
            cost: Number(route.cost()),
            steps: route.steps(),
            breaches: route.breaches(),
            slack: route.slack().map(Number),
            path: with_path.then(|| Spots(storeys, route.path())),
            exits: route.exits(),
            breached: Spots(storeys, route.breached()),
            length: Number(route.length()),
            map_length: storeys.length_of(route).map(Number),
            nearest: job
                .query
                .rules()
                .nearest
                .then(|| Nearest { reached: route.reached(), gap: Number(route.gap()) }),
            snapped: Snapped::new(job, [route.snapped_start(), route.snapped_goal()]),
            waypoints: (!route.waypoints().is_empty()).then(|| Spots(storeys, route.waypoints())),
            poses: job.placement().and(line).map(|cells| Poses(storeys, route, cells)),
            links: job.has_links().then(|| route.links()),
            waits: may_wait
                .then(|| route.waits().iter().map(|&(index, wait)| (index, Number(wait))).collect()),
            times: (with_path && (may_wait || job.query.rules().clock == Clock::Cost))
                .then_some(Times(route)),
        }
    }
}

#[derive(Serialize)]
struct Reason {
    without_hazard: bool,
    breaches_needed: Option<usize>,
    cause: Option<&'static str>,
    at_goal: bool,
    #[serde(flatten)]
    snapped: Snapped,
}

impl Reason {
    fn new(job: &Job, why: Explanation) -> Self {
        Self {
            without_hazard: why.without_hazard,
            breaches_needed: why.breaches_needed,
            cause: why.cause.map(Cause::name),
            at_goal: why.at_goal,
            snapped: Snapped::new(job, why.snapped.map(|moved| moved.map(|(given, _)| given))),
        }
    }
}

#[derive(Serialize)]
pub struct Missing<'a> {
    format: u8,
    found: bool,
    #[serde(flatten)]
    reason: Option<Reason>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

impl<'a> Missing<'a> {
    pub fn new(job: &Job, why: Option<Explanation>) -> Self {
        Self { format: FORMAT, found: false, reason: why.map(|why| Reason::new(job, why)), error: None }
    }

    pub fn invalid(error: &'a str) -> Self {
        Self { format: FORMAT, found: false, reason: None, error: Some(error) }
    }
}

#[derive(Serialize)]
pub struct Tradeoffs<'a> {
    format: u8,
    routes: Vec<Found<'a>>,
    #[serde(flatten)]
    reason: Option<Reason>,
}

impl<'a> Tradeoffs<'a> {
    pub fn new(job: &'a Job, routes: &'a [Route], why: Option<Explanation>) -> Self {
        Self {
            format: FORMAT,
            routes: routes.iter().map(|route| Found::new(job, route, true)).collect(),
            reason: why.map(|why| Reason::new(job, why)),
        }
    }
}

/// A line of a batch, with the scenario's length if there is one.
#[derive(Serialize)]
pub struct Row<T> {
    #[serde(flatten)]
    answer: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    published: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    matches: Option<bool>,
}

impl<T> Row<T> {
    pub fn new(answer: T, id: Option<&Id>, published: Option<(f64, bool)>) -> Self {
        let (published, matches) = published.unzip();
        Self { answer, id: id.map(self::id), published: published.map(Number), matches }
    }
}

#[cfg(unix)]
#[derive(Serialize)]
pub struct Stressed<'a> {
    format: u8,
    verdict: &'static str,
    input: Option<&'a str>,
    expected: Option<&'a str>,
    got: Option<&'a str>,
    detail: Option<&'a str>,
    passed: usize,
    saved: Vec<String>,
    symptom: Option<&'a str>,
    shrunk: Option<bool>,
    processor_time: Option<f64>,
    clock_time: Option<f64>,
}

#[cfg(unix)]
impl<'a> Stressed<'a> {
    pub fn new(
        verdict: &'static str,
        passed: usize,
        failure: Option<&'a gridway_judge::stress::Failure>,
        saved: Option<&[std::path::PathBuf; 2]>,
    ) -> Self {
        // Other findings have no times, so that the same seed gives the same line.
        let slow = failure.filter(|failure| failure.verdict() == gridway_judge::stress::Verdict::TimeLimit);
        Self {
            format: FORMAT,
            verdict,
            symptom: failure.and_then(|failure| failure.symptom()),
            shrunk: failure.map(|failure| failure.is_shrunk),
            processor_time: slow.map(|failure| failure.times.processor),
            clock_time: slow.map(|failure| failure.times.clock),
            input: failure.map(|failure| &failure.input[..]),
            expected: failure.map(|failure| &failure.expected[..]),
            got: failure.map(|failure| &failure.got[..]),
            detail: failure.map(|failure| &failure.detail[..]),
            passed,
            saved: saved.into_iter().flatten().map(|path| path.display().to_string()).collect(),
        }
    }
}

/// Writes one object on one line.
pub fn write_line(out: &mut dyn Write, object: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    writeln!(out)
}
