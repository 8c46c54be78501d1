//! The flags that are made from the engine's table of rules, which also holds their help and defaults.

use std::marker::PhantomData;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command};
use gridway::{CellSize, Form, KEYWORDS, Keyword, Moves, Query, Slope, Topic};

use super::values;
use crate::output;

pub const FIRE_PACE: &str = "fire_pace";
pub const HAZARD_DURATION: &str = "hazard_duration";
pub const PERIOD: &str = "period";

/// The numbers that can also be a layer, and what their help then adds.
const LAYERED: [(&str, &str); 2] = [
    (FIRE_PACE, ", or a layer of the times that it takes to enter each; no-data never burns"),
    (HAZARD_DURATION, ". A layer gives each cell its own; no-data is for ever"),
];

/// Where one storey's sheet of a layer comes from.
pub enum Source<'a> {
    File(&'a PathBuf),
    Everywhere(f64),
}

/// The rules that are listed together.
pub trait Group {
    const TOPICS: &[Topic];
}

pub struct Travel;
pub struct Traveller;
pub struct Race;
pub struct Fields;

impl Group for Travel {
    const TOPICS: &[Topic] = &[Topic::Travel, Topic::Diagonals, Topic::Slope];
}

impl Group for Traveller {
    const TOPICS: &[Topic] = &[Topic::Traveller];
}

impl Group for Race {
    const TOPICS: &[Topic] = &[Topic::Hazard];
}

impl Group for Fields {
    const TOPICS: &[Topic] = &[Topic::Field];
}

#[derive(Clone)]
enum Value {
    Number(f64),
    Pair(f64, f64),
    Five([f64; 5]),
    Size(CellSize),
    /// A count, or a word's place among its choices.
    Whole(usize),
    On,
    File(PathBuf),
    /// A number or a file for each storey.
    Several(Vec<Value>),
}

impl Value {
    fn sheets(&self) -> Vec<Source<'_>> {
        let values = match self {
            Self::File(_) => std::slice::from_ref(self),
            Self::Several(values) => values,
            _ => &[],
        };
        let sources = values.iter().filter_map(|value| match value {
            Self::File(path) => Some(Source::File(path)),
            Self::Number(number) => Some(Source::Everywhere(*number)),
            _ => None,
        });
        sources.collect()
    }
}

/// The flags of a group that were given.
pub struct RuleArgs<G> {
    given: Vec<(&'static Keyword, Value)>,
    group: PhantomData<G>,
}

impl<G> RuleArgs<G> {
    /// A rule that was given as [`files`](Self::files) or [`sheets`](Self::sheets) is left to the caller.
    pub fn apply(&self, query: Query) -> Query {
        self.apply_except(query, &[])
    }

    pub fn apply_except(&self, mut query: Query, names: &[&str]) -> Query {
        for (keyword, value) in self.given.iter().filter(|(keyword, _)| !names.contains(&keyword.name)) {
            query = match (keyword.form, value) {
                (_, Value::File(_) | Value::Several(_)) => query,
                (Form::Number(set), &Value::Number(number)) => set(query, number),
                (Form::Five(_, set), &Value::Five(numbers)) => set(query, numbers),
                (Form::Size(_, set), &Value::Size(size)) => set(query, size),
                (Form::Slope(words, set), &Value::Whole(place)) => set(query, words[place].1.clone()),
                (Form::Pair(_, set), &Value::Pair(first, second)) => set(query, first, second),
                (Form::Count(set) | Form::Whole(set) | Form::Word(_, set), &Value::Whole(whole)) => {
                    set(query, whole)
                }
                (Form::Switch(set), Value::On) => set(query, true),
                _ => unreachable!("a flag's parser is chosen by its form"),
            };
        }
        query
    }

    /// The files that were given in place of values.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.given.iter().flat_map(|(_, value)| value.sheets()).filter_map(|source| match source {
            Source::File(path) => Some(path),
            Source::Everywhere(_) => None,
        })
    }

    /// Those of a rule that was given as a layer, and not as one number.
    pub fn sheets(&self, name: &str) -> Vec<Source<'_>> {
        let given = self.given.iter().find(|(keyword, _)| keyword.name == name);
        given.map_or(Vec::new(), |(_, value)| value.sheets())
    }

    pub fn has(&self, name: &str) -> bool {
        self.given.iter().any(|(keyword, _)| keyword.name == name)
    }

    /// Notes the flags that were given but cannot have an effect on `query`.
    pub fn note_idle(&self, query: &Query) {
        let (rules, hazard) = (query.rules(), query.hazard());
        let has_fire = hazard.fires().any(|(cells, _)| !cells.is_empty());
        let has_diagonals = rules.moves != Moves::Four || (has_fire && hazard.fire_moves() != Moves::Four);
        for (keyword, _) in &self.given {
            let cause = match (keyword.topic, keyword.name) {
                (Topic::Diagonals, _) if !has_diagonals => "without --moves 8",
                (_, FIRE_PACE | "fire_moves") if !has_fire => "without a fire",
                (_, "langmuir") if rules.slope != Slope::Langmuir => "without --slope langmuir",
                (_, PERIOD) if query.closures().is_empty() => "without closures",
                (_, HAZARD_DURATION | "shelter") if hazard.is_empty() => "without a hazard",
                (Topic::Hazard, _) if hazard.is_empty() && query.closures().is_empty() => "without a hazard",
                (_, "breach_cost") if rules.budget() == 0 => "without --breaches",
                (_, "facing") if rules.turn_cost == 0.0 => "without --turn-cost",
                (_, "breaches") if rules.body > 1 && rules.budget() > 0 => {
                    "with a --body above 1, which breaks no walls"
                }
                _ => continue,
            };
            output::note(&format!("--{} has no effect {cause}", flag(keyword)));
        }
    }
}

