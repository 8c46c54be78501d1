//! Sums that are equal on paper tie, and the allowance for that loses nothing.

use gridway::{Clock, Corners, FieldKind, Grid, Kind, Map, Minimize, Moves, Pricing, Query, Searcher};

use crate::check::{from_every_kernel, routes};
use crate::generate::Maker;

const NEVER: f64 = f64::INFINITY;

/// The steps and breaches that every kernel agrees on.
#[track_caller]
fn counts(grid: &Grid, query: &Query) -> Option<(usize, usize)> {
    let answers = from_every_kernel(&mut Searcher::new(), |searcher| {
        Ok(searcher.route(grid, query)?.map(|route| (route.steps(), route.breaches())))
    });
    assert!(answers.iter().all(|(_, counts)| *counts == answers[0].1), "{answers:?}");
    answers[0].1
}

fn with_costs(rows: usize, costs: &[f64]) -> Grid {
    let mut grid = Grid::new(rows, costs.len() / rows).unwrap();
    grid.set_costs(grid.shape(), costs).unwrap();
    grid
}

#[test]
fn the_order_of_the_diagonals_breaks_no_wall() {
    let grid = Map::from_rows([".#.#", "..##", "...."]).unwrap().grid;
    let query = Query::between((0, 0), (2, 3)).moves(Moves::Eight).corners(Corners::Always);
    assert_eq!(counts(&grid, &query.minimize(Minimize::Steps).breaches(2)), Some((3, 0)));
}

#[test]
fn a_breach_that_costs_two_steps_ties_with_them() {
    let mut grid = Map::from_rows([".#.....", ".....#."]).unwrap().grid;
    for (cost, breach_cost) in [(0.1, 0.2), (1.0, 2.0), (0.7, 1.4), (1e29, 2e29), (1e-30, 2e-30)] {
        grid.fill_cost(cost).unwrap();
        let query = Query::between((0, 0), (1, 6)).breaches(2).breach_cost(breach_cost);
        assert_eq!(counts(&grid, &query), Some((7, 1)), "{cost}");
    }
}

#[test]
fn tenths_and_roots_under_every_objective() {
    routes(4000, &["label-setting", "one-cost"], |seed| {
        let palettes: [&[f64]; 4] = [&[0.1], &[1.0], &[0.1, 0.2, 0.3], &[0.0, 0.1, 0.3]];
        let maker = Maker::new(seed, 60).budget(&[0, 1, 2, 3, usize::MAX]).objective();
        let maker = maker.costs(palettes[seed as usize % 4]).maybe(Maker::root_two);
        if seed % 3 == 0 { maker.fires().timing() } else { maker }
    });
}

#[test]
fn a_huge_cost_at_the_end_does_not_blur_the_race_before_it() {
    let grid = with_costs(2, &[0.1, 0.9, 0.1, 0.1, 1e12, 0.1, 0.1, 0.1, NEVER, NEVER]);
    let mut arrival = vec![NEVER; 10];
    arrival[3] = 0.8;
    let query = Query::between((0, 0), (0, 4)).clock(Clock::Cost).arrival((2, 5), arrival);
    assert_eq!(counts(&grid, &query), Some((6, 0)));

    routes(1500, &["label-setting"], |seed| {
        let mut maker = Maker::new(seed, 60).budget(&[0, 2]).costs(&[0.1, 0.2, 0.9]).fires().timing();
        let (row, col) = if seed % 2 == 0 { maker.case.goals[0] } else { maker.cell() };
        maker.case.costs[row][col] = 1e12;
        (maker.case.objective, maker.case.shelter, maker.case.cost_clock) =
            (maker.pick(&[0, 0, 1, 2]), true, true);
        maker.case.fires.retain(|(source, _)| !maker.case.goals.contains(source));
        maker
    });
}

/// Random costs, with a line of walls down the middle that is open at the top.
fn divided() -> Grid {
    let mut random = fastrand::Rng::with_seed(1);
    let mut grid = with_costs(300, &(0..90_000).map(|_| 1.0 + 8.0 * random.f64()).collect::<Vec<_>>());
    (1..300).for_each(|row| grid.set_kind((row, 150), Kind::Wall).unwrap());
    grid
}

#[test]
fn a_huge_cost_at_the_end_does_not_make_the_search_explode() {
    let mut grid = divided();
    grid.set_cost((299, 299), 1e30).unwrap();
    for has_free_cell in [false, true] {
        grid.set_cost((0, 0), if has_free_cell { 0.0 } else { 1.0 }).unwrap();
        let query = Query::between((299, 0), (299, 299)).moves(Moves::Eight);
        let route = Searcher::with_max_memory(48 << 20).route(&grid, &query);
        assert_eq!(route.unwrap().map(|route| route.cost()), Some(1e30));
    }
}

