//! PNG pictures and GIF animations.

mod animation;
mod canvas;
mod closures;
mod colours;
mod ground;
mod key;
mod legend;
mod links;
mod one_way;
mod routes;
mod sheet;
mod signs;
mod stage;
mod waits;

use std::io::{self, Write};

use gridway::{Building, Cell, Field, Grid, Kind};

pub use self::animation::{gif, gif_bytes};
use self::canvas::Canvas;
use self::colours::Rgb;
use self::key::Key;
use self::sheet::{Sheet, average};
use self::signs::Signs;
use self::stage::Stage;
use crate::Scene;
use crate::layout::{Layout, cells};
use crate::scene::range;

/// Pixels along the map's longer side.
const ROOM: usize = 1000;
/// A legend shows no more characters of a name than this.
const LONGEST_NAME: usize = 28;

/// About the most memory that a PNG of a map of these rows and columns takes: the blank sheet and the picture,
/// or the picture and its packed form.
pub fn png_bytes(shape: (usize, usize), building: Option<&Building>) -> usize {
    Sheet::most_pixels(&Layout::stacked(shape, building).wide(), ROOM) * 2 * size_of::<Rgb>()
        + canvas::font_bytes()
}

/// Writes the scene with all of time at once.
///
/// # Errors
/// If `out` fails.
pub fn png(scene: Scene, out: &mut dyn Write) -> io::Result<()> {
    let stage = Stage::new(scene, ROOM, &[f64::INFINITY]);
    let canvas = stage.at(0, stage.spots());
    drop(stage);
    encode(&canvas, out)
}

/// Writes a field over the scene's map as a heat map. `infinities` say what infinity and minus infinity mean.
///
/// # Errors
/// If `out` fails.
pub fn heat_map(scene: Scene, field: &Field, infinities: [&str; 2], out: &mut dyn Write) -> io::Result<()> {
    const ENDS: [(f64, Rgb); 2] = [(f64::INFINITY, colours::FLOOR), (f64::NEG_INFINITY, [240, 134, 48])];
    let (grid, finite) = (&scene.map.grid, range(field.finite().map(|(_, value)| value)));
    let mut keys = Vec::from_iter(finite.map(|range| Key::Scale(colours::of_heat, range, "value".into())));
    let present = ENDS
        .into_iter()
        .zip(infinities)
        .filter(|((end, _), _)| floor(grid).any(|cell| field.get(cell) == Some(*end)));
    keys.extend(present.map(|((_, colour), meaning)| Key::Swatch(colour, meaning.into())));
    let colour = |cell| {
        let value = field.get(cell).unwrap_or(f64::INFINITY);
        let end = ENDS.into_iter().find(|(end, _)| *end == value).map(|(_, colour)| colour);
        end.unwrap_or_else(|| colours::of_heat(colours::share(value, finite.unwrap_or_default())))
    };
    paint_floor(scene, keys, colour, out)
}

/// Writes the scene's map with a colour for each region. `region_at` gives an index into their `names`.
///
/// # Errors
/// If `out` fails.
pub fn regions(
    scene: Scene,
    names: &[String],
    region_at: &dyn Fn(Cell) -> Option<usize>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (mut is_shown, mut has_none) = (vec![false; names.len()], false);
    for cell in floor(&scene.map.grid) {
        match region_at(cell) {
            Some(region) => is_shown[region] = true,
            None => has_none = true,
        }
    }
    let mut shown = (0..names.len()).filter(|&region| is_shown[region]);
    let key = |region: usize| Key::Swatch(colours::of_region(region), shortened(&names[region]));
    // More colours than the palette has could not be matched with their swatches.
    let mut keys: Vec<Key> = shown.by_ref().take(colours::REGIONS.len()).map(key).collect();
    if let more @ 1.. = shown.count() {
        keys.push(Key::Words(format!("and {more} more")));
    }
    keys.extend(has_none.then(|| Key::Swatch(colours::FLOOR, "none".into())));
    paint_floor(scene, keys, |cell| region_at(cell).map_or(colours::FLOOR, colours::of_region), out)
}

fn shortened(name: &str) -> String {
    let letters = name.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    letters.take(LONGEST_NAME).chain((name.chars().count() > LONGEST_NAME).then_some('…')).collect()
}

fn floor(grid: &Grid) -> impl Iterator<Item = Cell> {
    cells(grid.shape()).filter(|&cell| grid.kind(cell) == Some(Kind::Floor))
}

/// Writes the map with its obstacles, relief and marks, and with its floor in the colours that the `keys` explain.
fn paint_floor(
    scene: Scene,
    mut keys: Vec<Key>,
    colour_at: impl Fn(Cell) -> Rgb,
    out: &mut dyn Write,
) -> io::Result<()> {
    let grid = &scene.map.grid;
    keys.extend(ground::obstacle_keys(&scene).chain(ground::mark_keys(&scene)));
    let (signs, sheet) = Signs::with_sheet(&scene, ROOM, keys);
    let shade_at = ground::shading(grid, &sheet);
    let pixels = sheet.samples().map(|(pixel, cells)| {
        let shade = shade_at(cells.clone().next());
        let colour = |cell| ground::obstacle(grid, cell, pixel).unwrap_or_else(|| colour_at(cell));
        colours::shaded(average(cells.map(colour)), shade)
    });
    let mut canvas = sheet.filled(scene.caption, pixels);
    signs.draw_under_routes(&sheet, &mut canvas);
    signs.draw_over_routes(&sheet, &mut canvas);
    ground::draw_marks(&scene, &sheet, &mut canvas);
    drop(sheet);
    encode(&canvas, out)
}

fn encode(canvas: &Canvas, out: &mut dyn Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, canvas.width as u32, canvas.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.pixels.as_flattened())?;
    Ok(writer.finish()?)
}
