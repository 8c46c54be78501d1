//! Runs the search within its limits, and then breaks the ties.

use super::blocks::{BySlot, CostsAround, InPlane, OneCost};
use super::expansion::{Expander, Improvements};
use super::frame::Frame;
use super::label::Label;
use super::queue::{PIECE, Queue};
use super::tie_break::{Tail, TieBreak, Visit};
use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::memory::Workspace;
use crate::base::sum::{Sum, Tolerance};
use crate::grid::cost_store::Store;
use crate::model::beeline::Beeline;
use crate::model::prices::Prices;
use crate::model::problem::{Goal, Problem};
use crate::query::rules::Minimize;
use crate::simd;

/// Buckets to the price of a cheap move. Wider ones expand more cells twice, and narrower ones hold too few.
const BUCKETS_A_MOVE: f64 = 1.5;
/// A move at the start is taken to be at most so many cheap ones. The cheapest cell may be free, and far away.
const MOST_CHEAP_MOVES_AT_START: f64 = 8.0;
/// The search gives up once it has expanded its cells so many times each: the buckets do not suit the costs.
const MOST_TURNS_A_CELL: usize = 4;
/// Its limits are looked at after so many expansions.
const EXPANSIONS_A_LOOK: usize = 4096;

pub(crate) enum Outcome {
    Found(Vec<Cell>),
    NoRoute,
    /// With the reason.
    GaveUp(&'static str),
}

/// What is kept for the next search, which then allocates nothing but its path.
struct Scratch {
    frame: Frame,
    queue: Queue,
    piece: [Label; PIECE],
    improvements: Improvements,
    /// The goals that have been reached, and the labels that could at best tie with them and were set aside.
    ends: Vec<Tail>,
    ties: Vec<Label>,
    visits: Vec<Visit>,
    /// When it was last measured, which takes too long for a short search.
    queue_bytes: usize,
}

impl Default for Scratch {
    fn default() -> Self {
        Self {
            frame: Frame::default(),
            queue: Queue::default(),
            piece: [Label::default(); _],
            improvements: Improvements::default(),
            ends: Vec::new(),
            ties: Vec::new(),
            visits: Vec::new(),
            queue_bytes: 0,
        }
    }
}

impl Scratch {
    fn bytes(&self) -> usize {
        self.frame.bytes() + self.queue_bytes + self.visits.capacity() * size_of::<Visit>()
    }
}

/// For a problem that minimizes cost, with no budget and no deadlines.
pub(crate) fn search(problem: &Problem, most_expansions: usize, workspace: &Workspace) -> Result<Outcome> {
    let (shape, range) = (problem.shape(), problem.grid.costs.range);
    shape.check_slots()?;
    let (stride, mut scratch) = (shape.slot_stride(), workspace.take_kept::<Scratch>());
    let task = (problem, most_expansions, &mut *scratch, workspace);
    let outcome = match &*problem.grid.costs.store {
        Store::Bytes(costs) if range.varies() => Search::new(task, BySlot { stride, costs }).run(),
        Store::Singles(costs) if range.varies() => Search::new(task, BySlot { stride, costs }).run(),
        Store::Floats(costs) if range.varies() => Search::new(task, BySlot { stride, costs }).run(),
        Store::Binary(ones) if range.varies() => Search::new(task, InPlane { shape, ones }).run(),
        _ => Search::new(task, OneCost(range.least)).run(),
    };
    let bytes = scratch.bytes();
    workspace.keep(scratch, bytes);
    outcome
}

struct Search<'a, C> {
    problem: &'a Problem<'a>,
    expander: Expander<C>,
    tolerance: Tolerance,
    scratch: &'a mut Scratch,
    /// The least cost of a whole route so far.
    best: f64,
    /// Whether labels that can only tie with the best may be set aside.
    may_defer_ties: bool,
    expansions: usize,
    most_expansions: usize,
    workspace: &'a Workspace,
}

