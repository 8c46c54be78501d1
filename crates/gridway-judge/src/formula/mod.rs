//! The arithmetic of problem files: Python's expressions, without loops or lists.

mod evaluate;
mod parse;
mod template;
mod tree;

pub(crate) use self::evaluate::{Facts, Value};
pub(crate) use self::parse::{Vocabulary, WORDS, is_name};
pub(crate) use self::template::{Style, Template};
pub(crate) use self::tree::{Formula, Name, Scope, Total};