fn keywords<G: Group>() -> impl Iterator<Item = &'static Keyword> {
    KEYWORDS.iter().filter(|keyword| G::TOPICS.contains(&keyword.topic))
}

fn flag(keyword: &Keyword) -> String {
    keyword.name.replace('_', "-")
}

/// For a word that is no value, for the reason `why`.
fn file(name: &str, why: &str) -> Result<Value, String> {
    match values::is_there(name) {
        true => Ok(Value::File(name.into())),
        false => Err(format!("{why}; nor is there a file with this name")),
    }
}

fn argument(keyword: &Keyword) -> Arg {
    let mut help = keyword.help.to_owned();
    let layered = LAYERED.iter().find(|(name, _)| *name == keyword.name);
    let argument = Arg::new(keyword.name).long(flag(keyword));
    let argument = match keyword.form {
        Form::Size(words, _) => {
            const SIZES: &str = "X|W,H|map|ground";
            let parse = move |text: &str| {
                if let Some(&(_, size)) = words.iter().find(|(word, _)| *word == text) {
                    return Ok::<_, String>(Value::Size(size));
                }
                let (width, height) = text.split_once(',').unwrap_or((text, text));
                let side = |side| values::number(side).map_err(|why| format!("{why}; expected {SIZES}"));
                Ok(Value::Size(CellSize::Sides(side(width)?, side(height)?)))
            };
            argument.value_name(SIZES).value_parser(parse).allow_negative_numbers(true)
        }
        Form::Five(form, _) => {
            let parse = move |text: &str| {
                let numbers: Vec<f64> = text.split(',').map(values::number).collect::<Result<_, _>>()?;
                numbers.try_into().map(Value::Five).map_err(|_| format!("expected {form}"))
            };
            argument.value_name(form).value_parser(parse).allow_hyphen_values(true)
        }
        Form::Slope(words, _) => {
            let choices: Vec<&str> = words.iter().map(|(word, _)| *word).collect();
            let name = format!("{}|FILE", choices.join("|"));
            let parse = move |text: &str| match choices.iter().position(|word| *word == text) {
                Some(place) => Ok(Value::Whole(place)),
                None => file(text, &format!("expected {}", choices.join(" or "))),
            };
            argument.value_name(name).value_parser(parse)
        }
        Form::Number(_) if layered.is_some() => {
            help.extend(layered.map(|(_, more)| format!("{more} (one number, or once for each storey)")));
            let may_be_infinite = keyword.name == HAZARD_DURATION;
            let parse = move |text: &str| match text {
                "inf" if may_be_infinite => Ok(Value::Number(f64::INFINITY)),
                _ => values::number(text).map(Value::Number).or_else(|why| file(text, &why)),
            };
            argument
                .value_name("X|FILE")
                .value_parser(parse)
                .allow_negative_numbers(true)
                .action(ArgAction::Append)
        }
        Form::Number(_) => argument
            .value_name("X")
            .value_parser(values::number.map(Value::Number))
            .allow_negative_numbers(true),
        Form::Count(_) => argument
            .value_name("N|any")
            .value_parser(values::budget.map(Value::Whole))
            .allow_negative_numbers(true),
        Form::Whole(_) => {
            let parse = |text: &str| text.parse().map(Value::Whole).map_err(|_| "expected a whole number");
            argument.value_name("N").value_parser(parse).allow_negative_numbers(true)
        }
        Form::Pair(form, _) => {
            let parse = move |text: &str| {
                let (first, second) = text.split_once(':').ok_or(format!("expected {form}"))?;
                Ok::<_, String>(Value::Pair(values::number(first)?, values::number(second)?))
            };
            argument.value_name(form).value_parser(parse).allow_hyphen_values(true)
        }
        Form::Switch(_) => argument.action(ArgAction::SetTrue),
        Form::Word(words, _) => {
            let place = |given: String| words.iter().position(|word| *word == given).map(Value::Whole);
            let parser =
                PossibleValuesParser::new(words).try_map(move |given| place(given).ok_or("not a choice"));
            argument.value_name(keyword.name.to_uppercase()).value_parser(parser)
        }
    };
    if let Some(usual) = keyword.usual() {
        help += &format!(" [default: {usual}]");
    }
    argument.help(help)
}

impl<G: Group> clap::Args for RuleArgs<G> {
    fn augment_args(command: Command) -> Command {
        command.args(keywords::<G>().map(argument))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<G: Group> clap::FromArgMatches for RuleArgs<G> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for keyword in keywords::<G>() {
            let value = match keyword.form {
                Form::Switch(_) => matches.get_flag(keyword.name).then_some(Value::On),
                _ => matches.get_many::<Value>(keyword.name).and_then(|mut values| match values.len() {
                    1 => values.next().cloned(),
                    _ => Some(Value::Several(values.cloned().collect())),
                }),
            };
            if let Some(value) = value {
                given.push((keyword, value));
            }
        }
        Ok(Self { given, group: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
