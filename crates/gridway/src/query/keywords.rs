//! The rules by name. The command makes its flags from this table, and Python its keywords, so a rule that is one
//! number, switch or word reaches them by a row here.

use super::builder::Query;
use super::rules::{Clock, Corners, Minimize, Moves, Pricing};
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
    Switch(fn(Query, bool) -> Query),
    /// One of the words, given by its place among them.
    Word(&'static [&'static str], fn(Query, usize) -> Query),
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

/// In the order in which they are listed.
#[doc(hidden)]
pub static KEYWORDS: &[Keyword] = &[
    Keyword {
        name: "breaches",
        topic: Topic::Travel,
        help: "How many walls may be entered",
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
        moves, Topic::Travel, "How many neighbours a move can reach",
        "4" => Moves::Four, "8" => Moves::Eight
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
        help: "The length of a straight move",
        form: Form::Number(Query::cell_size),
        usual: |query| Some(query.rules.cell_size.to_string()),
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
        help: "Stop a from-start or to-goal field at this total, leaving inf beyond",
        form: Form::Number(Query::within),
        usual: |_| None,
    },
];
