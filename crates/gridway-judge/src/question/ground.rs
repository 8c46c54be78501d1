//! The engine's grid for a case, with what the map marks on it.

use gridway::{Building, Cell, Cells, EVERY_WAY, Grid, Kind, Link, Map, MapBuilder, Zone};

use super::places::Place;
use super::rules::{Question, Rule, Setting, Sheet, Site, checked_cost};
use crate::error::{Error, Result};
use crate::formula::{Facts, Formula, Scope};
use crate::layout::{Filled, Position, Shape, position_of};

/// An input that only gives a size must not take all memory by that.
const MOST_UNSEEN_CELLS: usize = 1 << 26;

enum Storeys {
    One(Grid),
    Many(Building),
}

#[derive(Default)]
pub(super) struct Marks {
    pub starts: Cells,
    pub goals: Cells,
    pub fires: Cells,
    pub stairs: Vec<Link>,
    pub directions: Option<Vec<u8>>,
}

pub(crate) struct Ground {
    storeys: Storeys,
    shape: Shape,
    pub(super) marks: Marks,
}

impl Ground {
    pub(super) fn new(question: &Question, facts: Filled, builders: Vec<MapBuilder>) -> Result<Self> {
        let (mut maps, shape) = (maps(question, facts, builders)?, facts.shape());
        let mut ground = if facts.layout.has_storeys {
            Self::of_storeys(&maps, shape)?
        } else {
            let Map { grid, starts, goals, fires, directions, .. } = maps.swap_remove(0);
            let marks = Marks { starts, goals, fires, directions, stairs: Vec::new() };
            Self { storeys: Storeys::One(grid), shape, marks }
        };
        if facts.layout.symbols.marks_both_ends {
            let Marks { starts, goals, .. } = &mut ground.marks;
            (*starts, *goals) = (starts.iter().take(1).collect(), starts.iter().skip(1).collect());
        }
        for setting in &question.settings {
            ground.apply(setting, &facts)?;
        }
        Ok(ground)
    }

    fn of_storeys(maps: &[Map], shape: Shape) -> Result<Self> {
        let building = Building::new(maps.iter().map(|map| &map.grid))?;
        let gather = |marked: fn(&Map) -> &Cells| {
            let mut cells = Vec::new();
            for (storey, map) in maps.iter().enumerate() {
                for (row, col) in marked(map).iter() {
                    cells.push(building.cell((storey, row, col))?);
                }
            }
            Result::Ok(Cells::from(cells))
        };
        let mut marks = Marks {
            starts: gather(|map| &map.starts)?,
            goals: gather(|map| &map.goals)?,
            fires: gather(|map| &map.fires)?,
            stairs: building.marked_stairs(&maps.iter().map(|map| map.stairs.clone()).collect::<Vec<_>>())?.0,
            directions: None,
        };
        if maps.iter().any(|map| map.directions.is_some()) {
            let sheet =
                |map: &Map| map.directions.clone().unwrap_or_else(|| vec![EVERY_WAY; shape[1] * shape[2]]);
            marks.directions = Some(building.layer(&maps.iter().map(sheet).collect::<Vec<_>>(), EVERY_WAY)?);
        }
        Ok(Self { storeys: Storeys::Many(building), shape, marks })
    }

    /// Does nothing for a rule of the query.
    fn apply(&mut self, Setting { rule, spot }: &Setting, facts: &dyn Facts) -> Result<()> {
        let shape = self.grid().shape();
        let applied = match rule {
            Rule::Sheet(Sheet::Cost, formula) => {
                let costs = self.layer(formula, facts, f64::NAN)?;
                self.grid_mut().set_costs(shape, &costs)
            }
            Rule::Sheet(Sheet::Elevation, formula) => {
                let heights = self.layer(formula, facts, f64::NAN)?;
                self.grid_mut().set_elevation(shape, &heights)
            }
            Rule::Site(Site::Zone, places) => {
                let mut zones = Vec::new();
                for Place { positions: [first, last], numbers } in places.list(facts)? {
                    for storey in first[0].min(last[0])..=first[0].max(last[0]) {
                        let corner = |[_, row, col]: Position| self.cell([storey, row, col]);
                        zones.push(Zone::new(corner(first), corner(last), numbers[0]));
                    }
                }
                self.grid_mut().add_zones(&zones)
            }
            Rule::Site(site @ (Site::Wall | Site::Floor | Site::KeepOut), places) => {
                let cells: Cells = places.list(facts)?.iter().flat_map(|place| self.cells(place)).collect();
                match site {
                    Site::Wall => self.grid_mut().paint_kind(cells, Kind::Wall),
                    Site::Floor => self.grid_mut().paint_kind(cells, Kind::Floor),
                    _ => self.grid_mut().keep_out(cells),
                }
            }
            _ => Ok(()),
        };
        applied.map_err(|error| spot.error(error))
    }

