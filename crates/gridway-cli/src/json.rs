//! The JSON that the command prints. Keys may be added, never changed.

use std::io::{self, Write};

use gridway::{Cell, Route};
use serde::{Serialize, Serializer};

const FORMAT: u8 = 1;

/// Printed without a fraction when it has none.
#[derive(Clone, Copy)]
struct Number(f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 && self.0.abs() <= 2f64.powi(53) {
            serializer.serialize_i64(self.0 as i64)
        } else {
            serializer.serialize_f64(self.0)
        }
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
    path: &'a [Cell],
    exits: bool,
    breached: &'a [Cell],
}

impl<'a> Found<'a> {
    pub fn new(route: &'a Route) -> Self {
        Self {
            format: FORMAT,
            found: true,
            cost: Number(route.cost()),
            steps: route.steps(),
            breaches: route.breaches(),
            slack: route.slack().map(Number),
            path: route.path(),
            exits: route.exits(),
            breached: route.breached(),
        }
    }
}

#[derive(Serialize)]
pub struct Missing {
    format: u8,
    found: bool,
}

impl Missing {
    pub fn new() -> Self {
        Self { format: FORMAT, found: false }
    }
}

/// Writes one object on one line.
pub fn write_line(out: &mut dyn Write, object: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    writeln!(out)
}
