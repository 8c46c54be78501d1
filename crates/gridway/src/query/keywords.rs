//! The rules by name. The command makes its flags from this table, and Python its keywords, so a rule that is one
//! number, switch or word reaches them by a row here.

use super::builder::Query;
use super::rules::{Clock, Corners, Minimize, Moves, Pricing};
use super::terrain::{CellSize, Preset, Slope};
use crate::base::heading::Heading;

/// A rule as the doors offer it.
#[doc(hidden)]
pub struct Keyword {
    /// With underscores. A flag has hyphens instead.
    pub name: &'static str,
    pub topic: Topic,
    pub help: &'static str,
    pub form: Form,
    /// The default in words, read from a new query.
    usual: fn(&Query) -> Option<String>,
}

/// Where a rule is listed.
#[doc(hidden)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Travel,
    /// Travel, but of no effect with 4 moves.
    Diagonals,
    /// The traveller's size and habits.
    Traveller,
    /// The command gives it to the grid, with the map's flags.
    Map,
    /// They need an elevation.
    Slope,
    Hazard,
    /// Only fields take it.
    Field,
}

/// What a rule takes, with the function that sets it.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Form {
    Number(fn(Query, f64) -> Query),
    /// A whole number, or `any` for `usize::MAX`.
    Count(fn(Query, usize) -> Query),
    Whole(fn(Query, usize) -> Query),
    /// Two numbers, and how the command's help writes them.
    Pair(&'static str, fn(Query, f64, f64) -> Query),
    /// Five numbers, and how the command's help writes them.
    Five(&'static str, fn(Query, [f64; 5]) -> Query),
    /// A number, a width and a height, or one of the words.
    Size(&'static [(&'static str, CellSize)], fn(Query, CellSize) -> Query),
    /// One of the words, or a table.
    Slope(&'static [(&'static str, Slope)], fn(Query, Slope) -> Query),
    Switch(fn(Query, bool) -> Query),
    /// One of the words, given by its place among them.
    Word(&'static [&'static str], fn(Query, usize) -> Query),
}

impl Form {
    /// The name by which the packages pick their check of a value. Words that are all numbers are given as numbers.
    pub fn name(self) -> &'static str {
        match self {
            Self::Number(_) => "number",
            Self::Count(_) => "count",
            Self::Whole(_) => "whole",
            Self::Pair(..) => "pair",
            Self::Five(..) => "five",
            Self::Size(..) => "size",
            Self::Slope(..) => "slope",
            Self::Switch(_) => "switch",
            Self::Word(words, _) if words.iter().all(|word| word.parse::<u8>().is_ok()) => "numeral",
            Self::Word(..) => "word",
        }
    }
}

impl Keyword {
    /// The default in words, if there is one to show.
    pub fn usual(&self) -> Option<String> {
        (self.usual)(&Query::new())
    }
}

/// A row for the rule that is set by `Query::$name` to one of some values, each with its word.
macro_rules! word {
    ($name:ident, $topic:expr, $help:literal, $($word:literal => $value:path),+) => {
        Keyword {
            name: stringify!($name),
            topic: $topic,
            help: $help,
            form: Form::Word(&[$($word),+], |query, place| query.$name([$($value),+][place])),
            // The match has no default arm, so a value without a word does not compile.
            usual: |query| Some(match query.rules.$name { $($value => $word),+ }.to_owned()),
        }
    };
}

static SLOPES: [(&str, Slope); 2] = [("tobler", Slope::Tobler), ("langmuir", Slope::Langmuir)];

