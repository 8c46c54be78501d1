//! The problems that come with gridway. Each is a file in `problems/`.

use crate::problem::Problem;
use crate::question::Output;

/// A problem's file. It is parsed only when it is wanted, as that takes as long as solving a small input.
pub struct BuiltIn {
    /// The name on the command line.
    pub id: &'static str,
    text: &'static str,
}

/// Every problem, by name.
pub static PROBLEMS: &[BuiltIn] = include!(concat!(env!("OUT_DIR"), "/problems.rs"));

impl BuiltIn {
    /// The one with this id.
    pub fn named(id: &str) -> Option<&'static Self> {
        PROBLEMS.iter().find(|problem| problem.id == id)
    }

    /// The problem that the file describes, with the little that no file can say.
    pub fn problem(&self) -> Problem {
        let mut problem = Problem::parse(self.id, self.text).expect("a built-in problem is well formed");
        match self.id {
            "boj1584" => problem.generates_zones = true,
            "cses1194" => problem.output = Some(Output::AnyPath),
            _ => {}
        }
        problem
    }
}
