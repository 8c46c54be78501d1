//! The flags that are made from the engine's table of rules, which also holds their help and defaults.

use std::marker::PhantomData;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command};
use gridway::{CellSize, Form, KEYWORDS, Keyword, Moves, Query, Slope, Topic};

use super::values;
use crate::output;

/// The one number that can also be a layer.
pub const FIRE_PACE: &str = "fire_pace";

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
}

/// The flags of a group that were given.
pub struct RuleArgs<G> {
    given: Vec<(&'static Keyword, Value)>,
    group: PhantomData<G>,
}

impl<G> RuleArgs<G> {
    /// A rule that was given as a [`file`](Self::file) is left to the caller.
    pub fn apply(&self, mut query: Query) -> Query {
        for (keyword, value) in &self.given {
            query = match (keyword.form, value) {
                (_, Value::File(_)) => query,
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

    /// The file that was given for a rule, in place of a value.
    pub fn file(&self, name: &str) -> Option<&PathBuf> {
        self.given.iter().find_map(|(keyword, value)| match value {
            Value::File(path) if keyword.name == name => Some(path),
            _ => None,
        })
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
                (Topic::Hazard, _) if hazard.is_empty() => "without a hazard",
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
        Form::Number(_) if keyword.name == FIRE_PACE => {
            help += ", or a layer of the times that it takes to enter each; no-data never burns";
            let parse = |text: &str| values::number(text).map(Value::Number).or_else(|why| file(text, &why));
            argument.value_name("X|FILE").value_parser(parse).allow_negative_numbers(true)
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
                _ => matches.get_one(keyword.name).cloned(),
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