impl<'a, C: CostsAround> Search<'a, C> {
    fn new(
        (problem, most_expansions, scratch, workspace): (&'a Problem, usize, &'a mut Scratch, &'a Workspace),
        costs: C,
    ) -> Self {
        let prices = Prices::new(problem, Minimize::Cost);
        let at_start = problem.starts.iter().next().map_or(0.0, |start| costs.around(start)((1, 1)));
        let cheap_move = prices
            .cheapest()
            .max(prices.of_floor_move(at_start, at_start, false) / MOST_CHEAP_MOVES_AT_START);
        let cheap_move =
            if cheap_move > 0.0 { cheap_move } else { prices.dearest() / MOST_CHEAP_MOVES_AT_START };
        let buckets_a_unit = (BUCKETS_A_MOVE / cheap_move).min(f64::MAX);
        let expander = Expander {
            costs,
            prices,
            corners: problem.diagonals(),
            beeline: Beeline::new(problem),
            buckets_a_unit,
        };
        let tolerance = prices.tolerance();
        Self {
            problem,
            expander,
            tolerance,
            scratch,
            best: f64::INFINITY,
            may_defer_ties: true,
            expansions: 0,
            most_expansions,
            workspace,
        }
    }

    fn run(mut self) -> Result<Outcome> {
        self.seed()?;
        loop {
            if let Some(reason) = simd::accelerated(
                #[inline(always)]
                || self.expand_all(),
            )? {
                return Ok(Outcome::GaveUp(reason));
            }
            if self.best == f64::INFINITY {
                return Ok(Outcome::NoRoute);
            }
            if let Some(outcome) = self.break_ties()? {
                return Ok(outcome);
            }
            self.may_defer_ties = false;
            let Scratch { queue, ties, .. } = &mut *self.scratch;
            queue.begin(self.expander.key(self.best), 0);
            ties.drain(..).for_each(|label| queue.ring.push(self.expander.key(self.best), label));
        }
    }

    fn seed(&mut self) -> Result<()> {
        let (expander, grid) = (self.expander, self.problem.grid);
        let starts = self.problem.starts.bounds().unwrap_or_default();
        self.scratch.frame.begin(grid.shape, starts, self.workspace)?;
        // A move adds its price to an estimate, and at most a diagonal's for going the wrong way.
        let reach = (expander.prices.dearest() + expander.prices.least_across((1, 1)))
            * expander.buckets_a_unit
            + 2.0;
        self.scratch.queue.begin(
            expander.key(expander.prices.least_across(expander.beeline.gap_from(starts))),
            reach as usize,
        );
        self.scratch.ends.clear();
        self.scratch.ties.clear();
        for cell in self.problem.starts.iter() {
            let (Scratch { frame, queue, .. }, label) =
                (&mut *self.scratch, Label::new(cell, Sum::default()));
            frame.make_ready(cell, grid, self.workspace)?;
            frame.costs[frame.bounds.index(cell)] = 0.0;
            queue.ring.push(expander.key(expander.least_left(cell)), label);
            self.note_if_goal(label);
        }
        Ok(())
    }

    /// Expands every label that could lead to a cheaper route. Returns the reason if it gives up.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn expand_all(&mut self) -> Result<Option<&'static str>> {
        let mut next_look = self.most_expansions.min(self.expansions + EXPANSIONS_A_LOOK);
        while let Some(labels) = self.take_piece()? {
            if labels == 0 {
                continue;
            }
            let Scratch { frame, piece, improvements, .. } = &mut *self.scratch;
            let count = self.expander.relax(&piece[..labels], frame, improvements);
            self.enqueue(count);
            self.expansions += labels;
            if self.expansions >= next_look {
                if self.expansions >= self.most_expansions {
                    return Ok(Some("the route is not as short as it looked"));
                }
                if self.expansions > MOST_TURNS_A_CELL * self.scratch.frame.cells_filled() {
                    return Ok(Some("its buckets do not suit these costs"));
                }
                self.scratch.queue_bytes = self.scratch.queue.bytes();
                self.workspace.admit(self.scratch.bytes())?;
                self.workspace.meter.count(EXPANSIONS_A_LOOK)?;
                next_look = self.most_expansions.min(self.expansions + EXPANSIONS_A_LOOK);
            }
        }
        Ok(None)
    }

