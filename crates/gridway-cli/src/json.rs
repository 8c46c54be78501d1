//! The JSON that the command prints. Keys may be added, never changed.

use std::io::{self, Write};

use gridway::{Cause, Cell, Cells, Explanation, Route};
use gridway_io::{Id, MapFile, Placement, tidy};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::census::Census;
use crate::job::Job;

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
    path: Option<&'a [Cell]>,
    exits: bool,
    breached: &'a [Cell],
    length: Number,
    #[serde(skip_serializing_if = "Option::is_none")]
    map_length: Option<Number>,
    #[serde(flatten)]
    nearest: Option<Nearest>,
    #[serde(skip_serializing_if = "Option::is_none")]
    snapped: Option<Snapped>,
    #[serde(skip_serializing_if = "<[Cell]>::is_empty")]
    waypoints: &'a [Cell],
    #[serde(skip_serializing_if = "Option::is_none")]
    poses: Option<Poses<'a>>,
}

#[derive(Serialize)]
struct Nearest {
    reached: bool,
    gap: Number,
}

/// The ends as they were given, if they were moved.
#[derive(Serialize)]
struct Snapped {
    start: Option<Cell>,
    goal: Option<Cell>,
}

/// Written one by one, as a list of them would be larger than the route.
struct Poses<'a>(&'a Placement, &'a [Cell]);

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
        serializer.collect_seq(self.0.poses(self.1).map(pose))
    }
}

impl<'a> Found<'a> {
    pub fn new(job: &'a Job, route: &'a Route, with_path: bool) -> Self {
        let (placement, (start, goal)) =
            (job.placement.as_ref(), (route.snapped_start(), route.snapped_goal()));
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
            path: with_path.then(|| route.path()),
            exits: route.exits(),
            breached: route.breached(),
            length: Number(route.length()),
            map_length: placement.map(|placement| Number(placement.length_of(route.path()))),
            nearest: job
                .query
                .rules()
                .nearest
                .then(|| Nearest { reached: route.reached(), gap: Number(route.gap()) }),
            snapped: start.or(goal).map(|_| Snapped { start, goal }),
            waypoints: route.waypoints(),
            poses: placement.zip(line).map(|(placement, cells)| Poses(placement, cells)),
        }
    }
}

#[derive(Serialize)]
struct Reason {
    without_hazard: bool,
    breaches_needed: Option<usize>,
    cause: Option<&'static str>,
    at_goal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    snapped: Option<Snapped>,
}

impl From<Explanation> for Reason {
    fn from(why: Explanation) -> Self {
        let [start, goal] = why.snapped.map(|moved| moved.map(|(given, _)| given));
        Self {
            without_hazard: why.without_hazard,
            breaches_needed: why.breaches_needed,
            cause: why.cause.map(Cause::name),
            at_goal: why.at_goal,
            snapped: start.or(goal).map(|_| Snapped { start, goal }),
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
    pub fn new(why: Option<Explanation>) -> Self {
        Self { format: FORMAT, found: false, reason: why.map(Reason::from), error: None }
    }

    pub fn invalid(error: &'a str) -> Self {
        Self { error: Some(error), ..Self::new(None) }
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
            reason: why.map(Reason::from),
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

#[derive(Serialize)]
pub struct Info<'a> {
    format: u8,
    file_format: &'static str,
    rows: usize,
    cols: usize,
    counts: Counts,
    cost_range: Option<[Number; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    height_range: Option<[Number; 2]>,
    #[serde(serialize_with = "list_cells")]
    starts: &'a Cells,
    #[serde(serialize_with = "list_cells")]
    goals: &'a Cells,
    #[serde(serialize_with = "list_cells")]
    fires: &'a Cells,
    transform: Option<[Number; 6]>,
    epsg: Option<u32>,
}

fn list_cells<S: Serializer>(cells: &Cells, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(cells.iter())
}

/// How many cells are of each kind.
#[derive(Serialize)]
struct Counts {
    floor: usize,
    wall: usize,
    blocked: usize,
}

impl<'a> Info<'a> {
    pub fn new(file: &'a MapFile, census: &Census) -> Self {
        let (map, placement) = (&file.map, file.placement.as_ref());
        Self {
            format: FORMAT,
            file_format: file.format.name(),
            rows: map.grid.shape().0,
            cols: map.grid.shape().1,
            counts: Counts { floor: census.floor, wall: census.walls, blocked: census.blocked },
            cost_range: census.costs.map(|(least, most)| [Number(least), Number(most)]),
            height_range: census.heights.map(|(least, most)| [Number(least), Number(most)]),
            starts: &map.starts,
            goals: &map.goals,
            fires: &map.fires,
            transform: placement.map(|placement| placement.transform().map(Number)),
            epsg: placement.and_then(Placement::epsg),
        }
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
}

#[cfg(unix)]
impl<'a> Stressed<'a> {
    pub fn new(
        verdict: &'static str,
        passed: usize,
        failure: Option<&'a gridway_judge::stress::Failure>,
        saved: Option<&[std::path::PathBuf; 2]>,
    ) -> Self {
        Self {
            format: FORMAT,
            verdict,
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
