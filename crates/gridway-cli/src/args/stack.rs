//! A map whose storeys have been laid out as one grid, while the flags that give positions on it are read.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use gridway::{Cell, Cells, Link, Map, Query};
use gridway_io::{Format, Layout, List, MapFile, Places, Reader, Role, footprint};

use super::loading::Loading;
use super::positions::{Corners, Listed};
use crate::memory::Memory;
use crate::spot::{Point, Spot};
use crate::storeys::{Storeys, sheet_number};
use crate::{output, summary};

pub struct Stack {
    pub loading: Loading,
    pub storeys: Storeys,
    /// The part of the memory held that is places, and which no searcher counts.
    pub place_bytes: usize,
    /// What the query's layers of directions and of durations take, which it does not show.
    pub layer_bytes: usize,
}

/// Cells of the one grid, from the top left to the bottom right.
#[derive(Clone, Copy)]
pub struct Rectangle(Cell, Cell);

impl Rectangle {
    fn around(cells: &[Cell]) -> Self {
        let grow = |Self(first, last), &(row, col): &Cell| {
            Self((first.0.min(row), first.1.min(col)), (last.0.max(row), last.1.max(col)))
        };
        cells.iter().fold(Self(cells[0], cells[0]), grow)
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Self((top, left), (bottom, right)) = self;
        (top..=bottom).flat_map(move |row| (left..=right).map(move |col| (row, col)))
    }

    pub fn count(&self) -> usize {
        let Self((top, left), (bottom, right)) = self;
        (bottom + 1 - top) * (right + 1 - left)
    }

    /// How many [spans](footprint::SPAN) a set of its cells has.
    pub fn spans(&self) -> usize {
        let Self((top, left), (bottom, right)) = self;
        (bottom + 1 - top) * (right / 64 + 1 - left / 64)
    }
}

/// The sheet of both corners of a rectangle that `flag` gave, among `count`.
pub fn sheet_of_rectangle<T>(
    flag: &str,
    form: &str,
    [one, other]: &Corners<T>,
    count: usize,
) -> Result<usize> {
    ensure!(
        count > 1 || one.storey.is_none(),
        "{flag}: a rectangle is {form},{form}; a storey comes before a position only with --storey"
    );
    let storey = sheet_number(flag, form, one.storey, count)?;
    ensure!(
        one.storey == other.storey,
        "{flag}: the corners are on different storeys; give a rectangle for each"
    );
    Ok(storey)
}

impl Stack {
    /// For maps that will not change any more.
    pub fn new(mut loading: Loading) -> Result<Self> {
        if loading.files.len() > 1 {
            loading.hold("the building", bytes_to_stack(&loading))?;
        }
        Ok(Self { storeys: Storeys::new(&loading.files)?, loading, place_bytes: 0, layer_bytes: 0 })
    }

    /// The rows and columns of the one grid.
    pub fn shape(&self) -> (usize, usize) {
        self.storeys.building().map_or(self.storeys.ground().shape, |building| building.grid().shape())
    }

    /// The marks of one kind on all the storeys.
    pub fn marks(&self, of: fn(&Map) -> &Cells) -> Cells {
        if let [file] = &self.loading.files[..] {
            return of(&file.map).clone();
        }
        let storeys = self.loading.files.iter().zip(self.storeys.sheets());
        storeys.flat_map(|(file, sheet)| of(&file.map).iter().map(|cell| sheet.cell(cell))).collect()
    }

    /// The stairs between marks that lie one above the other. Notes the marks that lead nowhere.
    pub fn marked_stairs(&self) -> Result<Vec<Link>> {
        let marks: Vec<Cells> = self.loading.files.iter().map(|file| file.map.stairs.clone()).collect();
        let Some(building) = self.storeys.building() else {
            if !marks[0].is_empty() {
                output::note(
                    "the stairs that are marked lead nowhere without --storey, so they are plain floor",
                );
            }
            return Ok(Vec::new());
        };
        let (stairs, unmatched) = building.marked_stairs(&marks)?;
        if !unmatched.is_empty() {
            let spots =
                unmatched.iter().map(|&(storey, row, col)| Spot { storey: Some(storey), at: (row, col) });
            output::note(&format!(
                "the stairs marked at {} lead nowhere, as neither the storey above nor the one below has a mark in \
                 that row and column; --stairs joins any two cells",
                summary::some_of(spots, unmatched.len())
            ));
        }
        Ok(stairs)
    }

    /// The cell at a point that `flag` gave.
    pub fn cell_at(&self, flag: &str, Spot { storey, at: (x, y) }: Spot<Point>) -> Result<Cell> {
        let sheet = &self.storeys.sheets()[sheet_number(flag, "X,Y", storey, self.loading.files.len())?];
        let placement = sheet
            .placement
            .as_ref()
            .with_context(|| format!("{flag} needs a map with coordinates, and this one has none"))?;
        let at = placement.cell_at((x, y), sheet.shape).with_context(|| {
            format!(
                "{flag} {x},{y} is off {}, which has {}",
                name(storey),
                summary::extent(placement, sheet.shape)
            )
        })?;
        Ok(sheet.cell(at))
    }

    /// The part of a rectangle that is on the map, or on its storey. Its top left corner must be.
    pub fn rectangle(&self, flag: &str, corners: Corners) -> Result<Rectangle> {
        let storey = corners[0].storey;
        let sheet =
            &self.storeys.sheets()[sheet_of_rectangle(flag, "ROW,COL", &corners, self.loading.files.len())?];
        let Rectangle(first @ (top, left), (bottom, right)) =
            Rectangle::around(&corners.map(|corner| corner.at));
        let (rows, cols) = sheet.shape;
        ensure!(
            top < rows && left < cols,
            "{flag} {} is outside {}, which has {rows} rows and {cols} columns; positions are ({}row, col), from 0",
            Spot { storey, at: first },
            name(storey),
            if storey.is_some() { "storey, " } else { "" }
        );
        Ok(Rectangle(sheet.cell(first), sheet.cell((bottom.min(rows - 1), right.min(cols - 1)))))
    }

