//! XML within the memory limit, with errors that give the line.

use std::fmt::Display;

use roxmltree::{Document, Node, ParsingOptions};

use crate::Error;
use crate::error::Result;
use crate::options::Options;

/// What the parser sets aside for each tag or attribute, with the white space after it.
const BYTES_A_NODE: usize = 160;
/// The parser calls itself for each level. Tiled's groups and GDAL's metadata need a few.
const MOST_DEPTH: isize = 100;

/// What the tree of a text takes.
pub(crate) fn bytes_for(text: &str) -> usize {
    let nodes = memchr::memchr2_iter(b'<', b'=', text.as_bytes()).count();
    // Text with Windows' line ends is copied.
    nodes.saturating_mul(BYTES_A_NODE).saturating_add(text.len())
}

pub(crate) fn parse<'a>(text: &'a str, options: &Options) -> Result<Document<'a>> {
    options.admit_bytes(bytes_for(text))?;
    if depth(text) > MOST_DEPTH {
        return Err(Error::new(format!("the XML is nested more than {MOST_DEPTH} deep")));
    }
    // Old Tiled maps name a document type.
    let parsing = ParsingOptions { allow_dtd: !text.contains("<!ENTITY"), ..ParsingOptions::default() };
    Document::parse_with_options(text.trim_start(), parsing)
        .map_err(|error| Error::caused_by(format!("this is not whole, valid XML: {error}"), error))
}

/// How deep the elements are nested.
fn depth(text: &str) -> isize {
    let (mut depth, mut most) = (0, 0);
    for tag in text.split('<').skip(1) {
        if tag.starts_with('/') {
            depth = (depth - 1).max(0);
        } else if !tag.starts_with(['!', '?']) && !tag.trim_end().ends_with("/>") {
            depth += 1;
            most = depth.max(most);
        }
    }
    most
}

pub(crate) fn error(node: Node, message: impl Display) -> Error {
    let line = node.document().text_pos_at(node.range().start).row;
    Error::on_line(line as usize, format!("<{}>: {message}", node.tag_name().name()))
}

pub(crate) fn children<'a>(node: Node<'a, 'a>, name: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

pub(crate) fn child<'a>(node: Node<'a, 'a>, name: &'static str) -> Option<Node<'a, 'a>> {
    children(node, name).next()
}

pub(crate) fn text<'a>(node: Node<'a, 'a>) -> &'a str {
    node.text().unwrap_or("").trim()
}

pub(crate) fn number<'a>(node: Node<'a, 'a>) -> Result<f64> {
    text(node).parse().map_err(|_| error(node, "expected a number"))
}
