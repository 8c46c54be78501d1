//! From a case of the input to the engine's query, and from its answer to the judge's output.

pub(crate) mod any_path;
mod case;
mod ground;
mod keywords;
mod output;
mod places;
mod rules;

pub(crate) use self::case::Case;
pub(crate) use self::output::{Output, Printed};
pub(crate) use self::places::{Array, Places};
pub(crate) use self::rules::{Goal, Question, Rule, Setting, Sheet, Site};
