//! Gathers what a drawing needs besides the routes, and plays it in the terminal.

use std::borrow::Cow;
use std::io::{self, IsTerminal};
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Result, ensure};
use crossterm::terminal::{Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, queue};
use gridway::{Cell, Clock, Field, FieldKind, Map, Minimize, Route};
use gridway_draw::{Scene, terminal};
use gridway_io::footprint;

use crate::job::Job;
use crate::searching::Searching;
use crate::{interrupt, memory, output};

pub struct Staging<'a> {
    job: &'a Job,
    map: Cow<'a, Map>,
    routes: &'a [Route],
    caption: &'a str,
    arrival: Option<Field>,
    reach: Option<Field>,
    stranded: Option<&'a [Cell]>,
    /// What the command holds besides.
    held: usize,
}

impl<'a> Staging<'a> {
    /// The caption is the first sentence of `words`.
    pub fn new(job: &'a Job, routes: &'a [Route], words: &'a str) -> Result<Self> {
        Self::of(job, routes, words, None, 0)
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
        let mut staging = Self { job, map, routes, caption, arrival: None, reach: None, stranded, held };
        if routes.is_empty() && stranded.is_none() {
            let rules = job.query.rules();
            let by_clock = if rules.clock == Clock::Cost { Minimize::Cost } else { Minimize::Steps };
            let earliest = job.query.clone().breaches(rules.budget()).minimize(by_clock);
            staging.reach = Some(staging.searching().field(&earliest, FieldKind::FromStart)?);
        }
        staging.arrival = staging.searching().hazard_field(FieldKind::Arrival)?;
        Ok(staging)
    }

    /// For searches that run while this is held.
    pub fn searching(&self) -> Searching<'a> {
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

    /// Animates on the terminal's other screen, and leaves it as it was. Returns false if interrupted.
    pub fn play(&self) -> Result<bool> {
        let (interrupted, moments) = (interrupt::flag()?, self.scene().moments(100));
        output::print(|mut out| queue!(&mut out, EnterAlternateScreen, cursor::Hide, Clear(ClearType::All)))?;
        let pause = Duration::from_millis((5000 / moments.len() as u64).clamp(50, 200));
        let mut since = f64::NEG_INFINITY;
        // The last moment is held for a while.
        let held = moments.iter().chain(moments.last().into_iter().cycle().take(5));
        let played = held.take_while(|_| !interrupted.load(Ordering::SeqCst)).try_for_each(|&time| {
            output::print(|mut out| queue!(&mut out, cursor::MoveTo(0, 0)))?;
            output::print_styled(
                terminal::frame(self.scene(), std::mem::replace(&mut since, time), time, output::room().1)
                    .trim_end(),
            )?;
            output::print(|mut out| queue!(&mut out, Clear(ClearType::FromCursorDown)))
                .map(|_| std::thread::sleep(pause))
        });
        let left = output::print(|mut out| queue!(&mut out, cursor::Show, LeaveAlternateScreen));
        left.and(played).map(|()| !interrupted.load(Ordering::SeqCst))
    }
}

pub fn fits_terminal(job: &Job) -> bool {
    output::fits(terminal::size(job.map.grid.shape(), job.storeys.building(), output::room().1))
}

pub fn check_playable(job: &Job) -> Result<()> {
    ensure!(
        io::stdout().is_terminal(),
        "--play needs a terminal; --draw FILE.gif writes the animation to a file"
    );
    ensure!(fits_terminal(job), "the map does not fit the terminal; use --draw with a .gif or .html file");
    Ok(())
}
