//! The colours. Markers take Okabe and Ito's palette for colour-blind readers and differ in shape too; each
//! ramp also changes in lightness.

use crate::relief::LEVELS;

pub type Rgb = [u8; 3];

pub const PAPER: Rgb = [255, 255, 255];
pub const INK: Rgb = [30, 32, 38];
pub const FLOOR: Rgb = [248, 247, 243];
pub const DEAREST: Rgb = [96, 128, 122];
pub const WALL: Rgb = [58, 61, 70];
pub const BLOCKED: Rgb = [168, 168, 176];
pub const HATCH: Rgb = [132, 132, 142];
pub const OFF_LIMITS: Rgb = [228, 214, 232];
pub const OFF_LIMITS_HATCH: Rgb = [196, 170, 204];
pub const BODY: Rgb = [190, 220, 240];
pub const REACH: Rgb = [86, 180, 233];
/// What was within reach before the hazard came.
const OVERRUN: Rgb = [168, 138, 131];
pub const GOAL: Rgb = [240, 228, 66];
pub const START: Rgb = [0, 158, 115];
pub const BREACH: Rgb = [204, 121, 167];
pub const SOURCE: Rgb = [150, 30, 0];
pub const STRANDED: Rgb = [200, 20, 60];
pub const STAIRS: Rgb = [51, 34, 136];
pub const LINK: Rgb = START;
pub const CLOSED: Rgb = [136, 34, 85];
pub const CLOSING: Rgb = [255, 170, 187];
pub const WAIT: Rgb = [240, 228, 66];
/// The first is the best route's.
pub const ROUTES: [Rgb; 5] = [[0, 114, 178], [51, 34, 136], [0, 158, 115], [136, 34, 85], [86, 180, 233]];
/// From the hazard's earliest arrival to its latest.
pub const BANDS: [Rgb; 6] =
    [[224, 100, 30], [240, 134, 48], [250, 168, 76], [254, 199, 114], [254, 222, 156], [255, 240, 200]];

/// Paul Tol's light palette, less its grey, which could be taken for blocked cells.
pub const REGIONS: [Rgb; 8] = [
    [119, 170, 221],
    [238, 136, 102],
    [238, 221, 136],
    [68, 187, 153],
    [255, 170, 187],
    [153, 221, 255],
    [187, 204, 51],
    [170, 170, 0],
];
/// How far full shadow moves a colour towards ink, and full light towards paper.
const SHADOW: f32 = 0.28;
const LIGHT: f32 = 0.22;

/// Beyond the palette, hues go round by the golden ratio, which keeps those of near indices apart.
pub fn of_region(index: usize) -> Rgb {
    const GOLDEN: f64 = 0.618_033_988_749_895;
    REGIONS.get(index).copied().unwrap_or_else(|| {
        let hue = colorous::SINEBOW.eval_continuous((index as f64 * GOLDEN).fract()).as_array();
        mix(hue, PAPER, [0.15, 0.4, 0.6][index % 3])
    })
}

pub fn shaded(colour: Rgb, shade: i8) -> Rgb {
    let share = f32::from(shade) / f32::from(LEVELS);
    match shade {
        0 => colour,
        ..0 => mix(colour, INK, -share * SHADOW),
        _ => mix(colour, PAPER, share * LIGHT),
    }
}

pub fn overrun(ground: Rgb) -> Rgb {
    mix(ground, OVERRUN, 0.85)
}

pub fn of_cost(share: f32) -> Rgb {
    mix(FLOOR, DEAREST, share)
}

pub fn of_band(share: f32) -> Rgb {
    BANDS[((share * BANDS.len() as f32) as usize).min(BANDS.len() - 1)]
}

pub fn of_heat(share: f32) -> Rgb {
    colorous::VIRIDIS.eval_continuous(share.into()).as_array()
}

/// Where `value` lies in `range`, from 0 to 1.
pub fn share(value: f64, (least, most): (f64, f64)) -> f32 {
    if most > least { ((value - least) / (most - least)).clamp(0.0, 1.0) as f32 } else { 0.0 }
}

pub fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|channel| {
        (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share + 0.5) as u8
    })
}
