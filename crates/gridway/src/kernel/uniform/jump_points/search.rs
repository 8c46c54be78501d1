//! A* over the jump points.

use super::nodes::{NONE, Node, Nodes, STRAIGHT};
use super::open::Open;
use super::path::path_to;
use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::memory::Workspace;
use crate::index::jump_table::{Ground, JumpTable, Point, WAYS};
use crate::kernel::uniform::shortest::Path;
use crate::model::prices::Prices;
use crate::model::problem::Problem;
use crate::query::rules::{Corners, Minimize};
use crate::simd;
use crate::simd::bits::ones;

/// Makes the route with fewer steps win a tie in length.
const NUDGE: u64 = STRAIGHT >> 44;

/// In place of the way by which a node was entered.
const START: u8 = 8;
/// The straight runs from so many cells of a diagonal, and from its first, fit in one word at four bits each.
const CELLS_AT_ONCE: i64 = 15;
/// The lists begin with room for a node for every so many cells, within these bounds. Growing them from nothing
/// would be a good part of a search.
const CELLS_A_NODE: usize = 128;
const LEAST_ROOM: usize = 31;
const MOST_ROOM: usize = 500;
/// A node takes about as long as visits to so many cells.
const VISITS_A_NODE: usize = 4;

pub(crate) fn search(
    problem: &Problem,
    (ground, table): (Ground, &JumpTable),
    goal: Cell,
    workspace: &Workspace,
) -> Result<Option<Path>> {
    let counts_length =
        problem.minimize != Minimize::Steps && Prices::new(problem, Minimize::Cost).cheapest() > 0.0;
    let length = if counts_length { problem.query.rules.diagonal } else { 1.0 };
    let room = (problem.shape().cells() / CELLS_A_NODE).clamp(LEAST_ROOM, MOST_ROOM);
    let mut search = Search {
        open_cells: ground.open,
        table,
        diagonal: ((length * STRAIGHT as f64) as u64 - NUDGE).max(STRAIGHT + NUDGE),
        needs_floor_on_both_sides: ground.corners == Corners::Never,
        goal: (goal.0 as i64, goal.1 as i64),
        nodes: Nodes::new(room, workspace)?,
        open: Open::new(room, workspace)?,
    };
    if !search.is_open(search.goal, (0, 0)) {
        return Ok(None);
    }
    let starts = problem.starts.iter().map(|(row, col)| (row as i64, col as i64));
    search.open.begin_at(starts.clone().map(|start| search.least_left(start)).min().unwrap_or(0));
    for start in starts {
        search.reach(start, START, 0, NONE)?;
    }
    let last = simd::accelerated(
        #[inline(always)]
        || if ground.cuts_corners() { search.run::<true>(workspace) } else { search.run::<false>(workspace) },
    )?;
    last.map(|last| path_to(&mut search.nodes.list, last, goal, workspace)).transpose()
}

struct Search<'a> {
    open_cells: &'a [u64],
    table: &'a JumpTable,
    diagonal: u64,
    needs_floor_on_both_sides: bool,
    goal: Point,
    nodes: Nodes<'a>,
    open: Open<'a>,
}

