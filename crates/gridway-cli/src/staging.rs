//! Gathers what a drawing needs besides the routes.

use std::borrow::Cow;
use std::path::Path;

use anyhow::Result;
use gridway::{Cell, Explanation, Field, FieldKind, Map, Route};
use gridway_draw::{Scene, page};
use gridway_io::{Output, footprint};

use crate::job::Job;
use crate::searching::Searching;
use crate::{attempt, files, memory};

pub struct Staging<'a> {
    job: &'a Job,
    map: Cow<'a, Map>,
    routes: &'a [Route],
    /// Why there are none, if that is known.
    why: Option<Explanation>,
    caption: &'a str,
    arrival: Option<Field>,
    reach: Option<Field>,
    stranded: Option<&'a [Cell]>,
    /// What the command holds besides.
    held: usize,
}

impl<'a> Staging<'a> {
    /// The caption is the first sentence of `words`.
    pub fn new(job: &'a Job, routes: &'a [Route], why: Option<Explanation>, words: &'a str) -> Result<Self> {
        Ok(Self { why, ..Self::of(job, routes, words, None, 0)? })
    }

    /// For routes that each have a start of their own, while the command holds `held` bytes besides them.
    pub fn of_each_start(
        job: &'a Job,
        routes: &'a [Route],
        words: &'a str,
        stranded: &'a [Cell],
        held: usize,
    ) -> Result<Self> {
        Self::of(job, routes, words, Some(stranded), held)
    }

    fn of(
        job: &'a Job,
        routes: &'a [Route],
        words: &'a str,
        stranded: Option<&'a [Cell]>,
        held: usize,
    ) -> Result<Self> {
        let caption = words.lines().next().unwrap_or("").trim_end_matches(['.', ':']);
        let map = Searching::new(job, held).map_to_draw()?;
        let mut staging =
            Self { job, map, routes, why: None, caption, arrival: None, reach: None, stranded, held };
        if routes.is_empty() && stranded.is_none() {
            let earliest = job
                .query
                .clone()
                .breaches(job.query.rules().budget())
                .minimize(attempt::by_clock(&job.query));
            staging.reach = Some(staging.searching().field(&earliest, FieldKind::FromStart)?);
        }
        staging.arrival = staging.searching().hazard_field(FieldKind::Arrival)?;
        Ok(staging)
    }

    /// For searches that run while this is held.
    fn searching(&self) -> Searching<'a> {
        Searching::new(self.job, self.bytes())
    }

    /// At most what the routes, the fields and a map of its own hold.
    pub fn bytes(&self) -> usize {
        let fields = self.arrival.iter().chain(&self.reach).map(|field| footprint::numbers(field.shape()));
        let shape = self.map.grid.shape();
        let map = match self.map {
            Cow::Borrowed(_) => 0,
            Cow::Owned(_) if self.job.query.rules().inflate.0 > 0.0 => {
                3 * footprint::plane(shape) + footprint::numbers(shape)
            }
            Cow::Owned(_) => 3 * footprint::plane(shape),
        };
        self.held + map + fields.chain(self.routes.iter().map(memory::of_route)).sum::<usize>()
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene {
            caption: self.caption,
            body: self.job.query.rules().body,
            arrival: self.arrival.as_ref(),
            routes: self.routes,
            reach: self.reach.as_ref(),
            depart: self.job.query.rules().depart,
            stranded: self.stranded,
            ..self.job.scene(&self.map)
        }
    }

    /// Writes the page, after the searches that only it needs.
    pub fn draft_page(&self, path: &Path) -> Result<Output> {
        let attempt = self.why.map(|why| attempt::find(self.job, why, self.bytes())).transpose()?.flatten();
        let held = self.bytes() + attempt.as_ref().map_or(0, memory::of_route);
        let leave_by = Searching::new(self.job, held).hazard_field(FieldKind::LeaveBy)?;
        let extras = page::Extras {
            title: &self.job.title(),
            leave_by: leave_by.as_ref(),
            why: self.why,
            attempt: attempt.as_ref(),
        };
        files::draft(path, |out| page::html(self.scene(), extras, out))
    }
}
