//! Storeys, links and waits as text, the pace of animations, and odd scenes in every output.

use gridway::{Building, Closure, FieldKind, Grid, Link, Map, Minimize, Query, Route};
use gridway_draw::{Scene, page, picture, terminal};

struct Solved {
    map: Map,
    query: Query,
    routes: Vec<Route>,
}

impl Solved {
    fn new(grid: &Grid, query: Query) -> Self {
        let mut map = Map::from_rows(["."]).unwrap();
        (map.grid, map.starts, map.goals) = (grid.clone(), query.starts().clone(), query.goals().clone());
        Self { map, routes: Vec::from_iter(grid.route(&query).unwrap()), query }
    }

    /// Along one row, with a closure on its third cell.
    fn corridor(cols: usize, until: f64) -> Self {
        let query = Query::between((0, 0), (0, cols - 1)).closed([Closure::new((0, 2), 0.0, until)]);
        Self::new(&Grid::new(1, cols).unwrap(), query)
    }

    fn scene(&self) -> Scene<'_> {
        Scene { routes: &self.routes, query: Some(&self.query), ..Scene::of(&self.map) }
    }
}

/// The lines without their colours.
fn plain(text: &str) -> Vec<String> {
    let bare: String =
        text.split('\x1b').map(|part| part.split_once('m').map_or(part, |(_, rest)| rest)).collect();
    bare.lines().map(String::from).collect()
}

#[test]
fn storeys_wrap_to_the_width_and_the_edge_is_the_ground_s() {
    let storey = Grid::new(2, 3).unwrap();
    let building = Building::new([&storey; 3]).unwrap();
    let cell = |position| building.cell(position).unwrap();
    let links = [Link::stairs(cell((2, 0, 1)), cell((1, 0, 1))), Link::new(cell((1, 1, 1)), cell((0, 1, 1)))];
    let solved = Solved::new(building.grid(), Query::new().start(cell((2, 0, 0))).goal_edge().link(links));
    let scene = Scene { building: Some(&building), ..solved.scene() };
    assert_eq!(
        plain(&terminal::draw(scene, 0.0, 80))[..3],
        ["storey 0   storey 1   storey 2", "...        .v.        SD.", ".v.        .D.        ..."]
    );
    assert_eq!(plain(&terminal::draw(scene, 0.0, 20))[2..6], [".v.        .D.", "", "storey 2", "SD."]);
    assert_eq!(terminal::size(building.grid().shape(), Some(&building), 20), (7, 19));
}

#[test]
fn links_and_one_way_cells_have_marks_and_entries() {
    let links = [Link::new((0, 1), (1, 3)), Link::stairs((0, 2), (0, 3)), Link::new((0, 5), (0, 6))];
    let ways = [[15; 7], [1, 13, 5, 15, 15, 6, 0]].concat();
    let query = Query::between((0, 0), (1, 4)).link(links).directions((2, 7), &ways);
    assert_eq!(
        plain(&terminal::draw(Solved::new(&Grid::new(2, 7).unwrap(), query).scene(), 0.0, 80)),
        [
            "SJ==.()",
            "→⇑↔>G↙×",
            "S start  G goal  > route  J route takes a link  = stairs  ( link from here  ) link to here  → one way  \
             ↔↙ two ways  ⇑ any way but back  × cannot be left"
        ]
    );
}

#[test]
fn the_traveller_waits_until_the_closure_has_gone() {
    let solved = Solved::corridor(5, 4.0);
    let frame = |time| plain(&terminal::frame(solved.scene(), time, time, 80));
    let rows: Vec<String> =
        solved.scene().moments(80).into_iter().map(|time| frame(time).remove(0)).collect();
    assert_eq!(rows, ["@.!.G", "SW!.G", "SW!.G", "S@!.G", "Sw@.G", "Sw>@G", "Sw>>@"]);
    assert_eq!(frame(2.0)[1], "S start  G goal  W waiting until 3  ! closed at time 2");
    assert_eq!(plain(&terminal::draw(solved.scene(), 6.0, 80))[1], "S start  G goal  > route  w wait");
}

#[test]
fn a_long_wait_takes_few_frames_and_leaves_the_walk_its_own() {
    let moments = Solved::corridor(10, 1e6).scene().moments(80);
    assert_eq!(moments.len(), 28);
    assert_eq!(moments[..4], [0.0, 1.0, 2.0, 3.0]);
    assert!((0..8).all(|step| moments.contains(&(1e6 + f64::from(step)))), "{moments:?}");
}

#[test]
fn a_short_wait_on_a_long_route_is_shown_step_by_step() {
    let moments = Solved::corridor(5000, 12.0).scene().moments(80);
    assert!(moments.len() <= 80 && (1..11).all(|time| moments.contains(&f64::from(time))), "{moments:?}");
}

#[test]
fn with_no_route_a_long_wait_does_not_hurry_the_reach() {
    let query = Query::between((0, 0), (0, 6)).closed([Closure::new((0, 2), 0.0, 1e6)]);
    let solved = Solved::new(&Map::from_rows([".....#."]).unwrap().grid, query);
    let reach =
        solved.map.grid.field(&solved.query.clone().minimize(Minimize::Steps), FieldKind::FromStart).unwrap();
    let moments = Scene { reach: Some(&reach), ..solved.scene() }.moments(80);
    assert!([1.0, 1e6, 1e6 + 1.0, 1e6 + 2.0].iter().all(|time| moments.contains(time)), "{moments:?}");
}

#[test]
fn tiny_storeys_idle_links_and_endless_closures_are_drawn() {
    let storey = Grid::new(1, 1).unwrap();
    let building = Building::new([&storey; 40]).unwrap();
    let cell = |storey| building.cell((storey, 0, 0)).unwrap();
    let times =
        [(f64::NEG_INFINITY, f64::INFINITY), (-5.0, -1.0), (1.0, 1.0), (f64::INFINITY, f64::INFINITY)];
    let query = Query::between(cell(0), cell(1))
        .link([Link::new(cell(0), cell(0)), Link::stairs(cell(0), cell(1))])
        .closed((2..).zip(times).map(|(storey, (from, until))| Closure::new(cell(storey), from, until)));
    let solved = Solved::new(building.grid(), query);
    let scene = Scene { building: Some(&building), ..solved.scene() };
    let first_row = plain(&terminal::frame(scene, 0.0, 1.0, 1000))[1].replace(' ', "");
    assert_eq!(first_row[..7], *"S@!_...");
    let mut files = [const { Vec::new() }; 3];
    picture::png(scene, &mut files[0]).unwrap();
    picture::gif(scene, &mut files[1]).unwrap();
    page::html(scene, page::Extras::default(), &mut files[2]).unwrap();
    assert_eq!(files.each_ref().map(|file| &file[1..4]), [b"PNG", b"IF8", b"!do"]);
}
