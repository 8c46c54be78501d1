//! A query as plain data, and its translation for the engine.

use gridway::{
    Building, Clock, Corners, Grid, Heading, Legend, MapBuilder, Minimize, Moves, Pricing, Query, Symbol,
};

use crate::exact::Exact;
use crate::ground::Ground;
use crate::passages::Passages;
use crate::schedule::Schedule;
use crate::storeys::Storey;

pub type Cell = (usize, usize);

#[derive(Clone, Debug)]
pub struct Case {
    /// `.`, `#`, `X`, or `o` for floor that is off limits.
    pub kinds: Vec<Vec<u8>>,
    pub costs: Vec<Vec<f64>>,
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    pub edge: bool,
    pub budget: Option<usize>,
    pub breach_cost: f64,
    /// 0 is cost, 1 steps and 2 breaches.
    pub objective: usize,
    pub eight: bool,
    pub diagonal: f64,
    pub floors_beside: usize,
    pub average: bool,
    pub cell_size: f64,
    pub fires: Vec<(Cell, f64)>,
    pub pace: f64,
    pub layer: Option<Vec<Vec<f64>>>,
    pub margin: f64,
    pub shelter: bool,
    /// The cells that shelter is for, if not the goals.
    pub sheltered: Option<Vec<Cell>>,
    pub cost_clock: bool,
    pub traveller: Traveller,
    pub ground: Ground,
    pub passages: Passages,
    pub schedule: Schedule,
    /// None on a plain map.
    pub storeys: Vec<Storey>,
}

/// Clockwise from the north.
pub const COMPASS: [&str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];

#[derive(Clone, Debug, Default)]
pub struct Traveller {
    /// The ends that have a cost.
    pub start_costs: Vec<(Cell, f64)>,
    pub goal_costs: Vec<(Cell, f64)>,
    pub turn_cost: f64,
    /// A place in [`COMPASS`].
    pub facing: Option<usize>,
    pub nearest: bool,
    pub waypoints: bool,
    /// One less than the body.
    pub overhang: usize,
    pub limits: Option<Limits>,
    /// By cell, what `inflate` adds, once the limits have been applied.
    pub surcharges: Vec<Vec<Exact>>,
}

#[derive(Clone, Debug)]
pub struct Limits {
    pub avoid: Vec<Cell>,
    pub clearance: f64,
    pub is_clearance_the_grids: bool,
    pub inflate: (f64, f64),
    pub snap: f64,
    pub resolution: (f64, f64),
}

impl Default for Limits {
    fn default() -> Self {
        let (inflate, resolution) = ((0.0, 0.0), (1.0, 1.0));
        Self {
            avoid: Vec::new(),
            clearance: 0.0,
            is_clearance_the_grids: false,
            inflate,
            snap: 0.0,
            resolution,
        }
    }
}

pub fn cost_of(end: Cell, costs: &[(Cell, f64)]) -> f64 {
    costs.iter().filter(|(cell, _)| *cell == end).map(|(_, cost)| *cost).reduce(f64::min).unwrap_or(0.0)
}

impl Case {
    pub fn new(kinds: Vec<Vec<u8>>) -> Self {
        Self {
            costs: vec![vec![1.0; kinds[0].len()]; kinds.len()],
            kinds,
            starts: Vec::new(),
            goals: Vec::new(),
            edge: false,
            budget: None,
            breach_cost: 0.0,
            objective: 0,
            eight: false,
            diagonal: 2f64.sqrt(),
            floors_beside: 2,
            average: false,
            cell_size: 1.0,
            fires: Vec::new(),
            pace: 1.0,
            layer: None,
            margin: 0.0,
            shelter: false,
            sheltered: None,
            cost_clock: false,
            traveller: Traveller::default(),
            ground: Ground::default(),
            passages: Passages::default(),
            schedule: Schedule::default(),
            storeys: Vec::new(),
        }
    }

    pub fn rows(&self) -> usize {
        self.kinds.len()
    }

    pub fn cols(&self) -> usize {
        self.kinds[0].len()
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols();
        (0..self.rows() * cols).map(move |index| (index / cols, index % cols))
    }

    pub fn is_floor(&self, (row, col): Cell) -> bool {
        self.kinds[row][col] == b'.'
    }

    pub fn burns(&self, (row, col): Cell) -> bool {
        b".o".contains(&self.kinds[row][col])
    }

