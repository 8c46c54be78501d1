//! The scene through time, as a GIF.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use gridway::Building;

use super::canvas::{Canvas, font_bytes};
use super::colours::{INK, Rgb};
use super::sheet::Sheet;
use super::stage::{Spot, Stage};
use crate::layout::Layout;
use crate::waits::wait_at;
use crate::{Scene, number};

/// This many of the commonest colours get into the palette, however alike they are.
const EXACT_COLOURS: usize = 24;
const MOST_FRAMES: usize = 80;
const ROOM: usize = 800;
/// The index of pixels that are as in the frame before.
const UNCHANGED: u8 = 255;

/// About the most memory that an animation of a map of these rows and columns takes. Each pixel has a spot, a
/// colour on the blank sheet and in two frames, and an index that is held twice while it is packed.
pub fn gif_bytes(shape: (usize, usize), building: Option<&Building>) -> usize {
    let layout = Layout::stacked(shape, building).wide();
    Sheet::most_pixels(&layout, ROOM) * (size_of::<Spot>() + 3 * size_of::<Rgb>() + 2) + font_bytes()
}

/// Writes the hazard spreading and the traveller moving, in at most 80 frames.
///
/// # Errors
/// If `out` fails.
pub fn gif(scene: Scene, out: &mut dyn Write) -> io::Result<()> {
    let moments = scene.moments(MOST_FRAMES);
    let stage = Stage::new(scene, ROOM, &moments);
    let mut spots = Vec::with_capacity(Sheet::most_pixels(&scene.layout().wide(), ROOM));
    spots.extend(stage.spots());
    let draw = |frame: usize| {
        let mut canvas = stage.at(frame, spots.iter().copied());
        canvas.text((24.0, 49.0), &clock(&scene, moments[frame]), 16.0, INK);
        canvas
    };
    let palette = palette([0, moments.len() / 2, moments.len() - 1].into_iter().map(draw));
    let (width, height) = stage.size();
    let (width, height) = (width as u16, height as u16);
    let table = [palette.as_flattened(), &[0; 768][3 * palette.len()..]].concat();
    let mut encoder = Encoder::new(out, width, height, &table).map_err(io::Error::other)?;
    encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
    let (mut indices, mut before) = (HashMap::new(), Vec::new());
    for index in 0..moments.len() {
        let pixels = draw(index).pixels;
        let changed = pixels.iter().enumerate().map(|(at, colour)| match before.get(at) {
            Some(old) if old == colour => UNCHANGED,
            _ => *indices.entry(*colour).or_insert_with(|| nearest(&palette, *colour).0),
        });
        // In hundredths of a second: about five seconds in all, and a rest at the end.
        let delay = if index + 1 == moments.len() { 200 } else { (500 / moments.len()).clamp(6, 40) as u16 };
        let (transparent, dispose, buffer) = (Some(UNCHANGED), DisposalMethod::Keep, changed.collect());
        encoder
            .write_frame(&Frame { width, height, delay, transparent, dispose, buffer, ..Frame::default() })
            .map_err(io::Error::other)?;
        before = pixels;
    }
    encoder.into_inner().map(drop).map_err(io::Error::other)
}

/// The time, and how long the traveller will go on waiting.
fn clock(scene: &Scene, time: f64) -> String {
    // After a long wait, four digits would not tell one step from the next.
    let has_waits = scene.routes.iter().any(|route| !route.waits().is_empty());
    let show = |time: f64| number(time, if has_waits { 4.max(time.abs().log10() as usize + 2) } else { 4 });
    match scene.routes.first().filter(|_| !scene.is_crowd()).and_then(|route| wait_at(route, time)) {
        Some(wait) => format!("time {}, waiting until {}", show(time), show(wait.until())),
        None => format!("time {}", show(time)),
    }
}

/// The index of the nearest colour, and the square of its distance.
fn nearest(palette: &[Rgb], colour: Rgb) -> (u8, u32) {
    let distance =
        |other: &Rgb| (0..3).map(|channel| u32::from(other[channel].abs_diff(colour[channel])).pow(2)).sum();
    (0..UNCHANGED)
        .zip(palette.iter().map(distance))
        .min_by_key(|(_, distance)| *distance)
        .unwrap_or((0, u32::MAX))
}

/// One palette for all frames, so that nothing flickers: the commonest colours exactly, as far apart as they
/// must be to leave room for the rare ones.
fn palette(samples: impl Iterator<Item = Canvas>) -> Vec<Rgb> {
    let mut counts = BTreeMap::new();
    for sample in samples {
        for run in sample.pixels.chunk_by(|a, b| a == b) {
            *counts.entry(run[0]).or_insert(0) += run.len();
        }
    }
    let mut colours: Vec<(Rgb, usize)> = counts.into_iter().collect();
    colours.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let mut palette = Vec::new();
    for apart in [1500, 400, 100, 25, 0] {
        for (rank, &(colour, _)) in colours.iter().enumerate() {
            let distance = nearest(&palette, colour).1;
            if palette.len() < UNCHANGED.into()
                && (distance > apart || (rank < EXACT_COLOURS && distance > 0))
            {
                palette.push(colour);
            }
        }
    }
    palette
}
