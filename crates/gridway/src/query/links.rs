//! Moves between cells that need not be neighbours: links and stairs.

use crate::base::cells::Cell;
use crate::base::sort;
use crate::base::window::Window;

/// One more move between two cells, such as a ladder, a chute or a ferry. It is one step, at its own cost, whatever the
/// cell size, the slope and the [directions](crate::Query::directions). It has no length, and turns for nothing.
///
/// Entering a wall by it is a breach. With an end that is blocked or off limits it is idle.
///
/// ```
/// use gridway::{Link, Map, Query};
///
/// let map = Map::from_rows(["..X.."])?;
/// let query = Query::between((0, 0), (0, 4)).link([Link::new((0, 1), (0, 3)).with_cost(5.0)]);
/// let route = map.grid.route(&query)?.unwrap();
/// assert_eq!((route.cost(), route.steps(), route.links()), (7.0, 3, &[1][..]));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Link {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    pub(crate) cost: f64,
    pub(crate) is_stairs: bool,
}

impl Link {
    /// A link one way, which costs 1. The hazard does not follow it.
    pub fn new(from: Cell, to: Cell) -> Self {
        Self { from, to, cost: 1.0, is_stairs: false }
    }

    /// A link both ways, which costs 1. If both ends are floor, the hazard follows it as it does a straight move.
    pub fn stairs(one: Cell, other: Cell) -> Self {
        Self { is_stairs: true, ..Self::new(one, other) }
    }

    /// Sets the price of the move.
    pub fn with_cost(self, cost: f64) -> Self {
        // Adding zero turns -0 into 0.
        Self { cost: cost + 0.0, ..self }
    }

    /// The cell that it leaves, and the cell that it enters.
    pub fn ends(&self) -> (Cell, Cell) {
        (self.from, self.to)
    }

    /// The price of the move.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// Whether it is [stairs](Self::stairs).
    pub fn is_stairs(&self) -> bool {
        self.is_stairs
    }
}

/// A query's links, sorted for looking up.
#[derive(Debug)]
pub(crate) struct Links {
    pub given: Vec<Link>,
    /// Each way of each link, by the cell that it leaves, and by the cell that it enters.
    pub by_origin: Vec<Link>,
    by_destination: Vec<Link>,
    /// The greatest row and column of any end.
    pub extent: Cell,
    /// The least and the most.
    pub costs: (f64, f64),
    pub are_costs_whole: bool,
    pub has_stairs: bool,
    /// One whose cost is negative or not finite.
    pub invalid: Option<Link>,
}

pub(crate) static NO_LINKS: Links = Links::NONE;

impl Links {
    const NONE: Self = Self {
        given: Vec::new(),
        by_origin: Vec::new(),
        by_destination: Vec::new(),
        extent: (0, 0),
        costs: (f64::INFINITY, 0.0),
        are_costs_whole: true,
        has_stairs: false,
        invalid: None,
    };

    pub(super) fn new(given: Vec<Link>) -> Self {
        let mut links = Self::NONE;
        for &link @ Link { from, to, cost, is_stairs } in &given {
            links.by_origin.push(link);
            if is_stairs {
                links.by_origin.push(Link { from: to, to: from, ..link });
            }
            links.extent = (links.extent.0.max(from.0).max(to.0), links.extent.1.max(from.1).max(to.1));
            links.costs = (links.costs.0.min(cost), links.costs.1.max(cost));
            links.are_costs_whole &= cost.fract() == 0.0;
            links.has_stairs |= is_stairs;
        }
        sort::stable(&mut links.by_origin, |a, b| a.from.cmp(&b.from));
        links.by_destination = links.by_origin.clone();
        sort::stable(&mut links.by_destination, |a, b| a.to.cmp(&b.to));
        let invalid = given.iter().copied().find(|link| !(0.0..f64::INFINITY).contains(&link.cost));
        Self { given, invalid, ..links }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.given.is_empty()
    }

    pub fn out_of(&self, cell: Cell) -> &[Link] {
        out_of(&self.by_origin, cell)
    }

    pub fn entering(&self, cell: Cell) -> &[Link] {
        let rest = &self.by_destination[self.by_destination.partition_point(|link| link.to < cell)..];
        &rest[..rest.iter().take_while(|link| link.to == cell).count()]
    }

    /// Each way of each link turned round, by the cell that it then leaves.
    pub fn reversed(&self) -> Vec<Link> {
        self.by_destination.iter().map(|&link| Link { from: link.to, to: link.from, ..link }).collect()
    }

    /// Each way of each flight, by the cell that it leaves.
    pub fn stairs(&self) -> impl Iterator<Item = &Link> {
        self.by_origin.iter().filter(|link| link.is_stairs)
    }

    /// Whether one has an end in the window.
    pub fn touch(&self, window: Window) -> bool {
        self.given.iter().any(|link| window.cell(link.from).or(window.cell(link.to)).is_some())
    }

    /// Those with both ends in the window, in its own positions.
    pub fn inside(&self, window: Window) -> Self {
        let moved =
            |link: &Link| Some(Link { from: window.cell(link.from)?, to: window.cell(link.to)?, ..*link });
        Self::new(self.given.iter().filter_map(moved).collect())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.given[..]) + 2 * size_of_val(&self.by_origin[..])
    }
}

/// Of links in the order of the cells that they leave.
pub(crate) fn out_of(links: &[Link], cell: Cell) -> &[Link] {
    let rest = &links[links.partition_point(|link| link.from < cell)..];
    &rest[..rest.iter().take_while(|link| link.from == cell).count()]
}
