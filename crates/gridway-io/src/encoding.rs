//! Text as editors and spreadsheets save it.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// A code page is guessed from this many bytes, from the first beyond ASCII on. Guessing is slow.
const GUESSED_BYTES: usize = 16 << 10;

/// The encoding that the first bytes show: by a byte-order mark, or by an ASCII character in two bytes.
fn evident(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [1..=0x7f, 0, ..] => Some(UTF_16LE),
        [0, 1..=0x7f, ..] => Some(UTF_16BE),
        _ => Encoding::for_bom(bytes).map(|(encoding, _)| encoding),
    }
}

/// Whether text that begins so is UTF-16.
pub fn is_utf16(bytes: &[u8]) -> bool {
    evident(bytes).is_some_and(|encoding| encoding != UTF_8)
}

/// The encoding of a text that is these bytes, or that only begins with them.
pub(crate) fn encoding_of(bytes: &[u8], is_whole: bool) -> &'static Encoding {
    evident(bytes).unwrap_or_else(|| {
        // The detector would say the same of UTF-8, but far more slowly.
        if Encoding::utf8_valid_up_to(bytes) == bytes.len() {
            return UTF_8;
        }
        let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + GUESSED_BYTES);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[..end], is_whole && end == bytes.len());
        detector.guess(None, Utf8Detection::Allow)
    })
}

/// Reads UTF-8, UTF-16 or a code page. Bytes that make no sense become characters that no format accepts, so the
/// parser reports their place.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_of(bytes, true).decode_with_bom_removal(bytes).0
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
