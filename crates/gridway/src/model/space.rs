//! The graph that the general kernels search: the moves out of a cell, the moves into it, and their prices.
//!
//! Those kernels know no rule of moving. One that searches backwards is given the traveller's own moves, from and
//! to the cells as the traveller takes them, so neither a move nor its price need be the same both ways.

use super::prices::{CellCosts, Move, Prices, gather};
use super::problem::{Direction, Problem};
use super::topography::Topography;
use crate::base::error::Result;
use crate::base::heading::{Bearing, WAYS, Way, crossed, place_of};
use crate::base::memory::{Buffer, Workspace};
use crate::base::planes;
use crate::base::shape::Shape;
use crate::grid::cost_store::Store;
use crate::grid::relief::HeightStore;
use crate::query::end_costs::EndCosts;
use crate::query::rules::{Corners, Minimize};

const FLOOR: u8 = 1;
/// Set only if the budget lets walls be entered.
const WALL: u8 = 2;
const START: u8 = 4;
const GOAL: u8 = 8;
/// Set only if the costs are a bit plane, which cannot be read by slot.
const COSTS_ONE: u8 = 16;

/// The most moves out of a cell, or into it.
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
        Ok(Self { flags })
    }
}

/// The cells' costs in whatever form the grid has them.
#[derive(Clone, Copy)]
pub(crate) enum AnyCosts<'a> {
    Uniform(f64),
    Flags(&'a [u8]),
    Bytes(&'a [u8]),
    Singles(&'a [f32]),
    Floats(&'a [f64]),
}

impl CellCosts for AnyCosts<'_> {
    const IS_GENERAL: bool = true;

    #[inline(always)]
    fn at_each<const N: usize>(self, slots: &[usize; N]) -> [f64; N] {
        match self {
            Self::Singles(costs) => gather(slots, |slot| costs[slot].into()),
            Self::Floats(costs) => gather(slots, |slot| costs[slot]),
            Self::Uniform(_) | Self::Flags(_) | Self::Bytes(_) => gather(slots, |slot| self.at(slot)),
        }
    }

    #[inline(always)]
    fn at(self, slot: usize) -> f64 {
        match self {
            Self::Uniform(cost) => cost,
            Self::Flags(flags) => f64::from(flags[slot] & COSTS_ONE != 0),
            Self::Bytes(costs) => f64::from(costs[slot]),
            Self::Singles(costs) => f64::from(costs[slot]),
            Self::Floats(costs) => costs[slot],
        }
    }
}

/// A cell one move from another, as [`Space::each_neighbour`] gives it.
#[derive(Clone, Copy)]
pub(crate) struct Neighbour {
    pub slot: usize,
    /// As the traveller goes.
    pub way: (i8, i8),
    /// Whether the rules allow the move, if both its cells are passable.
    pub is_allowed: bool,
    pub is_breach: bool,
    pub price: f64,
}

impl Neighbour {
    #[inline(always)]
    pub fn way(self) -> Way {
        (self.way.0.into(), self.way.1.into())
    }

    #[inline(always)]
    pub fn bearing(self) -> Option<Bearing> {
        Bearing::of(self.way())
    }
}

/// A search that is compiled once for each form of costs.
pub(crate) trait InSpace {
    type Output;

    fn run(self, space: Space<impl CellCosts>) -> Self::Output;
}

#[derive(Clone, Copy)]
pub(crate) struct Space<'a, C = AnyCosts<'a>> {
    flags: &'a [u8],
    shape: Shape,
    /// How many of the two cells beside a diagonal must be floor; `None` with 4 moves.
    floors_beside: Option<u8>,
    has_knights: bool,
    /// Only if it prices the moves, or forbids or adds some.
    topography: Option<Topography<'a>>,
    /// Of the starts and of the goals.
    end_costs: [&'a EndCosts; 2],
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
        let is_uneven = prices.is_uneven() || problem.has_knights() || problem.query.rules.limits_slopes();
        Self {
            has_knights: problem.has_knights(),
            topography: is_uneven.then(|| Topography::new(problem)),
            flags: &terrain.flags,
            shape: problem.shape(),
            floors_beside,
            end_costs: [problem.start_costs, problem.goal_costs],
            prices,
            costs,
        }
    }

    /// Gives `search` the same space with one form of costs, which spares an inner loop the choice.
    pub fn run<S: InSpace>(self, search: S) -> S::Output {
        match self.costs {
            _ if self.topography.is_some() => search.run(self),
            AnyCosts::Uniform(cost) => search.run(self.reading(move |_| cost)),
            AnyCosts::Flags(flags) => search.run(self.reading(move |slot| AnyCosts::Flags(flags).at(slot))),
            AnyCosts::Bytes(costs) => search.run(self.reading(move |slot| f64::from(costs[slot]))),
            AnyCosts::Singles(costs) => search.run(self.reading(move |slot| f64::from(costs[slot]))),
            AnyCosts::Floats(costs) => search.run(self.reading(move |slot| costs[slot])),
        }
    }

    fn reading<C>(self, costs: C) -> Space<'a, C> {
        let Self { flags, shape, floors_beside, has_knights, topography, end_costs, prices, costs: _ } = self;
        Space { flags, shape, floors_beside, has_knights, topography, end_costs, prices, costs }
    }
}

impl<C: CellCosts> Space<'_, C> {
    /// The same space, if walls cost nothing more, in a form that tells the compiler so.
    #[inline(always)]
    pub fn if_breaches_are_free(self) -> Option<Self> {
        Some(Self { prices: self.prices.if_breaches_are_free()?, ..self })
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

    /// What beginning on a start adds.
    pub fn beginning(&self, slot: usize) -> f64 {
        self.prices.of_end(self.end_costs[0], self.shape.cell(slot))
    }

    /// What ending on a goal adds, and the way of the move off the map if it `exits`.
    pub fn ending(&self, slot: usize, exits: bool) -> (f64, Way) {
        let cell = self.shape.cell(slot);
        match &self.topography {
            _ if !exits => (self.prices.of_end(self.end_costs[1], cell), (0, 0)),
            Some(ground) if self.prices.is_uneven() => {
                let (length, way) = ground.exit(cell);
                (ground.priced(length, self.costs.at(slot), 0.0), way)
            }
            _ => self.prices.of_exit(self.costs, self.shape, cell),
        }
    }

    /// Whether a move may cross cells, which have deadlines too.
    #[inline(always)]
    pub fn has_knights(&self) -> bool {
        C::IS_GENERAL && self.has_knights
    }

    /// Visits every cell that a move out of `slot` could enter, or that a move into it could leave. None is
    /// skipped, so that a kernel can relax them without a branch.
    #[inline(always)]
    pub fn each_neighbour(&self, slot: usize, direction: Direction, mut visit: impl FnMut(Neighbour)) {
        if C::IS_GENERAL
            && let Some(ground) = &self.topography
        {
            return match (self.has_knights, self.floors_beside) {
                (true, _) => self.each_uneven::<16>(ground, slot, direction, visit),
                (false, Some(_)) => self.each_uneven::<8>(ground, slot, direction, visit),
                (false, None) => self.each_uneven::<4>(ground, slot, direction, visit),
            };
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

    /// For the first `N` of the [`WAYS`]. Each step is a loop over them all, which the compiler can unroll and widen.
    #[inline(always)]
    fn each_uneven<const N: usize>(
        &self,
        ground: &Topography,
        slot: usize,
        direction: Direction,
        mut visit: impl FnMut(Neighbour),
    ) {
        let (slots, mut allowed) = self.around::<N>(slot);
        let (lengths, mut prices) = (ground.lengths_from::<N>(slot), [0.0; N]);
        let (own, costs) = (self.costs.at(slot), self.costs.at_each(&slots));
        let is_forward = direction == Direction::FromStarts;
        let ends = |place: usize| if is_forward { (own, costs[place]) } else { (costs[place], own) };
        if self.prices.is_uneven() {
            for place in 0..N {
                let crossed =
                    crossed(WAYS[place]).map(|[one, other]| costs[place_of(one)] + costs[place_of(other)]);
                prices[place] = lengths[place] * ground.mean_cost(ends(place).0, ends(place).1, crossed);
            }
        } else {
            for (place, price) in prices.iter_mut().enumerate() {
                *price =
                    self.prices.of_floor_move(ends(place).0, ends(place).1, place >= STRAIGHT_WAYS.len());
            }
        }
        if let Some(slopes) = &ground.slopes {
            let (own, mut rises) = match &slopes.heights.values {
                HeightStore::Singles(heights) => {
                    (heights[slot].into(), gather(&slots, |slot| heights[slot].into()))
                }
                HeightStore::Doubles(heights) => (heights[slot], gather(&slots, |slot| heights[slot])),
            };
            for rise in &mut rises {
                *rise = if is_forward { *rise - own } else { own - *rise };
            }
            if self.prices.is_uneven() {
                slopes.reprice(&mut prices, &lengths, &rises);
            }
            if slopes.has_limits {
                for place in 0..N {
                    allowed[place] &= slopes.allows(lengths[place], rises[place]);
                }
            }
        }
        for place in 0..N {
            let ((down, right), other) = (WAYS[place], slots[place]);
            let (to, way) = if is_forward { (other, (down, right)) } else { (slot, (-down, -right)) };
            let is_breach = self.flags.get(to).is_some_and(|flags| flags & WALL != 0);
            let price = self.prices.with_breach(prices[place], is_breach);
            visit(Neighbour {
                slot: other,
                way: (way.0 as i8, way.1 as i8),
                is_allowed: allowed[place],
                is_breach,
                price,
            });
        }
    }

    /// The slots of the first `N` ways, and whether the floor lets a move pass. A knight's move that may not is led
    /// back to `slot`, as the padding is too thin for it.
    #[inline(always)]
    fn around<const N: usize>(&self, slot: usize) -> ([usize; N], [bool; N]) {
        let (mut slots, mut allowed) = ([slot; N], [true; N]);
        let floor = |way| self.flags[self.shape.beside(slot, way)] & FLOOR;
        for place in 0..N {
            let way @ (down, right) = WAYS[place];
            slots[place] = self.shape.beside(slot, way);
            if let Some([one, other]) = crossed(way) {
                allowed[place] = floor(one) & floor(other) != 0;
                slots[place] = if allowed[place] { slots[place] } else { slot };
            } else if down != 0 && right != 0 {
                allowed[place] = Some(floor((down, 0)) + floor((0, right))) >= self.floors_beside;
            }
        }
        (slots, allowed)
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

    /// The neighbours that a move really joins to `slot`.
    #[inline(always)]
    pub fn neighbours(&self, slot: usize, direction: Direction) -> impl Iterator<Item = Neighbour> + use<C> {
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
        found.into_iter().take(count)
    }
}
