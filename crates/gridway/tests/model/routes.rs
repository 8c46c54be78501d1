//! Every kernel against the naive solver, on the queries that it is planned for.

use crate::case::Case;
use crate::check::routes;
use crate::generate::Maker;

#[test]
fn breaches_between_two_cells() {
    let kernels = ["hadlock", "corridors, so one-cost + breadth-first", "corridors, so one-cost + wavefront"];
    routes(1200, &kernels, |seed| Maker::new(seed, 1500).budget(&[0, 0, 1, 1, 2, 3, 10, 33, 61]));
}

#[test]
fn searches_from_opposite_corners() {
    routes(1500, &["from both ends"], |seed| {
        let mut maker = Maker::new(seed, 700).budget(&[0, 1, 1, 2, 3, 6]);
        let (bottom, right) = (maker.case.rows() - 1, maker.case.cols() - 1);
        let start = (maker.pick(&[0, bottom]), maker.pick(&[0, right]));
        let share = maker.pick(&[30, 40, 50]);
        for (row, col) in maker.case.cells().filter(|_| seed % 4 > 0) {
            let is_closed = maker.random.u8(..100) < share;
            maker.case.kinds[row][col] = if is_closed { maker.pick(b"#######X") } else { b'.' };
        }
        maker.case.kinds[start.0][start.1] = b'.';
        (maker.case.starts, maker.case.goals) = (vec![start], vec![(bottom - start.0, right - start.1)]);
        maker.case.breach_cost = maker.pick(&[0.0, 0.0, 3.0]);
        maker
    });
}

#[test]
fn breaches_between_many_cells() {
    routes(600, &["breadth-first", "wavefront"], |seed| {
        Maker::new(seed, 1500).ends().budget(&[0, 0, 1, 2, 10, 62])
    });
}

#[test]
fn fire_at_equal_pace() {
    routes(1200, &["in turns", "the fire cannot reach", "breadth-first"], |seed| {
        Maker::new(seed, 2500).ends().fires()
    });
}

#[test]
fn fronts_that_change_width() {
    routes(60, &["in turns", "wavefront"], |seed| Maker::new(seed, 20_000).ends().maybe(Maker::fires));
}

#[test]
fn long_corridors() {
    routes(150, &["corridors, so one-cost + wavefront", "in turns"], |seed| {
        let mut maker = Maker::new(seed, 1);
        let (length, lanes) = (maker.pick(&[40, 64, 65, 130, 200]), maker.pick(&[3, 7, 12]));
        let (rows, cols) = if seed % 2 == 0 { (length, lanes) } else { (lanes, length) };
        let is_wall =
            |along: usize, lane: usize| lane % 2 == 1 && along != if lane % 4 == 1 { length - 1 } else { 0 };
        let kind = |row, col| {
            if if seed % 2 == 0 { is_wall(row, col) } else { is_wall(col, row) } { b'#' } else { b'.' }
        };
        maker.case = Case::new((0..rows).map(|row| (0..cols).map(|col| kind(row, col)).collect()).collect());
        for _ in 0..maker.pick(&[0, 0, 1, 3]) {
            let (row, col) = maker.cell();
            maker.case.kinds[row][col] = maker.pick(b".#");
        }
        maker.case.kinds[0][0] = b'.';
        (maker.case.starts, maker.case.goals) = (vec![(0, 0)], vec![maker.cell()]);
        maker.maybe(Maker::fires)
    });
}

#[test]
fn fronts_that_meet_in_corridors() {
    routes(400, &["in turns", "wavefront"], Maker::streets);
}

#[test]
fn costs_of_zero_and_one() {
    routes(500, &["zero-one-costs", "label-setting"], |seed| Maker::new(seed, 900).ends().costs(&[0.0, 1.0]));
}

