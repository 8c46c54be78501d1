//! Each rule by itself, for cases that have the rules named and no others.

use fastrand::Rng;

use super::Maker;
use crate::case::Limits;
use crate::ground::{GRASS, Pace};
use crate::limits;

/// About so many to a map. The naive solver is quick on these, also where it must wait.
const CELLS: usize = 24;
const NEVER: f64 = f64::INFINITY;

pub struct Rule {
    /// Its keyword, and after a space which form of it this is.
    pub name: &'static str,
    /// The rules without which it has no effect.
    pub needs: &'static [&'static str],
    turn_on: fn(Maker) -> Maker,
}

const fn rule(name: &'static str, needs: &'static [&'static str], turn_on: fn(Maker) -> Maker) -> Rule {
    Rule { name, needs, turn_on }
}

/// Sets a part of the case to one of some values.
macro_rules! set {
    ($($field:ident).+ = $choices:expr) => {
        |mut maker| {
            maker.case.$($field).+ = maker.pick(&$choices);
            maker
        }
    };
}

/// In the order in which they are turned on: those that change the map come before those that read it.
pub static RULES: &[Rule] = &[
    rule("storey", &[], |mut maker| Maker::building(maker.random.u64(..), CELLS)),
    rule("start", &[], |mut maker| {
        let more = [maker.floor(), maker.floor()];
        maker.case.starts.extend(more);
        maker
    }),
    rule("goal", &[], |mut maker| {
        let more = [maker.cell(), maker.cell()];
        maker.case.goals.extend(more);
        maker
    }),
    rule("goal edge", &[], |mut maker| {
        (maker.case.edge, maker.case.goals) = (true, Vec::new());
        maker
    }),
    rule("cost whole", &[], |maker| maker.costs(&[0.0, 1.0, 2.0, 3.0, 9.0])),
    rule("cost fractional", &[], |maker| maker.costs(&[0.1, 0.2, 0.3, 1.1])),
    rule("breaches some", &[], |maker| maker.budget(&[1, 2, 3])),
    rule("breaches any", &[], |maker| maker.budget(&[usize::MAX])),
    rule("breach_cost", &["breaches some"], set!(breach_cost = [0.2, 4.0])),
    rule("minimize steps", &["cost whole"], set!(objective = [1])),
    rule("minimize breaches", &[], set!(objective = [2])),
    rule("moves 8", &[], set!(eight = [true])),
    rule("moves 16", &["moves 8"], set!(ground.knights = [true])),
    rule("diagonal", &["moves 8"], set!(diagonal = [1.0, 1.25, 2.0])),
    rule("corners", &["moves 8"], set!(floors_beside = [0, 1])),
    rule("pricing", &["cost whole"], set!(average = [true])),
    rule("cell_size", &[], set!(cell_size = [0.1, 0.5, 3.0])),
    rule("cell_size oblong", &[], set!(ground.cell_height = [Some(0.75), Some(4.0)])),
    rule("cell_size ground", &[], set!(ground.is_on_a_globe = [true])),
    rule("fire", &[], |mut maker| {
        let source = maker.floor();
        maker.case.fires.push((source, 0.0));
        maker
    }),
    rule("fire later", &["fire"], |mut maker| {
        maker.case.fires[0].1 = maker.pick(&[-1.0, 0.7, 2.0, 5.5]);
        maker
    }),
    rule("fire_pace", &["fire"], set!(pace = [0.5, 1.1, 2.0, 3.5])),
    rule("fire_pace layer", &["fire"], |mut maker| {
        maker.case.ground.fire_paces = Some(maker.layer(&[0.5, 1.1, 3.0, f64::NAN]));
        maker
    }),
    rule("fire_moves", &["fire"], set!(ground.fire_diagonals = [true])),
    rule("arrival", &[], |mut maker| {
        maker.case.layer = Some(maker.layer(&[f64::NAN, NEVER, 20.0, 9.0, 6.5, 3.0]));
        maker
    }),
    rule("margin", &["fire"], set!(margin = [0.1, 1.0, 2.5])),
    rule("shelter", &["fire"], set!(shelter = [true])),
    rule("clock", &["fire", "cost fractional"], set!(cost_clock = [true])),
    rule("depart", &["fire"], set!(ground.depart = [1.0, 0.3, -2.0, -7.5])),
    rule("keep_out", &[], Maker::off_limits),
    rule("snap", &[], |mut maker| {
        let (row, col) = maker.case.goals.first().copied().unwrap_or(maker.case.starts[0]);
        maker.case.kinds[row][col] = b'#';
        maker.own_limits().snap = maker.pick(&[1.0, 1.5, 4.0]);
        maker
    }),
    rule("avoid", &[], |mut maker| {
        let start = maker.case.starts[0];
        maker.own_limits().avoid = vec![maker.near(start, 1), maker.cell(), maker.cell()];
        maker
    }),
    rule("body", &[], |mut maker| {
        // A body must fit on the storeys of its starts.
        let storeys = maker.case.starts.iter().map(|&start| maker.case.storey_at(start));
        maker.case.traveller.overhang =
            storeys.map(|storey| storey.rows.min(storey.cols).min(2) - 1).min().unwrap();
        maker.own_limits();
        maker
    }),
    rule("clearance", &[], |mut maker| {
        maker.own_limits().clearance = maker.pick(&[0.6, 1.0]);
        maker.own_limits().is_clearance_the_grids = maker.random.bool();
        maker
    }),
    rule("inflate", &[], |mut maker| {
        maker.own_limits().inflate = maker.pick(&[(1.0, 1.0), (0.6, 3.0), (1.25, 2.5)]);
        maker
    }),
    rule("start_cost", &["start"], |maker| {
        let mut maker = maker.end_costs();
        maker.case.traveller.goal_costs.clear();
        maker
    }),
    rule("goal_cost", &["goal"], |maker| {
        let of_starts = maker.case.traveller.start_costs.clone();
        let mut maker = maker.end_costs();
        maker.case.traveller.start_costs = of_starts;
        maker
    }),
    rule("turn_cost", &[], set!(traveller.turn_cost = [0.1, 1.0, 10.0])),
    rule("facing", &["turn_cost"], set!(traveller.facing = [Some(0), Some(3), Some(6)])),
    rule("nearest", &[], set!(traveller.nearest = [true])),
    rule("waypoints", &[], set!(traveller.waypoints = [true])),
    rule("elevation", &[], Maker::heights),
    rule("slope tobler", &["elevation"], |maker| maker.paced(Pace::Tobler)),
    rule("slope langmuir", &["elevation"], |maker| maker.paced(Pace::Langmuir(GRASS))),
    rule("langmuir", &["slope langmuir"], |maker| maker.paced(Pace::Langmuir([0.5, 2.0, 2.0, 0.0, -0.2]))),
    rule("slope table", &["elevation"], |maker| {
        maker.paced(Pace::Table(vec![(-45.0, 2.0), (-5.0, 0.5), (0.0, 1.0), (30.0, 4.0)]))
    }),
    rule("max_climb", &["elevation"], set!(ground.max_climb = [Some(0.2), Some(0.5)])),
    rule("max_drop", &["elevation"], set!(ground.max_drop = [Some(0.2), Some(0.7)])),
    rule("max_slope", &["elevation"], set!(ground.max_slope = [Some(15.0), Some(45.0)])),
    rule("link", &[], |maker| maker.links_of_a_kind(false)),
    rule("stairs", &[], |maker| maker.links_of_a_kind(true)),
    rule("directions", &[], Maker::one_way),
    rule("closed", &[], |maker| {
        let mut maker = maker.closures_within(4);
        maker.case.schedule.period = None;
        maker
    }),
    rule("period", &["closed"], set!(schedule.period = [Some(3.0), Some(5.0), Some(8.0)])),
    rule("hazard_duration", &["fire"], set!(schedule.duration = [Some(0.3), Some(1.0), Some(2.5)])),
    rule("hazard_duration layer", &["fire"], |mut maker| {
        maker.case.schedule.durations = Some(maker.layer(&[0.3, 1.0, 2.5, NEVER, f64::NAN]));
        maker
    }),
];

impl Maker {
    /// A valid case with these rules, and with those that they need.
    pub fn only(names: &[&str], seed: u64) -> Self {
        let mut names = names.to_vec();
        for rule in RULES.iter().rev() {
            if names.contains(&rule.name) {
                names.extend(rule.needs);
            }
        }
        let mut draws = Rng::with_seed(seed);
        loop {
            let mut maker = Self::new(draws.u64(..), CELLS);
            for rule in RULES {
                // A rule draws the same whichever others there are.
                maker.random = draws.fork();
                if names.contains(&rule.name) {
                    maker = (rule.turn_on)(maker);
                    if maker.case.traveller.limits.is_some() && !limits::is_valid(&maker.case) {
                        maker.make_room();
                    }
                }
            }
            let case = &maker.case;
            let has_all = case.shelter == names.contains(&"shelter")
                && (case.traveller.overhang > 0) == names.contains(&"body");
            if has_all && limits::is_valid(case) && case.fires.iter().all(|&(source, _)| case.burns(source)) {
                return maker;
            }
        }
    }

    fn own_limits(&mut self) -> &mut Limits {
        self.case.traveller.limits.get_or_insert_default()
    }

    fn paced(mut self, pace: Pace) -> Self {
        self.case.ground.pace = pace;
        self
    }

    fn links_of_a_kind(self, are_stairs: bool) -> Self {
        let before = self.case.passages.links.len();
        let mut maker = self.links();
        maker.case.passages.links[before..].iter_mut().for_each(|link| link.is_stairs = are_stairs);
        maker
    }
}
