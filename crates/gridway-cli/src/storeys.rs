//! Between the user's positions and the cells of the one grid that is searched. Nothing else converts them.

use anyhow::{Context, Result, ensure};
use gridway::{Building, Cell, Route};
use gridway_io::{Layout, MapFile, Placement};

use crate::spot::Spot;

/// A storey, or the whole of a map that has none.
pub struct Sheet {
    pub shape: (usize, usize),
    /// Either every sheet has one, or none.
    pub placement: Option<Placement>,
    /// The one grid's cell for its top left corner.
    origin: Cell,
}

impl Sheet {
    /// The one grid's cell for one of its own.
    pub fn cell(&self, (row, col): Cell) -> Cell {
        (self.origin.0 + row, self.origin.1 + col)
    }

    /// All its cells in the one grid.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.shape.0).flat_map(move |row| (0..self.shape.1).map(move |col| self.cell((row, col))))
    }
}

pub struct Storeys {
    building: Option<Building>,
    sheets: Vec<Sheet>,
}

/// Which of `count` sheets something is on. `flag` gave it in the `form` of a map without storeys, or after a storey.
pub fn sheet_number(flag: &str, form: &str, storey: Option<usize>, count: usize) -> Result<usize> {
    let Some(storey) = storey else {
        ensure!(
            count == 1,
            "{flag}: with --storey the storey comes first, as in S,{form}; the map is storey 0"
        );
        return Ok(0);
    };
    ensure!(count > 1, "{flag}: expected {form}; a storey comes before that only with --storey");
    ensure!(storey < count, "{flag}: there is no storey {storey}; the storeys are 0 to {}", count - 1);
    Ok(storey)
}

impl Storeys {
    /// From the ground up. One file alone is an ordinary map.
    pub fn new(files: &[MapFile]) -> Result<Self> {
        check_coordinates(files)?;
        let grids = files.iter().map(|file| &file.map.grid);
        let building = (files.len() > 1).then(|| Building::new(grids)).transpose()?;
        let mut sheets = Vec::new();
        for (storey, file) in files.iter().enumerate() {
            let origin = building.as_ref().map_or(Ok((0, 0)), |building| building.cell((storey, 0, 0)))?;
            sheets.push(Sheet { shape: file.map.grid.shape(), placement: file.placement.clone(), origin });
        }
        Ok(Self { building, sheets })
    }

    /// If the map has storeys.
    pub fn building(&self) -> Option<&Building> {
        self.building.as_ref()
    }

    pub fn sheets(&self) -> &[Sheet] {
        &self.sheets
    }

    pub fn layout(&self) -> Layout<'_> {
        match &self.building {
            Some(building) => {
                Layout::building(building, self.sheets.iter().map(|sheet| sheet.placement.as_ref()))
            }
            None => Layout::map(self.ground().shape, self.ground().placement.as_ref()),
        }
    }

    /// The map itself, or storey 0.
    pub fn ground(&self) -> &Sheet {
        &self.sheets[0]
    }

    /// The cell for a position that `flag` gave. Without storeys the engine checks that it is on the map.
    pub fn cell(&self, flag: &str, Spot { storey, at: (row, col) }: Spot) -> Result<Cell> {
        let storey = sheet_number(flag, "ROW,COL", storey, self.sheets.len())?;
        match &self.building {
            Some(building) => building.cell((storey, row, col)).with_context(|| flag.to_owned()),
            None => Ok((row, col)),
        }
    }

    /// One layer from a sheet for each storey. What lies on no storey gets `between`.
    pub fn layer<T: Copy>(&self, mut sheets: Vec<Vec<T>>, between: T) -> Result<Vec<T>> {
        match &self.building {
            Some(building) => Ok(building.layer(&sheets, between)?),
            None => Ok(sheets.remove(0)),
        }
    }

    /// The position of a cell that was given or found, and so lies on a storey if there are any.
    pub fn spot(&self, cell: Cell) -> Spot {
        match self.building.as_ref().and_then(|building| building.position(cell)) {
            Some((storey, row, col)) => Spot { storey: Some(storey), at: (row, col) },
            None => Spot { storey: None, at: cell },
        }
    }

    fn placement_at(&self, cell: Cell) -> Option<&Placement> {
        self.sheets[self.spot(cell).storey.unwrap_or(0)].placement.as_ref()
    }

    /// The length of a route's line in the map's units, if it has coordinates. A link has none.
    pub fn length_of(&self, route: &Route) -> Option<f64> {
        let lengths = legs(route, route.path()).map(|leg| Some(self.placement_at(leg[0])?.length_of(leg)));
        lengths.sum::<Option<f64>>().map(gridway_io::tidy)
    }

    /// The x, y and heading for each cell of a `line` along a route, if the map has coordinates. A link has no heading,
    /// so the cell that it leaves is like the last.
    pub fn poses<'a>(&'a self, route: &'a Route, line: &'a [Cell]) -> impl Iterator<Item = [f64; 3]> + 'a {
        let placed = legs(route, line).filter_map(|leg| Some((self.placement_at(leg[0])?, leg)));
        placed.flat_map(move |(placement, leg)| {
            // A heading depends only on the differences between cells, which are the same in the one grid.
            placement.poses(leg).zip(leg).map(move |([_, _, heading], &cell)| {
                let (x, y) = placement.center(self.spot(cell).at);
                [x, y, heading]
            })
        })
    }
}

/// The parts of a route's path or of its waypoints between its links.
fn legs<'a>(route: &'a Route, line: &'a [Cell]) -> impl Iterator<Item = &'a [Cell]> {
    let mut links = route.links().iter().map(|&index| &route.path()[index..index + 2]).peekable();
    line.chunk_by(move |&from, &to| links.next_if(|&ends| ends == [from, to]).is_none())
}

fn check_coordinates(files: &[MapFile]) -> Result<()> {
    let code = |file: &MapFile| file.placement.as_ref().and_then(Placement::epsg);
    for (storey, file) in files.iter().enumerate() {
        ensure!(
            file.placement.is_some() == files[0].placement.is_some(),
            "only one of storey 0 and storey {storey} has coordinates; give them to every storey, or to none"
        );
        if let Some((own, ground)) = code(file).zip(code(&files[0])) {
            ensure!(
                own == ground,
                "storey {storey} is in EPSG:{own}, but storey 0 in EPSG:{ground}; gdalwarp brings one into the other"
            );
        }
    }
    Ok(())
}
