//! The names of the npm package, from its types. Its own tests hold it to those.

use super::listing::{self, Lines};
use crate::support::root;

fn first_word(text: &str) -> &str {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap()
}

/// A line for each declaration, each of its members, and each word that one of those takes.
fn list(types: &str) -> Lines {
    let (mut lines, mut owner) = (Lines::new(), "");
    for line in types.lines().filter(|line| !line.trim_start().starts_with(['/', '*'])) {
        let declared = ["interface ", "class ", "type "].iter().find_map(|word| line.split_once(word));
        let member = line.strip_prefix("  ").map(|rest| first_word(rest.trim_start_matches("readonly ")));
        let title = match (declared, member) {
            (Some((_, rest)), None) => {
                owner = first_word(rest);
                owner.to_owned()
            }
            (_, None | Some("")) => owner.to_owned(),
            (_, Some(member)) => format!("{owner}.{member}"),
        };
        lines.extend(line.split('"').skip(1).step_by(2).map(|word| format!("{title}  value {word}")));
        lines.extend((!title.is_empty()).then_some(title));
    }
    lines
}

#[test]
fn the_names_of_the_npm_package() {
    let lines = list(&std::fs::read_to_string(root().join("js/src/index.d.ts")).unwrap());
    for line in ["Grid.shape", "Searchable.eachStart", "AllRules.corners  value one", "Cause  value walls"] {
        assert!(lines.contains(line), "{line}");
    }
    listing::expect("javascript.txt", &lines);
}
