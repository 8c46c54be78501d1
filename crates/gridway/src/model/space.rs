//! The graph that the general kernels search: the moves out of a cell, the moves into it, and their prices.
//!
//! Those kernels know no rule of moving. One that searches backwards is given the traveller's own moves, from and
//! to the cells as the traveller takes them, so neither a move nor its price need be the same both ways.

use super::cell_costs::{AnyCosts, COSTS_ONE, CellCosts};
use super::edge::Edge;
use super::fan::{FLOOR, Fan, Neighbour, Placed, WALL};
use super::prices::{Move, Prices};
use super::problem::{Direction, Problem};
use crate::base::compact::IS_COMPACT;
use crate::base::error::Result;
use crate::base::heading::{WAYS, Way};
use crate::base::memory::{Buffer, Workspace};
use crate::base::planes;
use crate::base::shape::Shape;
use crate::grid::cost_store::Store;
use crate::query::end_costs::EndCosts;
use crate::query::links::{Link, Links};
use crate::query::rules::{Corners, Minimize};

const START: u8 = 4;
const GOAL: u8 = 8;
/// That a link leaves the cell or enters it.
const LINKED: u8 = 32;
const CLOSABLE: u8 = 64;

/// The most moves out of a cell, or into it, apart from links.
pub(crate) const MOST_MOVES: usize = WAYS.len();

const STRAIGHT_WAYS: [Way; 4] = [WAYS[0], WAYS[1], WAYS[2], WAYS[3]];
const DIAGONAL_WAYS: [Way; 4] = [WAYS[4], WAYS[5], WAYS[6], WAYS[7]];

/// A byte of flags for each cell, which all the searches of one problem share.
pub(crate) struct Terrain<'w> {
    flags: Buffer<'w, u8>,
}

impl<'w> Terrain<'w> {
    pub fn new(problem: &Problem, workspace: &'w Workspace) -> Result<Self> {
        let (grid, shape) = (problem.grid, problem.shape());
        shape.check_slots()?;
        let mut flags = workspace.filled(shape.slots(), 0)?;
        let wall = if problem.budget > 0 { WALL } else { 0 };
        planes::add_to_bytes(shape, &mut flags, [(&grid.floor, FLOOR), (&grid.wall, wall)]);
        if let Store::Binary(ones) = &*grid.costs.store {
            planes::add_to_bytes(shape, &mut flags, [(ones, COSTS_ONE)]);
        }
        problem.starts.iter().for_each(|cell| flags[shape.slot(cell)] |= START);
        problem.goal.cells(shape).for_each(|cell| flags[shape.slot(cell)] |= GOAL);
        for link in &problem.links.given {
            flags[shape.slot(link.from)] |= LINKED;
            flags[shape.slot(link.to)] |= LINKED;
        }
        if let Some(closures) = problem.closures {
            closures.cells.iter().for_each(|cell| flags[shape.slot(cell)] |= CLOSABLE);
        }
        Ok(Self { flags })
    }
}

/// A search that is compiled once for each form of costs.
pub(crate) trait InSpace {
    /// Whether it is asked for often enough to have those copies in a compact build too.
    const IS_COMMON: bool = false;

    type Output;

    fn run(self, space: Space<impl CellCosts>) -> Self::Output;
}

#[derive(Clone, Copy)]
pub(crate) struct Space<'a, C = AnyCosts<'a>> {
    flags: &'a [u8],
    pub shape: Shape,
    /// How many of the two cells beside a diagonal must be floor; `None` with 4 moves.
    floors_beside: Option<u8>,
    /// Always if the ground is uneven or one-way, for these prices or for which moves there are.
    fan: Option<Fan<'a>>,
    /// Of the starts and of the goals.
    end_costs: [&'a EndCosts; 2],
    links: &'a Links,
    edge: Edge<'a>,
    pub prices: Prices,
    pub costs: C,
}

impl<'a> Space<'a> {
    /// The moves of `problem`, priced by what they add to `total`.
    pub fn new(problem: &Problem<'a>, terrain: &'a Terrain, total: Minimize) -> Self {
        let prices = Prices::new(problem, total);
        let costs = match &*problem.grid.costs.store {
            _ if !prices.costs.varies() => AnyCosts::Uniform(prices.costs.least),
            Store::Uniform(cost) => AnyCosts::Uniform(*cost),
            Store::Binary(_) => AnyCosts::Flags(&terrain.flags),
            Store::Bytes(costs) => AnyCosts::Bytes(costs),
            Store::Singles(costs) => AnyCosts::Singles(costs),
            Store::Floats(costs) => AnyCosts::Floats(costs),
        };
        let floors_beside = problem.diagonals().map(Corners::floors_needed);
        let is_uneven = prices.is_uneven()
            || problem.has_knights()
            || problem.query.rules.limits_slopes()
            || problem.directions.is_some();
        Self {
            fan: is_uneven.then(|| Fan::new(problem, &terrain.flags, costs, prices)),
            flags: &terrain.flags,
            shape: problem.shape(),
            floors_beside,
            end_costs: [problem.start_costs, problem.goal_costs],
            links: problem.links,
            edge: problem.edge(),
            prices,
            costs,
        }
    }