    /// Puts the next labels that are still of use in the piece, with their cells ready, and returns how many they are.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn take_piece(&mut self) -> Result<Option<usize>> {
        let Scratch { frame, queue, piece, ties, .. } = &mut *self.scratch;
        let most_cost = self.tolerance.ceiling(self.best);
        let defers_ties = self.may_defer_ties && queue.is_diving;
        let (labels, mut kept) = (queue.take(self.expander.key(most_cost), self.expansions), 0);
        for &label in &*labels {
            if !frame.is_ready(label.cell()) {
                frame.make_ready(label.cell(), self.problem.grid, self.workspace)?;
            }
            let is_current =
                frame.costs[frame.bounds.index(label.cell())].to_bits() == label.cost.value().to_bits();
            if self.best < f64::INFINITY {
                let estimate = label.cost.value() + self.expander.least_left(label.cell());
                if !is_current || estimate > most_cost {
                    continue;
                }
                if defers_ties && !self.tolerance.is_less(estimate, self.best) {
                    ties.push(label);
                    continue;
                }
            }
            piece[kept % PIECE] = label;
            kept += usize::from(is_current);
        }
        Ok((!labels.is_empty()).then_some(kept))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn enqueue(&mut self, count: usize) {
        let expander = self.expander;
        // Only a cell with this little left can be a goal.
        let at_goals = expander.prices.least_across((usize::from(self.problem.goal.exits()), 0));
        let (parent, first_dive) = (self.scratch.piece[0], self.scratch.queue.dive.len());
        let most_to_dive = if self.scratch.queue.is_diving {
            self.tolerance.ceiling(parent.cost.value() + expander.least_left(parent.cell()))
        } else {
            f64::NEG_INFINITY
        };
        for index in 0..count {
            let Scratch { queue, piece, improvements, .. } = &mut *self.scratch;
            let label = improvements.0[index].label(piece);
            let left = expander.least_left(label.cell());
            if label.cost.value() + left <= most_to_dive && left > 0.0 {
                queue.dive.push(label);
            } else {
                queue.ring.push(expander.key(label.cost.value() + left), label);
            }
            if left <= at_goals && expander.beeline.is_at_goals(label.cell()) {
                self.note_if_goal(label);
            }
        }
        // The nearest goes first, which keeps routes straight.
        if let [.., second, first] = &mut self.scratch.queue.dive[first_dive..]
            && expander.beeline.squared_distance_from(second.cell())
                < expander.beeline.squared_distance_from(first.cell())
        {
            std::mem::swap(second, first);
        }
    }

    #[inline(never)]
    fn note_if_goal(&mut self, label: Label) {
        let cell = label.cell();
        let tail = match self.problem.goal {
            Goal::Cells(goals) if goals.contains(cell) => Tail { cell, cost: 0.0, steps: 0 },
            Goal::Edge if self.expander.beeline.is_at_goals(cell) => {
                let own_cost = self.expander.costs.around(cell)((1, 1));
                Tail {
                    cell,
                    cost: self.expander.prices.of_exit(|_| own_cost, self.problem.edge(), cell).0,
                    steps: 1,
                }
            }
            Goal::Cells(_) | Goal::Edge | Goal::Exits(..) => return,
        };
        self.best = self.best.min(label.cost.value_plus(tail.cost));
        self.scratch.ends.push(tail);
    }

    /// `None` if a label that was set aside might save a step.
    fn break_ties(&mut self) -> Result<Option<Outcome>> {
        let Scratch { frame, ends, ties, visits, .. } = &mut *self.scratch;
        let (problem, expander, workspace) = (self.problem, &self.expander, self.workspace);
        let mut back = TieBreak {
            problem,
            expander,
            frame,
            most_cost: self.tolerance.ceiling(self.best),
            visits,
            workspace,
        };
        let Some(steps) = back.fewest_steps(ends, usize::MAX)? else {
            return Ok(Some(Outcome::GaveUp("too many totals are within rounding of each other")));
        };
        let len = steps + 1 - usize::from(problem.goal.exits());
        workspace.admit_values::<Cell>(len)?;
        let path = back.path(len);
        if !ties.is_empty()
            && steps > expander.beeline.steps_from(problem.starts.bounds().unwrap_or_default())
        {
            let at_best = |cell| Tail {
                cell,
                cost: expander.least_left(cell),
                steps: expander.beeline.steps_from((cell, cell)),
            };
            let mut tails: Vec<Tail> = ties.iter().map(|label| at_best(label.cell())).collect();
            if back.fewest_steps(&mut tails, steps)?.is_some() {
                return Ok(None);
            }
        }
        Ok(Some(Outcome::Found(path)))
    }
}
