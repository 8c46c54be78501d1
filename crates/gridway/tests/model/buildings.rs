//! Buildings: against the naive solver, against their storeys side by side, and when they are wrong.

use gridway::{Building, Closure, Error, FieldKind, Grid, Kind, Link, Query, Searcher};

use crate::case::{Case, Cell};
use crate::check::{is_close, routes, walk};
use crate::fields::compare;
use crate::generate::Maker;
use crate::seeds::{assert_covered, seeds};
use crate::{limits, naive};

#[test]
fn every_rule_in_a_building() {
    routes(600, &["exits", "legs", "safe-intervals"], |seed| Maker::building(seed, 30).everything());
}

#[test]
fn limits_and_the_nearest_cell_keep_to_their_own_storey() {
    routes(500, &["exits"], |seed| {
        let mut maker = Maker::building(seed, 90);
        // Few enough walls for a large traveller.
        for (row, col) in maker.case.cells() {
            if maker.case.is_indoors((row, col)) && maker.random.u8(..4) > 0 {
                maker.case.kinds[row][col] = b'.';
            }
        }
        maker.ends().maybe(Maker::diagonals).limits().answers()
    });
}

/// The storeys from left to right with a blocked column between, and where each cell has gone.
fn side_by_side(case: &Case) -> (Case, impl Fn(Cell) -> Cell) {
    let (rows, width) = (case.storeys.iter().map(|storey| storey.rows).max().unwrap(), case.cols() + 1);
    let moved = move |(row, col): Cell| {
        let number = case.storeys.iter().position(|storey| storey.contains((row, col))).unwrap();
        (row - case.storeys[number].top, number * width + col)
    };
    let blank = Case::new(vec![vec![b'X'; width * case.storeys.len()]; rows]);
    let mut flat = Case { kinds: blank.kinds, costs: blank.costs, storeys: Vec::new(), ..case.clone() };
    for cell in case.cells().filter(|&cell| case.is_indoors(cell)) {
        let (row, col) = moved(cell);
        (flat.kinds[row][col], flat.costs[row][col]) =
            (case.kinds[cell.0][cell.1], case.costs[cell.0][cell.1]);
    }
    let links = flat.passages.links.iter_mut().flat_map(|link| [&mut link.from, &mut link.to]);
    let fires = flat.fires.iter_mut().map(|fire| &mut fire.0);
    let closed = flat.schedule.closures.iter_mut().map(|closure| &mut closure.0);
    for cell in links.chain(fires).chain(closed).chain(&mut flat.starts).chain(&mut flat.goals) {
        *cell = moved(*cell);
    }
    (flat, moved)
}

#[test]
fn a_building_is_as_its_storeys_side_by_side() {
    let (mut searcher, mut climbed) = (Searcher::new(), 0);
    for seed in seeds(150) {
        let maker =
            Maker::building(seed, if seed % 5 == 0 { 8000 } else { 600 }).budget(&[0, 0, 2]).objective();
        let maker = maker.maybe(|maker| maker.costs(&[1.0, 2.0])).maybe(Maker::diagonals).maybe(Maker::fires);
        let case = &maker.maybe(Maker::links).maybe(|maker| maker.closures_within(5)).case;
        let (building, (flat, moved)) = (case.building(), side_by_side(case));
        let route = searcher.route(building.grid(), &case.query()).unwrap();
        let beside = searcher.route(&flat.grid(), &flat.query()).unwrap();
        climbed += usize::from(route.as_ref().is_some_and(|route| !route.links().is_empty()));
        let totals = route.map(|route| walk(case, &route));
        assert_eq!(totals, beside.map(|route| walk(&flat, &route)), "seed {seed}\n{case}");

        let kind = if case.fires.is_empty() { FieldKind::FromStart } else { FieldKind::Arrival };
        let field = searcher.field(building.grid(), &case.query(), kind).unwrap();
        let beside = searcher.field(&flat.grid(), &flat.query(), kind).unwrap();
        for (number, storey) in case.storeys.iter().enumerate() {
            let sheet = building.sheet(&field, number).unwrap();
            assert_eq!(sheet.shape(), (storey.rows, storey.cols));
            for cell in case.cells().filter(|&cell| storey.contains(cell)) {
                let position @ (_, row, col) = (number, cell.0 - storey.top, cell.1);
                assert_eq!((building.cell(position), building.position(cell)), (Ok(cell), Some(position)));
                let (ours, theirs) = (sheet.get((row, col)).unwrap(), beside.get(moved(cell)).unwrap());
                assert!(is_close(ours, theirs), "seed {seed}: {ours} at {position:?}, not {theirs}\n{case}");
            }
        }
    }
    assert_covered!(climbed > 15, "{climbed}");
}

