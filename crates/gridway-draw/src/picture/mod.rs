//! PNG pictures and GIF animations.

mod animation;
mod canvas;
mod colours;
mod sheet;
mod stage;

use std::io::{self, Write};

use gridway::Field;

pub use self::animation::{gif, gif_bytes};
use self::canvas::{Canvas, Rgb};
use self::sheet::{Key, Sheet, average};
use self::stage::Stage;
use crate::Scene;
use crate::scene::range;

/// Pixels along the map's longer side.
const ROOM: usize = 1000;

/// About the most memory that a PNG of a map of these rows and columns takes: the blank sheet and the picture,
/// or the picture and its packed form.
pub fn png_bytes(shape: (usize, usize)) -> usize {
    Sheet::most_pixels(shape, ROOM) * 2 * size_of::<Rgb>() + canvas::font_bytes()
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
    let floor =
        || crate::scene::cells(grid.shape()).filter(|&cell| grid.kind(cell) == Some(gridway::Kind::Floor));
    let mut keys = Vec::from_iter(finite.map(|range| Key::Scale(colours::of_heat, range, "value".into())));
    let present = ENDS
        .into_iter()
        .zip(infinities)
        .filter(|((end, _), _)| floor().any(|cell| field.get(cell) == Some(*end)));
    keys.extend(present.map(|((_, colour), meaning)| Key::Swatch(colour, meaning.into())));
    keys.extend(stage::obstacle_keys(grid).chain(stage::mark_keys(&scene)));
    let sheet = Sheet::new(grid.shape(), ROOM, &keys);
    let colour = |cell, pixel| {
        let value = field.get(cell).unwrap_or(f64::INFINITY);
        let end = ENDS.into_iter().find(|(end, _)| *end == value).map(|(_, colour)| colour);
        stage::obstacle(grid, cell, pixel)
            .or(end)
            .unwrap_or_else(|| colours::of_heat(colours::share(value, finite.unwrap_or_default())))
    };
    let mut canvas = sheet.filled(
        scene.caption,
        sheet.samples().map(|(pixel, cells)| average(cells.map(|cell| colour(cell, pixel)))),
    );
    stage::draw_marks(&scene, &sheet, &mut canvas);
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
