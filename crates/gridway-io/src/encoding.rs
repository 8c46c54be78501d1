//! Text as editors and spreadsheets save it.

use std::borrow::Cow;

/// Whether text that begins so is UTF-16: it has a byte-order mark, or an ASCII character in two bytes.
pub fn is_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=0x7f, 0, ..] | [0, 1..=0x7f, ..])
}

/// Reads UTF-8 or UTF-16, and anything else as Latin-1. Bytes that make no sense become characters that no
/// format accepts, so the parser reports their place.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if is_utf16(bytes) {
        let unit = if matches!(bytes[0], 0 | 0xfe) { u16::from_be_bytes } else { u16::from_le_bytes };
        let (pairs, rest) = bytes.as_chunks();
        let units = pairs.iter().map(|&pair| unit(pair)).chain(rest.iter().map(|_| 0xfffd));
        let characters = char::decode_utf16(units).map(|unit| unit.unwrap_or(char::REPLACEMENT_CHARACTER));
        return characters.skip_while(|&character| character == '\u{feff}').collect();
    }
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(char::from).collect(), Cow::Borrowed)
}

/// White space of any kind, with the invisible characters that pasting leaves and DOS's end of file.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}' | '\u{1a}')
}

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// From 1.
    pub number: usize,
    /// Without trailing white space.
    pub text: &'a str,
}

impl<'a> Line<'a> {
    /// The column, from 1, at which one of this line's words begins.
    pub fn column_of(self, word: &str) -> usize {
        self.text[..word.as_ptr() as usize - self.text.as_ptr() as usize].chars().count() + 1
    }

    pub fn words(self) -> impl Iterator<Item = &'a str> + Clone {
        self.text.split(is_blank).filter(|word| !word.is_empty())
    }
}

/// Every line, whichever of LF, CRLF and CR ends it, with its number from 1.
pub(crate) fn raw_lines(mut text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(std::iter::from_fn(move || {
        let end =
            memchr::memchr2(b'\n', b'\r', text.as_bytes()).or((!text.is_empty()).then_some(text.len()))?;
        let (line, rest) = text.split_at(end);
        text = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or("");
        // Text pasted from a chat or a README comes between fences, which count as blank lines.
        Some(if line.starts_with("```") { &line[..0] } else { line })
    }))
}

/// The lines that are not blank.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let trimmed =
        raw_lines(text).map(|(number, line)| Line { number, text: line.trim_end_matches(is_blank) });
    trimmed.filter(|line| !line.text.is_empty())
}