    /// For the kernels that want only [the moves that gain](Self::each_hopeful). A fan finds those faster among 8 moves
    /// over varied costs, also on even ground.
    pub fn fanned(self, problem: &Problem<'a>) -> Self {
        if self.fan.is_some() || self.floors_beside.is_none() || !self.prices.costs.varies() {
            return self;
        }
        Self { fan: Some(Fan::new(problem, self.flags, self.costs, self.prices)), ..self }
    }

    /// Gives `search` the same space with one form of costs, which spares an inner loop the choice.
    pub fn run<S: InSpace>(self, search: S) -> S::Output {
        if const { IS_COMPACT && !S::IS_COMMON } {
            return search.run(self);
        }
        match self.costs {
            _ if self.fan.is_some() => search.run(self),
            AnyCosts::Uniform(cost) => search.run(self.reading(move |_| cost)),
            AnyCosts::Flags(flags) => search.run(self.reading(move |slot| AnyCosts::Flags(flags).at(slot))),
            AnyCosts::Bytes(costs) => search.run(self.reading(move |slot| f64::from(costs[slot]))),
            AnyCosts::Singles(costs) => search.run(self.reading(move |slot| f64::from(costs[slot]))),
            AnyCosts::Floats(costs) => search.run(self.reading(move |slot| costs[slot])),
        }
    }

    fn reading<C>(self, costs: C) -> Space<'a, C> {
        let Self { flags, shape, floors_beside, fan, end_costs, links, edge, prices, costs: _ } = self;
        Space { flags, shape, floors_beside, fan, end_costs, links, edge, prices, costs }
    }
}

impl<'a, C: CellCosts> Space<'a, C> {
    /// With so much more for each breach.
    pub fn with_toll(self, toll: f64) -> Self {
        let prices = self.prices.with_toll(toll);
        Self { prices, fan: self.fan.map(|fan| fan.with_prices(prices)), ..self }
    }

    /// The same space, if walls cost nothing more, in a form that tells the compiler so. A fan has no use for that.
    #[inline(always)]
    pub fn if_breaches_are_free(self) -> Option<Self> {
        let prices = self.prices.if_breaches_are_free().filter(|_| !C::IS_GENERAL)?;
        Some(Self { prices, ..self })
    }

    /// For every slot in order, whether it is passable.
    #[inline(always)]
    pub fn passable(&self) -> impl Iterator<Item = bool> {
        self.flags.iter().map(|flags| flags & (FLOOR | WALL) != 0)
    }

    #[inline(always)]
    pub fn is_passable(&self, slot: usize) -> bool {
        self.flags[slot] & (FLOOR | WALL) != 0
    }

    #[inline(always)]
    pub fn is_wall(&self, slot: usize) -> bool {
        self.flags[slot] & WALL != 0
    }

    #[inline(always)]
    pub fn is_start(&self, slot: usize) -> bool {
        self.flags[slot] & START != 0
    }

    /// With the edge as the goal, whether the map can be left from here.
    #[inline(always)]
    pub fn is_goal(&self, slot: usize) -> bool {
        self.flags[slot] & GOAL != 0
    }

    #[inline(always)]
    pub fn is_closable(&self, slot: usize) -> bool {
        self.flags[slot] & CLOSABLE != 0
    }

    /// What beginning on a start adds.
    pub fn beginning(&self, slot: usize) -> f64 {
        self.prices.of_end(self.end_costs[0], self.shape.cell(slot))
    }

    /// What ending on a goal adds, and the way of the move off the map if it `exits`.
    pub fn ending(&self, slot: usize, exits: bool) -> (f64, Way) {
        let cell = self.shape.cell(slot);
        match &self.fan {
            _ if !exits => (self.prices.of_end(self.end_costs[1], cell), (0, 0)),
            Some(Fan { ground, .. }) if self.prices.is_uneven() => {
                let (length, way) = ground.exit(cell);
                (ground.priced(length, self.costs.at(slot), 0.0), way)
            }
            _ => self.prices.of_exit(self.costs, self.edge, cell),
        }
    }

