//! Tells a LeetCode solution, which is only a class, from a whole program.

use std::io;

use super::compile::{Language, Method};
use crate::built_in::PROBLEMS;
use crate::problem::Problem;

/// The method to call, or `None` for a program that reads its own input.
///
/// # Errors
/// If the source is only a class, and not one that this problem can call.
pub(super) fn method<'a>(
    problem: &'a Problem,
    source: &str,
    language: Language,
) -> io::Result<Option<Method<'a>>> {
    let source = Words::of(source, language);
    let can_call = matches!(language, Language::Python | Language::Cpp | Language::Java);
    match problem.method() {
        Some(name) if can_call && source.has_class() && source.has(name) => {
            Ok(Some(Method { name, arguments: problem.layout.parts.len() }))
        }
        _ if source.is_program() => Ok(None),
        Some(_) if !can_call => Err(io::Error::other(
            "a LeetCode solution can be a class in Python, C++ or Java; in this language, give a program that reads \
             each argument from a line and prints the result",
        )),
        Some(name) if source.has_class() => Err(io::Error::other(format!(
            "{} calls {name}, which this class Solution lacks{}",
            problem.id,
            source.hint()
        ))),
        Some(name) => Err(io::Error::other(format!(
            "expected a class Solution with the method {name}, or a whole program"
        ))),
        None if source.has_class() => Err(io::Error::other(format!(
            "this is a class Solution as LeetCode takes it, but {} needs a program that reads standard input and prints \
             the answer{}",
            problem.id,
            source.hint()
        ))),
        None => Ok(None),
    }
}

/// For a file that an interpreter is given as it is.
pub(super) fn is_only_class(source: &str, language: Language) -> bool {
    let source = Words::of(source, language);
    source.has_class() && !source.is_program()
}

struct Words<'a> {
    words: Vec<&'a str>,
    language: Language,
}

impl<'a> Words<'a> {
    /// Without those in comments that run to the end of a line.
    fn of(source: &'a str, language: Language) -> Self {
        let comment = if language == Language::Python { "#" } else { "//" };
        let code = source.lines().map(|line| line.split_once(comment).map_or(line, |(code, _)| code));
        let words = code
            .flat_map(|line| line.split(|character: char| !character.is_alphanumeric() && character != '_'));
        Self { words: words.filter(|word| !word.is_empty()).collect(), language }
    }

    fn has(&self, word: &str) -> bool {
        self.words.contains(&word)
    }

    fn has_class(&self) -> bool {
        self.words.windows(2).any(|pair| matches!(pair, ["class" | "struct" | "impl", "Solution"]))
    }

    /// Python has no `main`, but a program must read something.
    fn is_program(&self) -> bool {
        match self.language {
            Language::Python => {
                !self.has_class() || ["input", "stdin", "open", "read"].iter().any(|word| self.has(word))
            }
            _ => self.has("main"),
        }
    }

    /// Names the problem whose method the source has.
    fn hint(&self) -> String {
        for built_in in PROBLEMS {
            if let Some(method) = built_in.problem().method().filter(|method| self.has(method)) {
                return format!(". It has {method}, so try: gridway stress {}", built_in.id);
            }
        }
        ". For another LeetCode problem, write a problem file with method = \"NAME\"".into()
    }
}
