//! How a picture of a maze or a floor plan becomes a map.

use gridway::Symbol;

use super::picture::Picture;
use crate::classes::Meaning;
use crate::error::Result;
use crate::options::Options;
use crate::raster::{code, coded_map, set_costs};
use crate::{Classes, MapFile, outline};

/// A pixel needs more green than this, on a scale from 0 to 1, to be a start.
const START_GREEN: f32 = 0.45;
/// And more red than this to be a goal.
const GOAL_RED: f32 = 0.6;
/// A pixel that is darker than this, where white is 255, is a wall.
const USUAL_THRESHOLD: u8 = 128;
/// JPEG keeps a flat colour within this distance in RGB, even near an edge.
const LOSSY_DISTANCE: i32 = 48;
/// Floor that is darker than the paper by more than this is something drawn.
const PAPER_NOISE: usize = 20;
/// If this share of the picture is drawn but read as floor, and is not the soft edge of a wall, that gets a note.
const FAINT_SHARE: f64 = 0.005;
/// Levels that are neither dark nor light, and the share of them that gets a note.
const MID_TONES: std::ops::Range<usize> = 64..192;
const MID_TONE_SHARE: f64 = 0.1;

pub(crate) fn into_map(picture: &Picture, options: &Options) -> Result<MapFile> {
    let (rows, cols) = picture.shape;
    let options = &options.holding(picture.samples.len());
    options.admit_bytes(rows * cols)?;
    let options = &options.holding(rows * cols);
    let mut reading = Reading {
        picture,
        classes: options.classes.as_deref(),
        threshold: options.threshold.unwrap_or(USUAL_THRESHOLD),
        has_marks: true,
    };
    let mut codes = Vec::with_capacity(rows * cols);
    let mut tally = reading.classify(&mut codes);
    // Green or red alone is a colour like any other.
    if tally.has_green != tally.has_red
        && !(codes.contains(&code(Symbol::Start)) && codes.contains(&code(Symbol::Goal)))
    {
        reading.has_marks = false;
        tally = reading.classify(&mut codes);
    }
    let mut notes = reading.notes(&tally, options);
    if options.threshold.is_none() && options.classes.is_none() {
        notes.extend(tone_note(picture, &codes, &tally.levels));
    }
    notes.extend(outline::read_maze(&mut codes, cols, options)?);
    let mut map = coded_map(picture.shape, |index| codes[index], options)?;
    if tally.has_costs {
        options.admit_bytes(rows * cols * size_of::<f64>())?;
        let mut costs = Vec::with_capacity(rows * cols);
        costs.extend(
            picture.cells().map(|cell| reading.of(picture.pixel(cell)).meaning.cost(options.base_cost)),
        );
        set_costs(&mut map, &costs, &options.holding(size_of_val(&costs[..])))?;
    }
    Ok(MapFile { notes, ..map.into() })
}

struct Reading<'a> {
    picture: &'a Picture,
    classes: Option<&'a Classes>,
    threshold: u8,
    /// Whether green and red are ends.
    has_marks: bool,
}

#[derive(Clone, Copy)]
struct Pixel {
    meaning: Meaning,
    /// Its brightness from 0 to 255, unless a class gave the meaning.
    level: Option<u8>,
}

/// What a picture turned out to hold.
struct Tally {
    /// How many pixels in no class have each brightness.
    levels: [usize; 256],
    has_green: bool,
    has_red: bool,
    has_costs: bool,
}

/// Red, green and blue from 0 to 1. What is transparent is seen against white paper.
fn on_paper(pixel: [u16; 4], white: u16) -> [f32; 3] {
    let [red, green, blue, alpha] = pixel.map(|sample| f32::from(sample) / f32::from(white));
    [red, green, blue].map(|level| level * alpha + 1.0 - alpha)
}

fn to_byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

fn level([red, green, blue]: [f32; 3]) -> u8 {
    to_byte(0.299 * red + 0.587 * green + 0.114 * blue)
}

