//! Routes from the top of a burning building.

use fastrand::Rng;
use gridway::{Building, Cell, Cells, Position, Query};

use super::common::forgetful;
use crate::baselines::tower::Tower;
use crate::maps::{Board, FLOOR};
use crate::table::{Table, Timing};

pub const SIDE: usize = 300;
const STOREYS: usize = 10;
/// Not the snake, whose corridors the landings would cut through.
const FAMILIES: [&str; 5] = ["open", "20% walls", "35% walls", "rooms", "maze"];
/// Of a job's queries, so many have a route, and at most so many have none.
const ESCAPES: usize = 8;
const FAILURES: usize = 2;
const MOST_DRAWS: usize = 1000;

/// A start on the top storey, and a fire on any. Each query has its own fire, so no arrival times are kept.
type Alarm = (Position, Position);

pub fn run(side: usize, table: &mut Table) {
    for (goal, exit) in [("the edge", None), ("an exit", Some((0, side - 3, side / 2)))] {
        for pace in [1, 3] {
            let name = format!("storeys, to {goal}, pace {pace}: textbook queue searches");
            table.job(&name, &FAMILIES, |table, family| race(table, &Board::new(family, side), exit, pace));
        }
    }
}

/// The plan in one of the eight ways to turn and mirror it, so that a storey differs from the next.
fn turned(plan: &Board, storey: usize) -> Board {
    let (side, mut board) = (plan.side, plan.clone());
    let mirrored = |at: usize, bit: usize| if storey & bit == 0 { at } else { side - 1 - at };
    for (index, &kind) in plan.cells.iter().enumerate() {
        let (row, col) = (mirrored(index / side, 1), mirrored(index % side, 2));
        board.set(if storey & 4 == 0 { (row, col) } else { (col, row) }, kind);
    }
    board
}

fn alarms(storeys: &[Board], mut has_route: impl FnMut(Alarm) -> bool) -> Vec<Alarm> {
    let (side, mut random) = (storeys[0].side, Rng::with_seed(11));
    let floor_on = |storey: usize, random: &mut Rng| loop {
        let (row, col) = (random.usize(..side), random.usize(..side));
        if storeys[storey].cells[row * side + col] == FLOOR {
            return (storey, row, col);
        }
    };
    let (mut escapes, mut failures) = (Vec::new(), Vec::new());
    for _ in 0..MOST_DRAWS {
        let alarm = (floor_on(STOREYS - 1, &mut random), floor_on(random.usize(..STOREYS), &mut random));
        if has_route(alarm) {
            escapes.push(alarm);
        } else if failures.len() < FAILURES {
            failures.push(alarm);
        }
        if escapes.len() == ESCAPES {
            break;
        }
    }
    assert_eq!(escapes.len(), ESCAPES, "too few fires leave a route");
    [escapes, failures].concat()
}

fn race(table: &mut Table, plan: &Board, exit: Option<Position>, pace: u32) -> Timing {
    let (near, far) = (plan.side / 4, plan.side * 3 / 4);
    let stairwells: [Cell; 4] = [(near, near), (near, far), (far, near), (far, far)];
    let mut storeys: Vec<Board> = (0..STOREYS).map(|storey| turned(plan, storey)).collect();
    for board in &mut storeys {
        stairwells.iter().for_each(|&landing| board.clear_around(landing));
    }
    if let Some((storey, row, col)) = exit {
        storeys[storey].clear_around((row, col));
    }

    let mut tower = Tower::new(&storeys, &stairwells);
    let mut theirs = |(start, fire): Alarm| tower.escape(start, exit, fire, pace).map(|path| path.len() - 1);
    let alarms = alarms(&storeys, |alarm| theirs(alarm).is_some());

    let building = Building::new(&storeys.iter().map(Board::grid).collect::<Vec<_>>()).unwrap();
    let (stairs, _) = building.marked_stairs(&vec![Cells::from_iter(stairwells); STOREYS]).unwrap();
    let cell = |position: Position| building.cell(position).unwrap();
    let rules = Query::new().link(stairs).fire_pace(pace.into());
    let rules = match exit {
        Some(exit) => rules.goal(cell(exit)),
        None => rules.goal_edge(),
    };
    let mut searcher = forgetful();
    let mut ours = |(start, fire): Alarm| {
        let query = rules.clone().start(cell(start)).fire(cell(fire));
        searcher.route(building.grid(), &query).unwrap().map(|route| route.steps())
    };
    let times = table.race(
        || alarms.iter().copied().map(&mut theirs).collect::<Vec<_>>(),
        || alarms.iter().copied().map(&mut ours).collect(),
    );
    Timing::each_of(times, alarms.len())
}