#[test]
fn a_clearance_is_measured_on_each_storey_alone() {
    for seed in seeds(100) {
        let case = Maker::building(seed, 300).limits().case;
        let (building, limits) = (case.building(), case.traveller.limits.as_ref().unwrap());
        let field = building.grid().field(&case.query(), FieldKind::Clearance).unwrap();
        let obstacles = limits::avoiding(&limits::snapped(&case, limits), limits);
        for cell in case.cells().filter(|&cell| case.is_indoors(cell)) {
            let found = field.get(cell).unwrap();
            let distance = limits::distance(&obstacles, cell, limits.resolution, found);
            assert!(is_close(found, distance), "seed {seed}: {found} at {cell:?}, not {distance}\n{case}");
        }
    }
}

#[test]
fn a_goal_with_no_room_for_the_body_covers_nothing_on_the_next_storey() {
    let building = Building::new(&[Grid::new(3, 3).unwrap(), Grid::new(3, 7).unwrap()]).unwrap();
    let [start, goal, cramped, gate] =
        [(1, 0, 4), (0, 0, 0), (0, 2, 2), (1, 0, 3)].map(|at| building.cell(at).unwrap());
    let stairs = Link::stairs(building.cell((1, 0, 0)).unwrap(), goal);
    let query = Query::new().start(start).goal([goal, cramped]).link([stairs]).body(3);
    assert_eq!(building.grid().total(&query), Ok(Some(5.0)));
    assert_eq!(building.grid().total(&query.avoid(gate)), Ok(None));
}

#[test]
fn a_range_in_a_large_building_comes_in_sheets() {
    let building = Building::new(&[Grid::new(300, 300).unwrap(), Grid::new(200, 250).unwrap()]).unwrap();
    let query = Query::new().start(building.cell((1, 1, 100)).unwrap()).within(3.0);
    let field = building.grid().field(&query, FieldKind::FromStart).unwrap();
    let mut upstairs = Case::new(vec![vec![b'.'; 250]; 200]);
    upstairs.starts = vec![(1, 100)];
    let in_range = |total: f64| if total <= 3.0 { total } else { f64::INFINITY };
    let expected: Vec<f64> = naive::from_start(&upstairs).into_iter().map(in_range).collect();
    compare(&building.sheet(&field, 1).unwrap(), &expected, 0, &upstairs);
    assert_eq!(building.sheet(&field, 0).unwrap().finite().count(), 0);
}

#[test]
fn errors_name_the_storey() {
    let mut building = Building::new(&[Grid::new(2, 5).unwrap(), Grid::new(3, 3).unwrap()]).unwrap();
    let [wall, floor] = [(1, 2, 1), (1, 0, 2)].map(|position| building.cell(position).unwrap());
    building.grid_mut().set_kind(wall, Kind::Wall).unwrap();
    let (shape, query) = (building.grid().shape(), || Query::between((0, 0), floor));
    let ways = building.layer(&[vec![15; 10], vec![15, 15, 99, 15, 15, 15, 15, 15, 15]], 15).unwrap();
    let times =
        building.layer(&[vec![1.0; 10], [&[1.0, 1.0, -1.0][..], &[1.0; 6]].concat()], f64::NAN).unwrap();
    for (query, words) in [
        (Query::between(wall, floor), "(1, 2, 1)"),
        (query().fire(wall), "(1, 2, 1)"),
        (query().fire(floor).shelter(true), "(1, 0, 2)"),
        (query().goal_costs([(floor, -1.0)]), "(1, 0, 2)"),
        (query().link([Link::new((0, 0), floor).with_cost(-1.0)]), "from (0, 0, 0) to (1, 0, 2)"),
        (query().closed([Closure::new(floor, 2.0, 1.0)]), "(1, 0, 2)"),
        (query().directions(shape, &ways), "(1, 0, 2)"),
        (query().fire_pace_layer(shape, times.clone()), "(1, 0, 2)"),
        (query().hazard_duration_layer(shape, times.clone()), "(1, 0, 2)"),
    ] {
        let error = building.grid().route(&query).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    let words = |error: Error| error.to_string();
    assert!(words(building.grid_mut().set_costs(shape, &times).unwrap_err()).contains("(1, 0, 2)"));
    assert!(words(building.cell((1, 0, 3)).unwrap_err()).contains("(1, 0, 3) is outside storey 1"));
    assert!(words(building.cell((usize::MAX, 0, 0)).unwrap_err()).contains("the storeys are 0 to 1"));
    assert!(words(building.layer(&[[0; 10]], 0).unwrap_err()).contains("each of 2 storeys"));
    assert!(words(building.layer(&[[0; 10], [0; 10]], 0).unwrap_err()).contains("storey 1"));
    assert!(words(Building::new([]).unwrap_err()).contains("a storey at least"));
    assert!(words(Building::new([building.grid()]).unwrap_err()).contains("itself a building"));
}