/// `CUTS` says whether a diagonal may pass a cell that is not open.
impl Search<'_> {
    /// Finds a node with the goal in plain sight. Its estimate is then exact, and no other is less.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn run<const CUTS: bool>(&mut self, workspace: &Workspace) -> Result<Option<u32>> {
        while let Some(index) = self.open.pop(&self.nodes.list)? {
            let Node { weight, row, col, way, is_stale, .. } = self.nodes.list[index as usize];
            let here = (i64::from(row), i64::from(col));
            if is_stale {
                continue;
            }
            workspace.meter.count(VISITS_A_NODE)?;
            let worthwhile = self.table.ways(self.table.place(here));
            let (up, left) = (self.goal.0 < here.0, self.goal.1 < here.1);
            // The bit of the diagonal that leads towards the goal, which is taken first.
            let onward = 16 << (2 * u8::from(up) + u8::from(up != left));
            let mut ways = worthwhile & self.ways_on::<CUTS>(here, way, worthwhile);
            loop {
                let choice = if ways & onward != 0 { onward } else { ways };
                let diagonal = 4 + (choice >> 4).trailing_zeros() as usize % 4;
                if self.fan_out::<CUTS>(here, (ways, diagonal), weight, index)? {
                    return Ok(Some(index));
                }
                ways &= 0xf0 & !(1 << diagonal);
                if ways == 0 {
                    break;
                }
            }
        }
        Ok(None)
    }

    /// The ways that a route may go on by, from a cell that it entered by `way`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn ways_on<const CUTS: bool>(&self, here: Point, way: u8, worthwhile: u8) -> u8 {
        let straight = |turns: u8| 1 << ((way + turns) % 4);
        let diagonal = |turns: u8| straight(turns) << 4;
        let closed = |turns: u8| !self.is_open(here, WAYS[usize::from((way + turns) % 4)]);
        let when = |condition: bool, ways: u8| ways * u8::from(condition);
        match way {
            START => u8::MAX,
            4.. => {
                straight(0)
                    | straight(1)
                    | diagonal(0)
                    | when(closed(2), diagonal(1))
                    | when(closed(3), diagonal(3))
            }
            _ => {
                let past_corners = when(closed(1), diagonal(0)) | when(closed(3), diagonal(3));
                // A side is new if the diagonal back on that side is barred.
                let round_corners = when(worthwhile & diagonal(1) == 0, straight(1) | diagonal(0))
                    | when(worthwhile & diagonal(2) == 0, straight(3) | diagonal(3));
                straight(0)
                    | when(CUTS, past_corners)
                    | when(!CUTS || self.needs_floor_on_both_sides, round_corners)
            }
        }
    }

    /// Takes the straight ones among `ways`, and the diagonal `way` if it is among them. Returns whether the
    /// goal is in plain sight.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn fan_out<const CUTS: bool>(
        &mut self,
        from: Point,
        (ways, way): (u8, usize),
        weight: u128,
        parent: u32,
    ) -> Result<bool> {
        let table = self.table;
        let (heading, sides) = (WAYS[way], 1 << (way % 4) | 1 << ((way + 1) % 4));
        let after = |steps: i64| (from.0 + steps * heading.0, from.1 + steps * heading.1);
        let (mut place, stride) = (table.place(from), table.place(heading));
        let (mut steps, mut goes_on) = (0, ways >> 4 != 0);
        // The straight runs worth making, four bits to a cell. Gathered first, they need no branch each.
        let mut runs = u64::from(ways & 15);
        let to_turn = ((self.goal.0 - from.0) * heading.0).min((self.goal.1 - from.1) * heading.1);
        if (from.0 == self.goal.0) | (from.1 == self.goal.1) && self.runs_to_goal(from) {
            return Ok(true);
        }
        loop {
            let first = steps;
            while goes_on && steps < first + CELLS_AT_ONCE {
                (steps, place) = (steps + 1, place + stride);
                if CUTS && self.turns_at(after(steps), heading) {
                    self.reach(after(steps), way as u8, weight + self.weigh(steps, 0), parent)?;
                    goes_on = false;
                    break;
                }
                let worthwhile = table.ways(place);
                runs |= u64::from(worthwhile & sides) << (4 * (steps - first));
                goes_on = worthwhile >> way & 1 != 0;
            }
            if (first + 1..=steps).contains(&to_turn) && self.runs_to_goal(after(to_turn)) {
                return Ok(true);
            }
            for bit in ones(std::mem::take(&mut runs)) {
                let (steps, way) = (first + bit as i64 / 4, bit % 4);
                let (turn, (down, right)) = (after(steps), WAYS[way]);
                let run = table.run(turn, way);
                let end = (turn.0 + run * down, turn.1 + run * right);
                self.reach(end, way as u8, weight + self.weigh(steps, run), parent)?;
            }
            if !goes_on {
                break;
            }
        }
        Ok(false)
    }

    /// Whether a way opens beside a corner that a diagonal has just cut.
    #[inline(always)]
    fn turns_at(&self, cell: Point, (down, right): Point) -> bool {
        !self.is_open(cell, (0, -right)) & self.is_open(cell, (down, -right))
            | !self.is_open(cell, (-down, 0)) & self.is_open(cell, (-down, right))
    }

    /// Whether nothing comes between the goal and a cell in its row or column.
    #[inline(always)]
    fn runs_to_goal(&self, from: Point) -> bool {
        let (rows, cols) = (self.goal.0 - from.0, self.goal.1 - from.1);
        let way = usize::from(rows != 0) + 2 * usize::from(rows + cols < 0);
        (rows + cols).abs() <= self.table.run(from, way)
    }

    #[inline(always)]
    fn reach(&mut self, (row, col): Point, way: u8, weight: u128, parent: u32) -> Result<()> {
        let node = Node { weight, row: row as i32, col: col as i32, parent, way, is_stale: false };
        let Some(index) = self.nodes.improve(node)? else { return Ok(()) };
        self.open.push(weight + self.least_left((row, col)), index)
    }

    /// The weight of the way to the goal on an empty map.
    #[inline(always)]
    fn least_left(&self, (row, col): Point) -> u128 {
        let (rows, cols) = ((row - self.goal.0).abs(), (col - self.goal.1).abs());
        self.weigh(rows.min(cols), (rows - cols).abs())
    }

    #[inline(always)]
    fn weigh(&self, diagonals: i64, straights: i64) -> u128 {
        let times = |count: i64, weight: u64| u128::from(count as u64) * u128::from(weight);
        times(diagonals, self.diagonal) + times(straights, STRAIGHT)
    }

    /// Whether the cell one move away is open.
    #[inline(always)]
    fn is_open(&self, (row, col): Point, (down, right): Point) -> bool {
        let bit = self.table.place((row + down + 1, col + right)) as usize;
        self.open_cells.get(bit / 64).is_some_and(|word| word >> (bit % 64) & 1 != 0)
    }
}