/// In the order in which they are listed and set, so that the others win over the preset.
#[doc(hidden)]
pub static KEYWORDS: &[Keyword] = &[
    Keyword {
        name: "preset",
        topic: Topic::Travel,
        help: "Rules for a kind of map, unless others are given. gis: 8 moves, corners always, average pricing, \
               cell size ground. robot: 8 moves, cell size map",
        form: Form::Word(&["gis", "robot"], |query, place| query.preset([Preset::Gis, Preset::Robot][place])),
        usual: |_| None,
    },
    Keyword {
        name: "breaches",
        topic: Topic::Travel,
        help: "How many walls may be broken through",
        form: Form::Count(Query::breaches),
        usual: |query| Some(format!("{}, or any when breaches are minimized", query.rules.budget())),
    },
    Keyword {
        name: "breach_cost",
        topic: Topic::Travel,
        help: "What entering a wall adds to the cost",
        form: Form::Number(Query::breach_cost),
        usual: |query| Some(query.rules.breach_cost.to_string()),
    },
    word!(
        minimize, Topic::Travel, "The total to minimize; ties go to cost, then steps, then breaches",
        "cost" => Minimize::Cost, "steps" => Minimize::Steps, "breaches" => Minimize::Breaches
    ),
    word!(
        moves, Topic::Travel, "How many neighbours a move can reach; 16 adds the knight's moves",
        "4" => Moves::Four, "8" => Moves::Eight, "16" => Moves::Sixteen
    ),
    Keyword {
        name: "diagonal",
        topic: Topic::Diagonals,
        help: "The length of a diagonal move, from 1 to 2",
        form: Form::Number(Query::diagonal),
        usual: |query| Some(format!("the square root of {:.0}", query.rules.diagonal.powi(2))),
    },
    word!(
        corners, Topic::Diagonals,
        "When a diagonal may cut a corner: never, with one floor cell beside it, or always",
        "never" => Corners::Never, "one" => Corners::One, "always" => Corners::Always
    ),
    word!(
        pricing, Topic::Travel, "Whether a move costs as the cell entered, or as the mean of both cells",
        "enter" => Pricing::Enter, "average" => Pricing::Average
    ),
    Keyword {
        name: "cell_size",
        topic: Topic::Travel,
        help: "The length of a straight move, or a cell's width and height; map takes them from the map's \
               coordinates, and so does ground, but in true metres where those are degrees",
        form: Form::Size(&[("map", CellSize::Map), ("ground", CellSize::Ground)], Query::cell_size_from),
        usual: |query| match query.rules.cell_size {
            CellSize::Sides(width, _) => Some(width.to_string()),
            CellSize::Map | CellSize::Ground => None,
        },
    },
    Keyword {
        name: "slope",
        topic: Topic::Slope,
        help: "Price slopes by Tobler's hiking function, as GRASS's r.walk does (langmuir), or by a table of \
               degrees and factors",
        form: Form::Slope(&SLOPES, Query::slope),
        usual: |_| None,
    },
    Keyword {
        name: "langmuir",
        topic: Topic::Slope,
        help: "What langmuir adds for a unit of length, of climb, of gentle descent and of steep descent, and the \
               slope where that begins",
        form: Form::Five("A,B,C,D,E", Query::langmuir),
        usual: |query| Some(query.rules.langmuir.map(|number| number.to_string()).join(",")),
    },
    Keyword {
        name: "max_climb",
        topic: Topic::Slope,
        help: "The most that one move may rise",
        form: Form::Number(Query::max_climb),
        usual: |_| None,
    },
    Keyword {
        name: "max_drop",
        topic: Topic::Slope,
        help: "The most that one move may fall",
        form: Form::Number(Query::max_drop),
        usual: |_| None,
    },
    Keyword {
        name: "max_slope",
        topic: Topic::Slope,
        help: "The steepest move, up or down, in degrees",
        form: Form::Number(Query::max_slope),
        usual: |_| None,
    },
    Keyword {
        name: "body",
        topic: Topic::Traveller,
        help: "Be a square of so many cells a side, whose position is its top left cell",
        form: Form::Whole(Query::body),
        usual: |query| Some(query.rules.body.to_string()),
    },
    Keyword {
        name: "clearance",
        topic: Topic::Map,
        help: "Keep a round robot of this radius off obstacles",
        form: Form::Number(Query::clearance),
        usual: |_| None,
    },
    Keyword {
        name: "inflate",
        topic: Topic::Traveller,
        help: "Make floor dearer near obstacles: by COST at no distance, falling to 0 at RADIUS",
        form: Form::Pair("RADIUS:COST", Query::inflate),
        usual: |_| None,
    },
    Keyword {
        name: "turn_cost",
        topic: Topic::Traveller,
        help: "What a move adds for every 90 degrees that it turns",
        form: Form::Number(Query::turn_cost),
        usual: |query| Some(query.rules.turn_cost.to_string()),
    },
    Keyword {
        name: "facing",
        topic: Topic::Traveller,
        help: "The heading before the first move, which is otherwise free; n is up",
        // The headings begin with the east.
        form: Form::Word(&["n", "ne", "e", "se", "s", "sw", "w", "nw"], |query, place| {
            query.facing(Heading::ALL[(place + Heading::North as usize) % Heading::ALL.len()])
        }),
        usual: |_| None,
    },
    Keyword {
        name: "nearest",
        topic: Topic::Traveller,
        help: "If no goal can be reached, go as near to one as possible",
        form: Form::Switch(Query::nearest),
        usual: |_| None,
    },
    Keyword {
        name: "snap",
        topic: Topic::Traveller,
        help: "Move a start or goal by up to this far onto floor within limits; in map units, or else in cells",
        form: Form::Number(Query::snap),
        usual: |_| None,
    },
    Keyword {
        name: "waypoints",
        topic: Topic::Traveller,
        help: "Also give a short list of the path's cells that straight lines can join",
        form: Form::Switch(Query::waypoints),
        usual: |_| None,
    },
    Keyword {
        name: "fire_pace",
        topic: Topic::Hazard,
        help: "The time that the hazard takes to spread one cell",
        form: Form::Number(Query::fire_pace),
        usual: |query| Some(query.hazard.pace.to_string()),
    },
    Keyword {
        name: "fire_moves",
        topic: Topic::Hazard,
        help: "How many neighbours the hazard spreads to",
        form: Form::Word(&["4", "8"], |query, place| query.fire_moves([Moves::Four, Moves::Eight][place])),
        usual: |query| Some(query.hazard.moves.count().to_string()),
    },
    Keyword {
        name: "hazard_duration",
        topic: Topic::Hazard,
        help: "How long the hazard stays on a cell; the traveller may then wait",
        form: Form::Number(Query::hazard_duration),
        usual: |_| Some("for ever".into()),
    },
    Keyword {
        name: "period",
        topic: Topic::Hazard,
        help: "Repeat the closures after this long, before and after",
        form: Form::Number(Query::period),
        usual: |_| None,
    },
    Keyword {
        name: "depart",
        topic: Topic::Hazard,
        help: "The time at which the traveller leaves",
        form: Form::Number(Query::depart),
        usual: |query| Some(query.rules.depart.to_string()),
    },
    Keyword {
        name: "margin",
        topic: Topic::Hazard,
        help: "How long before the hazard each cell must be reached",
        form: Form::Number(Query::margin),
        usual: |query| Some(query.rules.margin.to_string()),
    },
    Keyword {
        name: "shelter",
        topic: Topic::Hazard,
        help: "Keep the hazard out of the goals",
        form: Form::Switch(Query::shelter),
        usual: |_| None,
    },
    word!(
        clock, Topic::Hazard, "Whether the traveller's time is the steps so far or the cost so far",
        "steps" => Clock::Steps, "cost" => Clock::Cost
    ),
    Keyword {
        name: "within",
        topic: Topic::Field,
        help: "Stop a from-start, to-goal or through field at this total, leaving inf beyond",
        form: Form::Number(Query::within),
        usual: |_| None,
    },
];