#[test]
fn small_whole_costs() {
    let palettes: [&[f64]; 3] = [&[1.0, 2.0, 9.0], &[0.0, 1.0, 63.0], &[1.0, 64.0]];
    routes(600, &["label-setting + dial", "dijkstra"], |seed| {
        let mut maker = Maker::new(seed, 400).ends().costs(palettes[seed as usize % 3]);
        maker.case.cell_size = maker.pick(&[1.0, 0.1]);
        maker
    });
}

#[test]
fn any_objective_and_hazard_on_a_uniform_map() {
    routes(1500, &["zero-one-walls", "breadth-first", "hadlock"], |seed| {
        let maker = Maker::new(seed, 500).ends().budget(&[0, 1, 2, 5, 70, usize::MAX]).objective();
        maker.maybe(|maker| maker.fires().timing())
    });
}

#[test]
fn every_rule_on_tiny_maps() {
    routes(6000, &["relaxation", "earliest-arrival", "label-setting + backward-dijkstra"], |seed| {
        Maker::any(seed, 30).everything()
    });
}

#[test]
fn every_rule_on_larger_maps() {
    routes(300, &["relaxation", "earliest-arrival", "label-setting + backward-dijkstra"], |seed| {
        Maker::any(seed, 400).everything()
    });
}

#[test]
fn eight_moves_on_a_uniform_map() {
    routes(
        3000,
        &[
            "unhindered + jump-points",
            "not safe, so jump-points + deadlines + label-setting",
            "label-setting",
        ],
        |seed| {
            let maker = Maker::new(seed, if seed % 3 == 0 { 2500 } else { 200 }).objective();
            let maker = if seed % 2 == 0 { maker.root_two() } else { maker.diagonals() };
            let maker = if seed % 7 == 0 { maker.ends().costs(&[0.0]) } else { maker };
            if seed % 5 == 0 { maker.fires().timing() } else { maker }.budget(&[0])
        },
    );
}

#[test]
fn costs_that_round_or_span_many_powers_of_ten() {
    let palettes: [&[f64]; 3] = [&[0.1, 0.2, 0.3], &[0.0, 0.1, 0.7], &[0.001, 1.0, 1000.0]];
    routes(900, &["label-setting"], |seed| {
        Maker::new(seed, 200)
            .ends()
            .budget(&[0, 0, 2])
            .costs(palettes[seed as usize % 3])
            .maybe(Maker::root_two)
    });
}

#[test]
fn short_queries_on_large_maps() {
    routes(60, &["window + one-cost + hadlock", "window + dijkstra"], |seed| {
        let maker = Maker::strip(seed).budget(&[0, 1]).maybe(|maker| maker.costs(&[1.0, 2.0, 9.0]));
        maker.maybe(Maker::diagonals).maybe(Maker::fires)
    });
}

#[test]
fn short_queries_far_from_every_side() {
    let kernels = ["unhindered + a-star", "window + one-cost + wavefront", "window + label-setting"];
    routes(60, &kernels, |seed| {
        let palettes: [&[f64]; 3] = [&[1.0], &[1.0, 2.0], &[1.1, 1.3]];
        Maker::inland(seed).budget(&[0, 1]).costs(palettes[seed as usize % 3]).maybe(Maker::diagonals)
    });
}

/// The maps are large enough for the front to change its form, and the fires slow enough for a long race.
#[test]
fn a_wave_races_deadlines() {
    routes(150, &["deadlines + arrival + one-cost + wavefront"], |seed| {
        let maker = match seed % 4 {
            0 => Maker::new(seed, 9000).ends(),
            1 => Maker::building(seed, 4000).ends(),
            2 => Maker::new(seed, 1500).ends(),
            _ => Maker::streets(seed),
        };
        let mut maker = maker.budget(&[0]).fires().timing();
        maker.case.pace *= maker.pick(&[1.0, 4.0]);
        maker
    });
}