impl Reading<'_> {
    fn classify(&self, codes: &mut Vec<u8>) -> Tally {
        let mut tally = Tally { levels: [0; 256], has_green: false, has_red: false, has_costs: false };
        let mut last: Option<([u16; 4], Pixel, u8)> = None;
        codes.clear();
        for cell in self.picture.cells() {
            let samples = self.picture.pixel(cell);
            // Most pixels are like the one before.
            let (_, pixel, pixel_code) =
                *last.insert(last.filter(|last| last.0 == samples).unwrap_or_else(|| {
                    let pixel = self.of(samples);
                    let is_plain = |symbol| pixel.level.is_some() && pixel.meaning == Meaning::Plain(symbol);
                    tally.has_green |= is_plain(Symbol::Start);
                    tally.has_red |= is_plain(Symbol::Goal);
                    tally.has_costs |= matches!(pixel.meaning, Meaning::Cost(_));
                    (samples, pixel, code(pixel.meaning.symbol()))
                }));
            if let Some(level) = pixel.level {
                tally.levels[usize::from(level)] += 1;
            }
            codes.push(pixel_code);
        }
        tally
    }

    fn of(&self, samples: [u16; 4]) -> Pixel {
        let colour @ [red, green, blue] = on_paper(samples, self.picture.white);
        if let Some(meaning) = self.classes.and_then(|classes| self.class_of(classes, samples, colour)) {
            return Pixel { meaning, level: None };
        }
        let level = level(colour);
        let symbol = if self.has_marks && green > START_GREEN && red.max(blue) < green / 2.0 {
            Symbol::Start
        } else if self.has_marks && red > GOAL_RED && green.max(blue) < red / 3.0 {
            Symbol::Goal
        } else if level < self.threshold {
            Symbol::Wall
        } else {
            Symbol::Floor
        };
        Pixel { meaning: Meaning::Plain(symbol), level: Some(level) }
    }

    fn class_of(
        &self,
        classes: &Classes,
        [red, green, blue, alpha]: [u16; 4],
        colour: [f32; 3],
    ) -> Option<Meaning> {
        let colour = colour.map(to_byte);
        let distance = |listed: [u8; 3]| -> i32 {
            listed.into_iter().zip(colour).map(|(a, b)| (i32::from(a) - i32::from(b)).pow(2)).sum()
        };
        let reach = if self.picture.is_lossy { LOSSY_DISTANCE.pow(2) } else { 0 };
        let nearest = classes.colours().iter().min_by_key(|class| distance(class.0));
        let by_number = || match alpha {
            0 => classes.of_number(f64::NAN),
            _ if red == green && red == blue => classes.of_number(f64::from(red / self.picture.stretch)),
            _ => None,
        };
        by_number()
            .or(nearest.filter(|class| distance(class.0) <= reach).map(|class| class.1))
            .or(classes.rest())
    }

    fn notes(&self, tally: &Tally, options: &Options) -> Vec<String> {
        let mut notes = Vec::new();
        if tally.has_green || tally.has_red {
            notes.push("green is read as the start and red as the goal".into());
        }
        let (unlisted, all) =
            (tally.levels.iter().sum::<usize>(), self.picture.shape.0 * self.picture.shape.1);
        if self.classes.is_none() {
            return notes;
        }
        let is_unlisted = |pixel: &[u16; 4]| self.of(*pixel).level.is_some();
        let pixels = self.picture.cells().map(|cell| self.picture.pixel(cell));
        if let Some(pixel) = pixels.take(if unlisted > 0 { all } else { 0 }).find(is_unlisted) {
            let [red, green, blue] = on_paper(pixel, self.picture.white).map(to_byte);
            notes.push(format!(
                "{unlisted} of {all} pixels have a colour that is not in --classes, such as \
                 #{red:02x}{green:02x}{blue:02x}; the dark ones are read as walls and the light ones as floor, \
                 unless * gives them a meaning"
            ));
        } else if options.threshold.is_some() {
            notes.push("--threshold has no effect, as every pixel is in --classes".into());
        }
        notes
    }
}

/// A note if the usual threshold may well be wrong for the picture.
fn tone_note(picture: &Picture, codes: &[u8], levels: &[usize; 256]) -> Option<String> {
    let (cols, lightest_wall) = (picture.shape.1, usize::from(USUAL_THRESHOLD));
    let is_share = |count: usize, share: f64| count > 0 && count as f64 >= share * codes.len() as f64;
    let percent = |count: usize| (100.0 * count as f64 / codes.len() as f64).ceil();
    // The lightest level that is common. There may be more grey wall or grey surround than paper.
    let commonest = levels[lightest_wall..].iter().max()?;
    let paper = levels.iter().rposition(|count| 4 * count >= *commonest)?;
    let drawn = lightest_wall..paper.saturating_sub(PAPER_NOISE).max(lightest_wall);

    let mut faint = [0; 256];
    if is_share(levels[drawn.clone()].iter().sum(), FAINT_SHARE) {
        let is_wall = |index: usize| codes.get(index) == Some(&code(Symbol::Wall));
        for (index, cell) in
            picture.cells().enumerate().filter(|(index, _)| codes[*index] == code(Symbol::Floor))
        {
            let level = usize::from(level(on_paper(picture.pixel(cell), picture.white)));
            let around = [index.wrapping_sub(cols), index.wrapping_sub(1), index + 1, index + cols];
            if drawn.contains(&level) && !around.into_iter().any(is_wall) {
                faint[level] += 1;
            }
        }
    }
    let (faint_count, mid_tones) = (faint.iter().sum(), levels[MID_TONES].iter().sum());
    if is_share(faint_count, FAINT_SHARE) {
        let grey = drawn.max_by_key(|&level| faint[level])?;
        return Some(format!(
            "{}% of the picture is neither dark nor light, mostly of brightness {grey} out of 255, and is read as \
             floor; if that is wall, use --threshold {}",
            percent(faint_count),
            (grey + paper).div_ceil(2)
        ));
    }
    is_share(mid_tones, MID_TONE_SHARE).then(|| {
        format!(
            "{}% of the picture is neither dark nor light; what is darker than {USUAL_THRESHOLD} out of 255 is \
             read as wall, and --threshold moves that line",
            percent(mid_tones)
        )
    })
}
