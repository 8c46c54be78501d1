//! The naive solver for a traveller who may wait.
//!
//! Under the clock of steps it goes tick by tick. Under the clock of cost it tries every wait that makes a move end as a
//! closure ends. It needs no horizon, as a way that is whole periods later than another gains nothing once all is settled.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use crate::case::{Case, Cell};
use crate::exact::Exact;
use crate::ground;
use crate::naive::{self, Heading, Move, Totals, Ways};
use crate::schedule::{Dangers, periods_within};

pub fn ways(case: &Case) -> Ways {
    let (dangers, mut moves) = (&Dangers::of(case), BTreeMap::new());
    let mut fronts = BTreeMap::<(Cell, Heading, usize), Vec<Totals>>::new();
    let mut ways = vec![vec![Vec::new(); case.cols()]; case.rows()];
    let first = |&start: &Cell| Reverse((naive::at_start(case, start), start, case.traveller.facing));
    let mut queue: BinaryHeap<_> = case.starts.iter().map(first).collect();
    while let Some(Reverse((totals @ (cost, steps, breaches), cell, before))) = queue.pop() {
        let now = naive::time(case, totals);
        let front = fronts.entry((cell, before, tick(case, dangers, steps))).or_default();
        if breaches > case.allowance()
            || !dangers.is_safe(cell, now, now)
            || front.iter().any(|&old| stands_in(case, dangers, cell, old, totals))
        {
            continue;
        }
        front.push(totals);
        naive::admit(&mut ways[cell.0][cell.1], totals);
        if !case.cost_clock && dangers.is_safe(cell, now, now + Exact::count(1)) {
            queue.push(Reverse(((cost, steps + 1, breaches), cell, before)));
        }
        for &step in &*moves.entry(cell).or_insert_with(|| naive::moves(case, cell)) {
            let (moved, after) = step.taken(case, totals, before);
            for wait in waits(case, dangers, step, naive::time(case, moved)) {
                let end = naive::time(case, moved) + wait;
                let is_open = |cell| dangers.is_safe(cell, end, end);
                if dangers.is_safe(cell, now, now + wait) && needed_by(step).into_iter().all(is_open) {
                    queue.push(Reverse(((moved.0 + wait, moved.1, moved.2), step.to, after)));
                }
            }
        }
    }
    ways
}

/// The cells that must be safe when a move ends.
pub fn needed_by(step: Move) -> Vec<Cell> {
    let mut cells = if step.is_link { Vec::new() } else { ground::crossed(step.from, step.to) };
    cells.push(step.to);
    cells
}

/// Ways are compared only within one tick, where ticks that are periods apart are one. The clock of cost has none.
fn tick(case: &Case, dangers: &Dangers, steps: usize) -> usize {
    let settled = (dangers.settled.float() - case.ground.depart).ceil() as usize + 1;
    match case.cost_clock {
        true => 0,
        false if steps < settled => steps,
        false => settled + (steps - settled) % case.schedule.period.map_or(1, |period| period as usize),
    }
}

/// Whether the old way can do all that the new one can, and no later.
fn stands_in(case: &Case, dangers: &Dangers, cell: Cell, old: Totals, new: Totals) -> bool {
    if !naive::covers(old, new) || !case.cost_clock {
        return naive::covers(old, new);
    }
    let (then, now) = (naive::time(case, old), naive::time(case, new));
    let period = case.schedule.period.filter(|_| then >= dangers.settled);
    dangers.is_safe(cell, period.map_or(then, |period| then + periods_within(now - then, period)), now)
}

/// The amounts of cost that are worth waiting before a move that would else end at `end`.
pub fn waits(case: &Case, dangers: &Dangers, step: Move, end: Exact) -> Vec<Exact> {
    let mut waits = vec![Exact::ZERO];
    if case.cost_clock {
        let last = end.max(dangers.settled) + Exact::of(case.schedule.period.unwrap_or(0.0));
        for cell in needed_by(step) {
            let mut opening = dangers.next_opening(cell, end);
            while opening <= last {
                waits.push(opening - end);
                opening = dangers.next_opening(cell, opening);
            }
        }
    }
    waits
}
