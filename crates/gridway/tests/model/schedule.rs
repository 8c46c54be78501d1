//! When cells are unsafe, for the naive solver: closures, their repetitions, and the hazard's stay.

use std::collections::BTreeMap;

use gridway::{Closure, Query};

use crate::case::{Case, Cell};
use crate::exact::Exact;
use crate::naive;

#[derive(Clone, Debug, Default)]
pub struct Schedule {
    /// Each from a time and until another.
    pub closures: Vec<(Cell, f64, f64)>,
    pub period: Option<f64>,
    pub duration: Option<f64>,
    /// Stands in for the duration.
    pub durations: Option<Vec<Vec<f64>>>,
}

impl Schedule {
    pub fn allows_waiting(&self) -> bool {
        !self.closures.is_empty() || self.duration.is_some() || self.durations.is_some()
    }

    pub fn add_to(&self, mut query: Query, case: &Case) -> Query {
        // The period comes between them, as it holds for those before it and after it alike.
        let closure = |&(cell, from, until): &(Cell, f64, f64)| Closure::new(cell, from, until);
        let (first, rest) = self.closures.split_at(self.closures.len() / 2);
        query = query.closed(first.iter().map(closure));
        if let Some(period) = self.period {
            query = query.period(period);
        }
        query = query.closed(rest.iter().map(closure));
        match (&self.durations, self.duration) {
            (Some(layer), _) => query.hazard_duration_layer((case.rows(), case.cols()), layer.concat()),
            (None, Some(duration)) => query.hazard_duration(duration),
            (None, None) => query,
        }
    }
}

/// A cell is unsafe from `from`, less the margin, and safe again at `until`.
#[derive(Clone, Copy)]
struct Spell {
    from: Exact,
    until: Exact,
    period: Option<f64>,
}

impl Spell {
    /// Its first occurrence that is not over at this time.
    fn pending(self, time: Exact) -> Option<Self> {
        let Some(period) = self.period else { return (time < self.until).then_some(self) };
        if self.from == Exact::NEG_INFINITY || self.until == Exact::INFINITY {
            return Some(Self { from: Exact::NEG_INFINITY, until: Exact::INFINITY, ..self });
        }
        let mut shift = periods_within(time - self.until, period);
        while self.until + shift <= time {
            shift = shift + Exact::of(period);
        }
        Some(Self { from: self.from + shift, until: self.until + shift, ..self })
    }
}

/// The greatest whole number of periods that is at most `length`, which may be negative.
pub fn periods_within(length: Exact, period: f64) -> Exact {
    let mut whole = Exact::of((length.float() / period).floor() + 1.0).times(Exact::of(period));
    while whole > length {
        whole = whole - Exact::of(period);
    }
    whole
}

pub struct Dangers {
    spells: BTreeMap<Cell, Vec<Spell>>,
    margin: Exact,
    /// From this time on nothing opens, unless it does so in every period.
    pub settled: Exact,
}

impl Dangers {
    /// For a case whose limits have been applied.
    pub fn of(case: &Case) -> Self {
        let schedule = &case.schedule;
        let (spells, margin) = (BTreeMap::new(), Exact::of(case.margin));
        let mut dangers = Self { spells, margin, settled: Exact::of(case.ground.depart) };
        for &(cell, from, until) in &schedule.closures {
            dangers
                .add(cell, Spell { from: Exact::of(from), until: Exact::of(until), period: schedule.period });
        }
        if case.fires.is_empty() && case.layer.is_none() {
            return dangers;
        }
        let arrival = naive::arrival(case);
        for (row, col) in case.cells().filter(|&(row, col)| arrival[row][col] < Exact::INFINITY) {
            let stay = schedule.durations.as_ref().map(|layer| layer[row][col]).or(schedule.duration);
            let from = arrival[row][col];
            let until = Exact::of(stay.unwrap_or(f64::INFINITY)) + from;
            dangers.add((row, col), Spell { from, until, period: None });
        }
        dangers
    }

    fn add(&mut self, cell: Cell, spell: Spell) {
        // One that makes no time unsafe never closes its cell.
        if spell.from - self.margin < spell.until {
            self.spells.entry(cell).or_default().push(spell);
            if spell.period.is_none() && spell.until < Exact::INFINITY {
                self.settled = self.settled.max(spell.until);
            }
        }
    }

    fn pending(&self, cell: Cell, time: Exact) -> impl Iterator<Item = Spell> {
        self.spells.get(&cell).into_iter().flatten().filter_map(move |spell| spell.pending(time))
    }

    /// The beginning of the first closure that is not over at this time.
    pub fn next_closing(&self, cell: Cell, time: Exact) -> Exact {
        self.pending(cell, time).map(|spell| spell.from).min().unwrap_or(Exact::INFINITY)
    }

    /// Whether a cell is safe at both times, and at all between them.
    pub fn is_safe(&self, cell: Cell, entered: Exact, left: Exact) -> bool {
        left + self.margin < self.next_closing(cell, entered)
    }

    /// The end of the first closure to end after this time.
    pub fn next_opening(&self, cell: Cell, time: Exact) -> Exact {
        self.pending(cell, time).map(|spell| spell.until).min().unwrap_or(Exact::INFINITY)
    }
}
