//! The answer to one query, while it waits for its turn to be written.

use std::io::{self, Write};

use super::style::{Answer, Entry, Writer};
use crate::memory;

/// The text of a path of more cells than this is not held beside the path, but written straight out.
const LONG_PATH: usize = 1 << 12;

pub struct Line {
    body: Body,
    /// Whether the route has its published length.
    pub matches: bool,
    pub is_error: bool,
    /// Empty unless it is wanted.
    pub plan: String,
}

enum Body {
    /// Made by the thread that searched, as that can take as long as the search.
    Text(Vec<u8>),
    Long(Box<Entry>),
}

impl Line {
    pub fn new(entry: Entry, writer: &Writer) -> Self {
        let (matches, is_error) = (entry.matches(), matches!(entry.answer, Answer::Invalid(_)));
        let body =
            if writer.shows_paths() && entry.route().is_some_and(|route| route.path().len() > LONG_PATH) {
                Body::Long(Box::new(entry))
            } else {
                let mut text = Vec::with_capacity(128);
                writer.write(&entry, &mut text).expect("writing to memory succeeds");
                Body::Text(text)
            };
        Self { body, matches, is_error, plan: String::new() }
    }

    /// What it holds on the heap.
    pub fn bytes(&self) -> usize {
        let body = match &self.body {
            Body::Text(text) => text.capacity(),
            Body::Long(entry) => entry.route().map_or(0, memory::of_route),
        };
        body + self.plan.capacity()
    }

    pub fn write(&self, writer: &Writer, out: &mut dyn Write) -> io::Result<()> {
        match &self.body {
            Body::Text(text) => out.write_all(text),
            Body::Long(entry) => writer.write(entry, out),
        }
    }
}