/// Every rule that keeps the fast kernels out is taken away, so that a new one cannot hide behind them.
#[test]
fn any_other_rule_on_a_plain_map() {
    routes(1500, &["lockstep", "hadlock", "jump-points"], |seed| {
        let mut maker = Maker::any(seed, 60).everything();
        let case = &mut maker.case;
        case.costs.iter_mut().for_each(|row| row.fill(1.0));
        case.fires.iter_mut().for_each(|(_, ignition)| *ignition = 0.0);
        (case.cell_size, case.pace, case.margin, case.layer, case.shelter) = (1.0, 1.0, 0.0, None, false);
        (case.budget, case.cost_clock, case.eight) = (Some(0), seed % 2 == 0, case.eight && seed % 3 == 0);
        case.ground.knights &= case.eight;
        case.schedule.period = case.schedule.period.map(f64::ceil);
        maker
    });
}

#[test]
fn one_cost_by_runs_of_floor() {
    routes(700, &["direct", "scanline", "the runs of floor are too short"], |seed| {
        if seed % 4 == 0 {
            Maker::streets(seed)
        } else {
            Maker::new(seed, if seed % 4 == 1 { 9000 } else { 600 })
        }
        .alone()
    });
}

#[test]
fn a_few_dear_cells() {
    let kernels =
        ["few-dear + scanline", "the way round the dear cells", "a way through a dear cell may be the best"];
    routes(2500, &kernels, |seed| {
        Maker::new(seed, if seed % 5 == 0 { 1200 } else { 250 }).few_dear().maybe(Maker::diagonals)
    });
}

/// Wide patches of one cost make ties that are set aside, and long ways make the frame grow.
#[test]
fn any_costs_without_a_budget() {
    routes(800, &["a-star"], |seed| {
        let mut maker =
            Maker::new(seed, if seed % 6 == 0 { 2500 } else { 400 }).maybe(Maker::ends).any_costs();
        (maker.case.average, maker.case.cell_size) = (maker.random.bool(), maker.pick(&[1.0, 1.0, 0.1, 3.0]));
        maker.maybe(Maker::diagonals)
    });
}

#[test]
fn large_budgets_that_run_out() {
    routes(500, &["lagrangian", "deepening", "too wide a gap"], |seed| {
        let maker =
            Maker::quarry(seed).budget(&[8, 9, 12, 17]).objective().any_costs().maybe(Maker::diagonals);
        if seed % 3 == 0 { maker.fires().timing() } else { maker }
    });
}

#[test]
fn more_breaches_than_a_word_has_bits() {
    routes(60, &["one-cost + hadlock"], |seed| {
        Maker::new(seed, 1).across_walls((5, 130), 75).budget(&[62, 70, 78, 85, 100])
    });
}

#[test]
fn costs_and_a_fire_that_forbids_the_cheapest_way() {
    routes(1500, &["a-star + deadlines + deepening"], |seed| {
        let mut maker = Maker::new(seed, 250).budget(&[0, 0, 1, 3]).any_costs().maybe(Maker::diagonals);
        let ((top, left), (bottom, right)) = (maker.case.starts[0], maker.case.goals[0]);
        let between = ((top + 2 * bottom) / 3, (left + 2 * right) / 3);
        maker.case.kinds[between.0][between.1] = b'.';
        (maker.case.fires, maker.case.pace) = (vec![(between, 0.0)], maker.pick(&[3.0, 6.0, 20.0]));
        maker
    });
}

#[test]
fn short_queries_to_the_edge_or_with_free_cells() {
    routes(40, &["window + ", "the rim of a rectangle"], |seed| {
        let maker = if seed % 2 == 0 { Maker::inland(seed).by_the_edge() } else { Maker::inland(seed) };
        let mut maker = maker.budget(&[0, 1, 1]).costs(&[1.0, 2.0]).maybe(Maker::diagonals);
        (maker.case.kinds[649][749], maker.case.costs[649][749]) =
            (b'.', if seed % 3 == 0 { 1.0 } else { 0.0 });
        maker
    });
}