#[test]
fn nor_does_a_huge_breach_cost_with_a_fire() {
    let mut grid = divided();
    grid.set_kind((0, 150), Kind::Wall).unwrap();
    let query =
        Query::between((0, 0), (299, 299)).moves(Moves::Eight).breaches(1).fire((0, 299)).fire_pace(3.0);
    let rest = grid.total(&query).unwrap().unwrap();
    for huge in [1e15, 1e16, 1e18, 1e30] {
        let route = Searcher::with_max_memory(24 << 20).route(&grid, &query.clone().breach_cost(huge));
        assert!((route.unwrap().unwrap().cost() / (huge + rest) - 1.0).abs() < 1e-12);
    }
}

#[test]
fn losses_before_a_huge_cost_do_not_add_up() {
    let (mut grid, query) = ladder(3000, 9.0, [1.0, 1.5, 1.0], 1.0);
    grid.set_cost((0, 11_999), 1e15).unwrap();
    assert!(grid.route(&query).unwrap().unwrap().cost() - 1e15 < 3000.0 * 6.5 + 1000.0);
}

#[test]
fn losses_do_not_add_up_along_the_next_moves() {
    const COLS: usize = 20_000;
    for (top, gap) in [(0.0008, 0), (0.0002, 0), (0.0008, 50), (0.0003, 333)] {
        let bottom = (0..COLS).map(|col| if gap > 0 && col % gap == 0 { NEVER } else { 0.0 });
        let mut grid = with_costs(2, &[vec![top; COLS], bottom.collect()].concat());
        grid.set_cost((0, COLS - 1), 1e12).unwrap();
        let flow = Searcher::new().flow(&grid, &Query::new().goal((0, COLS - 1))).unwrap();
        assert!(flow.totals().finite().all(|(cell, _)| flow.next(cell).is_some()));
        let (mut cell, mut before_goal) = ((0usize, 0usize), 0.0);
        while let Some((down, right)) = flow.next(cell).filter(|&way| way != (0, 0)) {
            before_goal += grid.cost(cell).unwrap();
            cell = (cell.0.wrapping_add_signed(down), cell.1.wrapping_add_signed(right));
        }
        assert!((1e12 + before_goal) / flow.totals().get((0, 0)).unwrap() - 1.0 < 1e-12, "{top}, {gap}");
    }
}

#[test]
fn the_smallest_costs_still_count() {
    let mut grid = Grid::new(1, 4).unwrap();
    grid.fill_cost(5e-324).unwrap();
    let query =
        Query::new().start((0, 0)).goal([(0, 2), (0, 3)]).moves(Moves::Eight).pricing(Pricing::Average);
    assert_eq!(grid.route(&query).unwrap().unwrap().cost(), 1e-323);
}

/// Along the top row, every fourth cell costs `direct`; going round it takes two more steps and costs `round`.
fn ladder(rungs: usize, direct: f64, round: [f64; 3], rest: f64) -> (Grid, Query) {
    let top = [rest, direct, rest, rest].repeat(rungs);
    let bottom = [round[0], round[1], round[2], NEVER].repeat(rungs);
    (with_costs(2, &[top, bottom].concat()), Query::between((0, 0), (0, 4 * rungs - 1)))
}

#[test]
fn small_losses_do_not_add_up() {
    const RUNGS: usize = 3000;
    // Each of these losses is below the allowance for a total of the route's size, or for its first part.
    for loss in [1e-9, 1e-10, 4e-11] {
        let (grid, query) = ladder(RUNGS, 0.6 + loss, [0.1, 0.2, 0.3], 0.1);
        let least = RUNGS as f64 * 0.9 - 0.1;
        for (plan, route) in from_every_kernel(&mut Searcher::new(), |searcher| searcher.route(&grid, &query))
        {
            let cost = route.unwrap().cost();
            assert!((cost / least - 1.0).abs() < 1e-12, "{plan} gave {cost} with losses of {loss}");
        }
    }
}

#[test]
fn ties_hold_along_a_very_long_route() {
    const RUNGS: usize = 40_000;
    let (grid, query) = ladder(RUNGS, 0.9, [0.1, 0.1, 0.7], 0.1);
    let (steps, goal, total) = (4 * RUNGS - 1, (0, 4 * RUNGS - 1), 47_999.9);
    assert_eq!(counts(&grid, &query), Some((steps, 0)));
    let range = grid.field(&query.clone().within(total), FieldKind::FromStart).unwrap();
    assert!((range.get(goal).unwrap() / total - 1.0).abs() < 1e-15);

    for (arrives, is_safe) in [(total, false), (total * (1.0 + 3e-12), true)] {
        let mut arrival = vec![NEVER; 8 * RUNGS];
        arrival[goal.1] = arrives;
        let race = query.clone().clock(Clock::Cost).arrival(grid.shape(), arrival);
        assert_eq!(counts(&grid, &race), is_safe.then_some((steps, 0)));
        assert_eq!(grid.field(&race, FieldKind::FromStart).unwrap().get(goal).unwrap().is_finite(), is_safe);
        assert_eq!(grid.field(&race, FieldKind::LeaveBy).unwrap().get((0, 0)).unwrap() > 0.0, is_safe);
    }
}
