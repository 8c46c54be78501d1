//! Text as editors and spreadsheets save it.

use std::borrow::Cow;

/// Whether text that begins so is UTF-16: it has a byte-order mark, or an ASCII character in two bytes.
pub fn is_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=0x7f, 0, ..] | [0, 1..=0x7f, ..])
}

/// Reads UTF-8 or UTF-16, and anything else as Latin-1. Bytes that make no sense become characters that no
/// format accepts, so the parser reports their place.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    Encoding::of(bytes).decode(bytes)
}

#[derive(Clone, Copy)]
pub(crate) enum Encoding {
    /// UTF-8 or Latin-1.
    Bytes,
    /// With the order of its bytes.
    Utf16(fn([u8; 2]) -> u16),
}

impl Encoding {
    /// That of text that begins so.
    pub fn of(bytes: &[u8]) -> Self {
        match is_utf16(bytes) {
            true if matches!(bytes[0], 0 | 0xfe) => Self::Utf16(u16::from_be_bytes),
            true => Self::Utf16(u16::from_le_bytes),
            false => Self::Bytes,
        }
    }

    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        if let Self::Utf16(unit) = self {
            let (pairs, rest) = bytes.as_chunks();
            let units = pairs.iter().map(|&pair| unit(pair)).chain(rest.iter().map(|_| 0xfffd));
            let characters =
                char::decode_utf16(units).map(|unit| unit.unwrap_or(char::REPLACEMENT_CHARACTER));
            return characters.skip_while(|&character| character == '\u{feff}').collect();
        }
        let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
        str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(char::from).collect(), Cow::Borrowed)
    }

    /// At most the bytes that [`decode`](Self::decode) takes besides its input.
    pub fn decoded_bytes(self, bytes: &[u8]) -> usize {
        let wide = || bytes.iter().filter(|byte| !byte.is_ascii()).count();
        match self {
            Self::Utf16(unit) => {
                bytes.as_chunks().0.iter().map(|&pair| if unit(pair) < 0x80 { 1 } else { 3 }).sum()
            }
            Self::Bytes if str::from_utf8(bytes).is_ok() => 0,
            Self::Bytes => bytes.len() + wide(),
        }
    }

    /// How many of these bytes are whole lines. A CR at the very end may be the first half of a CRLF.
    pub fn end_of_lines(self, bytes: &[u8]) -> usize {
        let size = if matches!(self, Self::Bytes) { 1 } else { 2 };
        let units = bytes.len() / size;
        let ends_a_line = |index: &usize| {
            let unit = match self {
                Self::Bytes => bytes[*index].into(),
                Self::Utf16(unit) => unit([bytes[2 * index], bytes[2 * index + 1]]),
            };
            unit == u16::from(b'\n') || (unit == u16::from(b'\r') && index + 1 < units)
        };
        (0..units).rfind(ends_a_line).map_or(0, |index| (index + 1) * size)
    }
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

/// The first line, whichever of LF, CRLF and CR ends it, and what follows it.
pub(crate) fn first_line(text: &str) -> Option<(&str, &str)> {
    let end = memchr::memchr2(b'\n', b'\r', text.as_bytes()).or((!text.is_empty()).then_some(text.len()))?;
    let (line, rest) = text.split_at(end);
    // Text pasted from a chat or a README comes between fences, which count as blank lines.
    let line = if line.starts_with("```") { &line[..0] } else { line };
    Some((line, rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or("")))
}

/// Every line, with its number from 1.
pub(crate) fn raw_lines(mut text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(std::iter::from_fn(move || {
        let line;
        (line, text) = first_line(text)?;
        Some(line)
    }))
}

/// The lines that are not blank.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let trimmed =
        raw_lines(text).map(|(number, line)| Line { number, text: line.trim_end_matches(is_blank) });
    trimmed.filter(|line| !line.text.is_empty())
}