    /// Visits the moves of some cells but for [links](Self::links), each with its cell and that one's index. It may pass over those for which `may_gain` fails,
    /// given the cell, the price and the value at the other end. That must fail for an infinite price, and for NaN.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn each_hopeful<T: Placed>(
        &self,
        (cells, direction): (&[T], Direction),
        values: &mut [f64],
        may_gain: impl Fn(&T, f64, f64) -> bool,
        mut visit: impl FnMut((usize, T), Neighbour, &mut [f64]),
    ) {
        if let Some(fan) = self.fan() {
            return fan.each_hopeful((cells, direction), values, may_gain, visit);
        }
        for (index, &cell) in cells.iter().enumerate() {
            self.each_neighbour(
                cell.slot() as usize,
                direction,
                #[inline(always)]
                |next| visit((index, cell), next, values),
            );
        }
    }

    /// Whether a move may cross cells, which have deadlines too.
    #[inline(always)]
    pub fn has_knights(&self) -> bool {
        self.fan().is_some_and(Fan::has_knights)
    }

    /// Visits every cell that a move out of `slot` could enter, or that a move into it could leave. None is
    /// skipped, so that a kernel can relax them without a branch. [Links](Self::links) are apart, as they may be any number.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn each_neighbour(&self, slot: usize, direction: Direction, mut visit: impl FnMut(Neighbour)) {
        if let Some(fan) = self.fan() {
            return fan.each_neighbour(slot, direction, visit);
        }
        for way in STRAIGHT_WAYS {
            visit(self.neighbour(slot, way, direction, true));
        }
        let Some(floors_needed) = self.floors_beside else { return };
        let floor = |way| self.flags[self.shape.beside(slot, way)] & FLOOR;
        let [east, south, west, north] = STRAIGHT_WAYS.map(floor);
        let floors = [south + east, south + west, north + west, north + east];
        for (way, floors) in DIAGONAL_WAYS.into_iter().zip(floors) {
            visit(self.neighbour(slot, way, direction, floors >= floors_needed));
        }
    }

    /// On uneven ground, all the moves around a cell at once.
    #[inline(always)]
    fn fan(&self) -> Option<&Fan<'a>> {
        self.fan.as_ref().filter(|_| C::IS_GENERAL)
    }

    /// The cell that lies `towards` from `slot`.
    #[inline(always)]
    fn neighbour(&self, slot: usize, towards: Way, direction: Direction, is_allowed: bool) -> Neighbour {
        let other = self.shape.beside(slot, towards);
        let (from, to, way) = match direction {
            Direction::FromStarts => (slot, other, towards),
            Direction::ToGoals => (other, slot, (-towards.0, -towards.1)),
        };
        // `get` cannot panic, so the lookup vanishes where nobody reads its result.
        let is_breach = self.flags.get(to).is_some_and(|flags| flags & WALL != 0);
        let price = self.prices.of_move(self.costs, Move { from, to, way, is_breach });
        Neighbour { slot: other, way: (way.0 as i8, way.1 as i8), is_allowed, is_breach, price }
    }

    #[inline(always)]
    pub fn has_links(&self) -> bool {
        !self.links.is_empty()
    }

    /// The passable cells that a link out of `slot` enters, or that a link into it leaves.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn links(&self, slot: usize, direction: Direction) -> impl Iterator<Item = Neighbour> + use<'a, C> {
        let (flags, shape, (least, most)) = (self.flags, self.shape, self.prices.of_links());
        let breach = self.prices.with_breach(0.0, true);
        let links = match direction {
            _ if self.flags[slot] & LINKED == 0 => &[],
            Direction::FromStarts => self.links.out_of(self.shape.cell(slot)),
            Direction::ToGoals => self.links.entering(self.shape.cell(slot)),
        };
        let neighbour = move |link: &Link| {
            let other = if direction == Direction::FromStarts { link.to } else { link.from };
            let is_breach = flags[shape.slot(link.to)] & WALL != 0;
            let price = link.cost.clamp(least, most) + f64::from(is_breach) * breach;
            Neighbour { slot: shape.slot(other), way: (0, 0), is_allowed: true, is_breach, price }
        };
        links.iter().map(neighbour).filter(move |next| flags[next.slot] & (FLOOR | WALL) != 0)
    }

    /// The cells that a move or a link really joins to `slot`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn neighbours(
        &self,
        slot: usize,
        direction: Direction,
    ) -> impl Iterator<Item = Neighbour> + use<'a, C> {
        let mut found =
            [Neighbour { slot, way: (0, 0), is_allowed: false, is_breach: false, price: 0.0 }; MOST_MOVES];
        let mut count = 0;
        self.each_neighbour(
            slot,
            direction,
            #[inline(always)]
            |neighbour| {
                found[count] = neighbour;
                count += usize::from(neighbour.is_allowed & self.is_passable(neighbour.slot));
            },
        );
        found.into_iter().take(count).chain(self.links(slot, direction))
    }
}