    pub fn allowance(&self) -> usize {
        self.budget.unwrap_or(if self.objective == 2 { usize::MAX } else { 0 })
    }

    pub fn without_waiting(self) -> Self {
        Self { schedule: Schedule::default(), ..self }
    }

    /// Nor closures.
    pub fn without_hazard(self) -> Self {
        Self { fires: Vec::new(), layer: None, ..self.without_waiting() }
    }

    pub fn grid(&self) -> Grid {
        if self.storeys.is_empty() {
            self.grid_of(self.ground_storey())
        } else {
            self.building().grid().clone()
        }
    }

    pub fn building(&self) -> Building {
        Building::new(&self.storeys.iter().map(|&storey| self.grid_of(storey)).collect::<Vec<_>>()).unwrap()
    }

    fn grid_of(&self, storey: Storey) -> Grid {
        let mut builder = MapBuilder::new(Legend::text().with(b"o", Symbol::Floor));
        self.kinds[storey.row_range()].iter().for_each(|row| builder.push_row(&row[..storey.cols]).unwrap());
        let mut grid = builder.finish().unwrap().grid;
        grid.set_costs(grid.shape(), &storey.sheet(&self.costs)).unwrap();
        self.ground.give_to(&mut grid, self, storey);
        let off_limits =
            self.cells().filter(|&(row, col)| self.kinds[row][col] == b'o' && storey.contains((row, col)));
        let off_limits: Vec<Cell> = off_limits.map(|(row, col)| (row - storey.top, col)).collect();
        if let Some(limits) = &self.traveller.limits {
            grid.set_resolution(limits.resolution).unwrap();
            if limits.is_clearance_the_grids {
                grid.set_clearance(limits.clearance).unwrap();
            }
        }
        if !off_limits.is_empty() {
            grid.keep_out(off_limits).unwrap();
        }
        grid
    }

    pub fn query(&self) -> Query {
        let traveller = &self.traveller;
        let mut query = Query::new()
            .start_costs(self.starts.iter().map(|&start| (start, cost_of(start, &traveller.start_costs))))
            .goal_costs(self.goals.iter().map(|&goal| (goal, cost_of(goal, &traveller.goal_costs))))
            .turn_cost(traveller.turn_cost)
            .nearest(traveller.nearest)
            .waypoints(traveller.waypoints)
            .body(traveller.overhang + 1)
            .breach_cost(self.breach_cost)
            .minimize([Minimize::Cost, Minimize::Steps, Minimize::Breaches][self.objective])
            .moves(if self.eight { Moves::Eight } else { Moves::Four })
            .diagonal(self.diagonal)
            .corners([Corners::Always, Corners::One, Corners::Never][self.floors_beside])
            .pricing(if self.average { Pricing::Average } else { Pricing::Enter })
            .cell_size(self.cell_size)
            .fire_pace(self.pace)
            .margin(self.margin)
            .shelter(self.shelter)
            .clock(if self.cost_clock { Clock::Cost } else { Clock::Steps });
        if let Some(facing) = traveller.facing {
            use Heading::*;
            query =
                query.facing([North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest][facing]);
        }
        if let Some(limits) = &traveller.limits {
            query =
                query.avoid(&limits.avoid[..]).inflate(limits.inflate.0, limits.inflate.1).snap(limits.snap);
            query = query.clearance(if limits.is_clearance_the_grids { 0.0 } else { limits.clearance });
        }
        if self.edge {
            query = query.goal_edge();
        }
        if let Some(budget) = self.budget {
            query = query.breaches(budget);
        }
        if let Some(layer) = &self.layer {
            query = query.arrival((self.rows(), self.cols()), layer.concat());
        }
        query = self.schedule.add_to(self.passages.add_to(query, self), self);
        self.fires
            .iter()
            .fold(self.ground.add_to(query, self), |query, &(cell, ignition)| query.fire_at(cell, ignition))
    }
}

impl std::fmt::Display for Case {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.kinds.iter().try_for_each(|row| writeln!(f, "{}", String::from_utf8_lossy(row)))?;
        let mut shown = Self { kinds: Vec::new(), ..self.clone() };
        if self.rows() * self.cols() > 100 {
            (shown.costs, shown.layer, shown.ground.heights, shown.ground.fire_paces) = Default::default();
            (shown.passages.directions, shown.schedule.durations) = (None, None);
        }
        write!(f, "{shown:?}")
    }
}