    pub fn grid(&self) -> &Grid {
        match &self.storeys {
            Storeys::One(grid) => grid,
            Storeys::Many(building) => building.grid(),
        }
    }

    fn grid_mut(&mut self) -> &mut Grid {
        match &mut self.storeys {
            Storeys::One(grid) => grid,
            Storeys::Many(building) => building.grid_mut(),
        }
    }

    pub fn building(&self) -> Option<&Building> {
        match &self.storeys {
            Storeys::One(_) => None,
            Storeys::Many(building) => Some(building),
        }
    }

    pub(super) fn cell(&self, [storey, row, col]: Position) -> Cell {
        match self.building() {
            None => (row, col),
            Some(building) => {
                building.cell((storey, row, col)).expect("positions are checked against the shape")
            }
        }
    }

    /// A cell of the grid, for people.
    pub fn name(&self, cell: Cell) -> String {
        match self.building().and_then(|building| building.position(cell)) {
            Some((storey, row, col)) => format!("storey {storey}, row {row}, column {col}"),
            None => format!("row {}, column {}", cell.0, cell.1),
        }
    }

    /// The cell with this place in reading order.
    pub(super) fn cell_at(&self, index: usize) -> Cell {
        self.cell(position_of(index, self.shape))
    }

    /// Those of the box between a place's two positions.
    pub(super) fn cells(&self, Place { positions: [first, last], .. }: &Place) -> Vec<Cell> {
        let lines = |axis: usize| first[axis].min(last[axis])..=first[axis].max(last[axis]);
        let mut cells = Vec::new();
        for storey in lines(0) {
            for row in lines(1) {
                cells.extend(lines(2).map(|col| self.cell([storey, row, col])));
            }
        }
        cells
    }

    /// A formula's value for each cell of the grid. Those that lie on no storey get `between`.
    pub(super) fn layer(&self, formula: &Formula, facts: &dyn Facts, between: f64) -> Result<Vec<f64>> {
        let values = formula.numbers(facts, Scope::Cells)?;
        match self.building() {
            None => Ok(values),
            Some(building) => {
                Ok(building
                    .layer(&values.chunks(self.shape[1] * self.shape[2]).collect::<Vec<_>>(), between)?)
            }
        }
    }

    /// Stairs from each cell to the one above it.
    pub(super) fn stairs_everywhere(&self) -> Vec<Link> {
        let ([storeys, rows, cols], mut stairs) = (self.shape, Vec::new());
        for index in 0..(storeys - 1) * rows * cols {
            let ends = [index, index + rows * cols].map(|index| self.cell_at(index));
            if ends
                .iter()
                .all(|&end| self.grid().kind(end) != Some(Kind::Blocked) || self.grid().is_off_limits(end))
            {
                stairs.push(Link::stairs(ends[0], ends[1]));
            }
        }
        stairs
    }
}

/// One for each storey.
fn maps(question: &Question, facts: Filled, builders: Vec<MapBuilder>) -> Result<Vec<Map>> {
    let [storeys, rows, cols] = facts.shape();
    let base_cost = match &question.base_cost {
        Some(formula) => checked_cost("the base cost", formula.number(&facts)?, &formula.spot)?,
        None => 1.0,
    };
    if facts.layout.has_map() {
        return builders.into_iter().map(|builder| Ok(builder.base_cost(base_cost).finish()?)).collect();
    }
    if storeys.saturating_mul(rows).saturating_mul(cols) > MOST_UNSEEN_CELLS {
        return Err(Error::new(format!(
            "a map that the input does not spell out has at most {MOST_UNSEEN_CELLS} cells"
        )));
    }
    let mut grid = Grid::new(rows, cols)?;
    grid.fill_cost(base_cost)?;
    Ok(vec![Map::from(grid); storeys])
}
