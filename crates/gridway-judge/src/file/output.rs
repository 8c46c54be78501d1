//! The `[output]` table.

use super::document::Node;
use super::names;
use crate::error::Result;
use crate::formula::{Template, Vocabulary};
use crate::layout::Layout;
use crate::question::{Output, Printed};

pub(super) fn output(node: Node, layout: &Layout) -> Result<Output> {
    let table = node.table()?;
    table.check_keys(&["answer", "no_route"], "a key of [output]")?;
    let answer = table
        .get("answer")
        .ok_or_else(|| table.spot().error("[output] needs an answer, such as \"{steps}\""))?;
    let vocabulary = names::of_route(layout);
    if let Some(name) = answer.as_text().and_then(|text| text.split([' ', '+', '-']).next())
        && !answer.text()?.contains('{')
        && vocabulary.names.iter().any(|(known, ..)| *known == name)
    {
        return Err(answer.spot().error(format!(
            "this would print the word {name}; put a formula in braces, as in \"{{{name}}}\""
        )));
    }
    let no_route = table.get("no_route").map(|node| template(node, &names::of_case(layout))).transpose()?;
    Ok(Output::Printed(Box::new(Printed { answer: template(answer, &vocabulary)?, no_route })))
}

fn template(node: Node, vocabulary: &Vocabulary) -> Result<Template> {
    match node.as_number() {
        Some(number) => Template::parse(&number.to_string(), node.spot(), vocabulary),
        // Each case's output gets its line break anyway.
        None => Template::parse(
            node.text()?.strip_suffix('\n').unwrap_or(node.text()?),
            node.text_spot(),
            vocabulary,
        ),
    }
}
