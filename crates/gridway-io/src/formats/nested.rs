//! Nested lists as Python, JSON, C and NumPy print them: `[[0, 1], [0, 0]]`, or rows as strings.

use std::borrow::Cow;

use super::table::records::{self, BYTES_A_FIELD, BYTES_A_RECORD, Record};
use crate::Error;
use crate::encoding::{is_blank, lines};
use crate::error::Result;
use crate::legend::Characters;
use crate::options::Options;
use crate::raster::Raster;

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];

/// Where the outer list opens, after any `grid =` or `np.array(`.
fn opening(text: &str) -> Option<usize> {
    let first = lines(text).next()?.text;
    let line_start = first.as_ptr() as usize - text.as_ptr() as usize;
    let name = first.find('=').map_or(0, |sign| sign + 1);
    let start = line_start + first[name..].find("array(").map_or(name, |call| name + call + "array(".len());
    let list = text[start..].trim_start_matches(is_blank);
    let inside = list.strip_prefix(OPENING)?.trim_start_matches(is_blank);
    (inside.starts_with(OPENING) || inside.starts_with(QUOTES)).then_some(text.len() - list.len())
}

pub(crate) fn looks_like_one(text: &str) -> bool {
    opening(text).is_some()
}

/// Without `characters`, only numbers are allowed.
pub(crate) fn read(text: &str, characters: Option<&Characters>, options: &Options) -> Result<Raster> {
    let start = opening(text)
        .ok_or_else(|| Error::on_line(1, "expected a list of rows, such as [[0, 1], [0, 0]]"))?;
    let mut rest = &text[start..];
    let (mut rows, mut depth, mut line) = (Vec::<Record>::new(), 0, 1 + text[..start].matches('\n').count());
    let mut follows_comma = false;
    // The rows are counted against the limit as they are read; the system is asked now, for a usual list.
    let (mut bytes, usual) = (0, text.len().saturating_mul(BYTES_A_FIELD / 2));
    if options.has_room_for(usual) {
        options.admit_bytes(usual)?;
    }
    loop {
        let fail = |cause: &str| {
            let before = &text[..text.len() - rest.len()];
            Err(Error::at(
                line,
                before.chars().rev().take_while(|&character| character != '\n').count() + 1,
                cause,
            ))
        };
        let Some(character) = rest.chars().next() else { return fail("the file ends before the list does") };
        let mut length = character.len_utf8();
        let mut field = None;
        match character {
            '\n' => line += 1,
            ',' if follows_comma => return fail("there is no value before this comma"),
            _ if character == ',' || is_blank(character) => {}
            _ if OPENING.contains(&character) && depth == 2 => {
                return fail("a map has two dimensions, and this opens a third");
            }
            _ if OPENING.contains(&character) => {
                depth += 1;
                if depth == 2 {
                    bytes += BYTES_A_RECORD;
                    rows.push(Record::new(line, Vec::new()));
                }
            }
            _ if CLOSING.contains(&character) => {
                depth -= 1;
                if let Some(row) = rows.last_mut() {
                    row.fields.shrink_to_fit();
                }
            }
            _ if QUOTES.contains(&character) => {
                let Some((string, _)) =
                    rest[1..].split_once(character).filter(|(string, _)| !string.contains('\n'))
                else {
                    return fail("this string is not closed");
                };
                length = string.len() + 2;
                if depth == 1 {
                    bytes += BYTES_A_RECORD + string.len() * BYTES_A_FIELD;
                    options.check_room(bytes)?;
                    rows.push(Record::new(line, records::characters(string)));
                } else {
                    field = Some(string);
                }
            }
            _ if rest.starts_with("...") => {
                return fail("the array was printed with rows or columns left out; save it with numpy.save");
            }
            _ if depth == 1 => return fail("expected a row in brackets or quotes"),
            _ => {
                length = rest
                    .find(|next| next == ',' || is_blank(next) || CLOSING.contains(&next))
                    .unwrap_or(rest.len());
                field = Some(&rest[..length]);
            }
        }
        if let Some((row, field)) = rows.last_mut().zip(field) {
            bytes += BYTES_A_FIELD;
            row.fields.push(Cow::Borrowed(field));
        }
        options.check_room(bytes)?;
        follows_comma = character == ',' || (follows_comma && is_blank(character));
        rest = &rest[length..];
        if depth == 0 {
            break;
        }
    }
    // What may follow is the end of a statement, such as `, dtype=uint8);`.
    if rest.contains(OPENING) || rest.trim_matches(is_blank).contains('\n') {
        return Err(Error::on_line(line, "there is more after the end of the list"));
    }
    super::table::read_rows(rows, characters, options)
}