    /// The cells around a rectangle in the map's coordinates.
    pub fn rectangle_at(&self, flag: &str, corners: Corners<Point>) -> Result<Rectangle> {
        sheet_of_rectangle(flag, "X,Y", &corners, self.loading.files.len())?;
        let [Spot { storey, at: (x, y) }, Spot { at: (other_x, other_y), .. }] = corners;
        // On a map that is turned, the other two corners reach farther.
        let points = [(x, y), (other_x, other_y), (x, other_y), (other_x, y)];
        let cells = points.into_iter().map(|at| self.cell_at(flag, Spot { storey, at }));
        Ok(Rectangle::around(&cells.collect::<Result<Vec<_>>>()?))
    }

    /// The rows of a table of links or closures.
    pub fn table<'a, T>(
        &mut self,
        path: &'a Path,
        read: impl FnOnce(&Reader, &'a Path, &Layout) -> Result<List<T>, gridway_io::Error>,
    ) -> Result<Vec<T>> {
        let list = read(&self.loading.reader(), path, &self.storeys.layout())?;
        self.loading.record(path, Some(Format::Csv), &list.notes, &[]);
        self.loading.hold(&path.display().to_string(), size_of_val(&list.items[..]))?;
        Ok(list.items)
    }

    /// The places of a file that `flag` gave. They count as held from now on.
    pub fn places(&mut self, flag: &str, listed: &Listed, role: Role) -> Result<Places> {
        let (path, files) = (&listed.path, &self.loading.files);
        let places = match (self.storeys.building(), listed.storey) {
            (Some(building), None) => Places::of_building(
                path,
                (building, files),
                role,
                self.loading.decimal,
                self.loading.held().left(),
            )?,
            (_, storey) => self.places_on(sheet_number(flag, "FILE", storey, files.len())?, listed, role)?,
        };
        self.loading.record(path, places.format, &places.notes, &places.companions);
        // The query lists them anew, and gathers their cells into one set.
        self.hold_for_places(&path.display().to_string(), 2 * places.bytes())?;
        Ok(places)
    }

    fn places_on(&self, storey: usize, listed: &Listed, role: Role) -> Result<Places> {
        let (file, reader) = (&self.loading.files[storey], self.loading.reader());
        if self.storeys.building().is_none() {
            return Ok(reader.read_places(&listed.path, file, role)?);
        }
        let mut places = match role {
            Role::End(query) => {
                reader.read_places(&listed.path, file, Role::End(&self.traveller_on(storey, query)))
            }
            role => reader.read_places(&listed.path, file, role),
        }?;
        let sheet = &self.storeys.sheets()[storey];
        for site in &mut places.sites {
            site.cells = site.cells.iter().map(|cell| sheet.cell(cell)).collect();
        }
        Ok(places)
    }

    /// What settles where a query's traveller can stand, in one storey's own cells.
    fn traveller_on(&self, storey: usize, query: &Query) -> Query {
        let spots = query.avoided().iter().map(|cell| self.storeys.spot(cell));
        let avoided: Cells = spots.filter(|spot| spot.storey == Some(storey)).map(|spot| spot.at).collect();
        Query::new().body(query.rules().body).snap(query.rules().snap).avoid(avoided)
    }

    pub fn hold_for_places(&mut self, purpose: &str, bytes: usize) -> Result<()> {
        self.loading.hold(purpose, bytes)?;
        self.place_bytes += bytes;
        Ok(())
    }

    /// The one map, the storeys, and a memory that counts nothing of the map.
    pub fn finish(mut self) -> (Map, Storeys, Memory) {
        let mut memory = self.loading.memory.holding_nothing();
        let Some(building) = self.storeys.building() else {
            return (self.loading.files.remove(0).map, self.storeys, memory);
        };
        let grid = building.grid();
        memory.costs = footprint::costs_of(grid);
        memory.heights = if grid.has_elevation() { footprint::numbers(grid.shape()) } else { 0 };
        // The building keeps its own planes, and shares the rest with the map.
        let memory = memory.holding(footprint::kinds(grid.shape()));
        let mut map = Map::from(grid.clone());
        map.stairs = self.marks(|map| &map.stairs);
        (map, self.storeys, memory)
    }
}

fn name(storey: Option<usize>) -> String {
    storey.map_or("the map".into(), |storey| format!("storey {storey}"))
}

/// At most what laying the storeys out takes: the planes twice, and each layer with a copy while it is made.
fn bytes_to_stack(Loading { files, .. }: &Loading) -> usize {
    let shapes = || files.iter().map(|file| file.map.grid.shape());
    let shape = (shapes().map(|(rows, _)| rows + 1).sum(), shapes().map(|(_, cols)| cols).max().unwrap_or(0));
    let corner_cost = |file: &MapFile| file.map.grid.cost((0, 0));
    let has_costs = |file: &MapFile| {
        footprint::costs_of(&file.map.grid) > 0 || corner_cost(file) != corner_cost(&files[0])
    };
    let layers = usize::from(files.iter().any(has_costs)) + usize::from(files[0].map.grid.has_elevation());
    let copies = if layers > 0 { layers + 1 } else { 0 };
    footprint::kinds(shape).saturating_mul(2).saturating_add(footprint::numbers(shape).saturating_mul(copies))
}
