//! Maps of the Moving AI benchmarks. Trees are walls; water and what is out of bounds are blocked.

use gridway::{Legend, Symbol};

use super::text;
use crate::encoding::{Line, lines};
use crate::error::Result;
use crate::legend::Characters;
use crate::options::Options;
use crate::{Error, MapFile};

pub(crate) fn read(text: &str, options: &Options) -> Result<MapFile> {
    let options = &text::holding_lines(text, options)?;
    let mut lines = lines(text);
    let (mut height, mut width) = (None, None);
    for line in lines.by_ref() {
        let words: Vec<String> = line.words().take(3).map(str::to_lowercase).collect();
        let size = |word: &str| match word.parse::<usize>() {
            Ok(size) => Ok(Some((size, line.number))),
            Err(_) => Err(Error::on_line(line.number, format!("the {} must be a whole number", words[0]))),
        };
        match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["map"] => break,
            ["type", _] => {}
            ["height", value] => height = size(value)?,
            ["width", value] => width = size(value)?,
            _ => {
                return Err(Error::on_line(
                    line.number,
                    "expected one of: type octile, height H, width W, map",
                ));
            }
        }
    }
    let (height, width) =
        height.zip(width).ok_or_else(|| Error::on_line(1, "the header needs a height and a width"))?;
    let rows: Vec<Line> = lines.collect();
    let found = [rows.len(), rows.first().map_or(0, |&row| text::cells(row).count())];
    for ((name, (declared, line)), found) in [("height", height), ("width", width)].into_iter().zip(found) {
        if declared != found {
            return Err(Error::on_line(
                line,
                format!("the {name} is given as {declared}, but the map's is {found}"),
            ));
        }
    }
    let legend = Legend::empty()
        .with(b".GSgs", Symbol::Floor)
        .with(b"Tt", Symbol::Wall)
        .with(b"@OWow", Symbol::Blocked);
    let map = text::build(
        &rows,
        &Characters::new(legend),
        "those are . G S open, T tree, @ O out of bounds, W water",
        options,
    )?;
    Ok(map.into())
}
