//! ROS maps: a YAML file that names a picture and says how to read it. The rules are Nav2's.

use std::path::{Path, PathBuf};

use gridway::{Kind, Symbol};
use yaml_rust2::{Yaml, YamlLoader};

use super::picture::Picture;
use super::{pgm, photo, png};
use crate::error::Result;
use crate::options::Options;
use crate::raster::{code, coded_map};
use crate::{Error, Format, Layer, MapFile, Placement};

const MOST_YAML_BYTES: usize = 16 << 10;
/// Of the characters that can open a level of nesting.
const MOST_OPENINGS: usize = 1000;
/// The grey that map_saver gives to what the robot never saw.
const UNMAPPED: u16 = 205;

pub(crate) struct RosMap {
    /// From 0 to 100; no-data is unknown.
    pub occupancy: Layer,
    /// Up to the first a cell is free, and from the second on it is occupied.
    thresholds: (f64, f64),
}

struct Settings {
    image: PathBuf,
    resolution: f64,
    origin: [f64; 3],
    negate: bool,
    free: f64,
    occupied: f64,
    mode: String,
}

fn float(value: &Yaml) -> Option<f64> {
    value.as_f64().or(value.as_i64().map(|whole| whole as f64)).or_else(|| value.as_str()?.parse().ok())
}

fn number(value: &Yaml) -> Option<f64> {
    float(value).filter(|number| number.is_finite())
}

fn settings(text: &str) -> Result<Settings> {
    // A map's file has seven short lines. Anchors and sheer length are how YAML is made to explode.
    let has_anchor = |line: &str| {
        !line.trim_start().starts_with('#')
            && line.split([' ', '\t', '[', '{', ',']).any(|word| word.len() > 1 && word.starts_with('&'))
    };
    if text.len() > MOST_YAML_BYTES
        || text.matches(['-', '?', '[', '{']).count() > MOST_OPENINGS
        || text.split(['\n', '\r']).any(has_anchor)
    {
        return Err(Error::new("this is too long for a ROS map's YAML, or uses anchors"));
    }
    let documents = YamlLoader::load_from_str(text)
        .map_err(|error| Error::at(error.marker().line(), error.marker().col() + 1, error.info()))?;
    let value = |key: &str| documents.first().map_or(&Yaml::BadValue, |document| &document[key]);
    let bad = |key: &str, wanted: &str| match crate::encoding::lines(text)
        .find(|line| line.text.trim_start().starts_with(key))
    {
        Some(line) => Error::on_line(line.number, format!("{key} must be {wanted}")),
        None => Error::new(format!("the key {key} is missing; it must be {wanted}")),
    };
    let share = |key| {
        number(value(key))
            .filter(|share| (0.0..=1.0).contains(share))
            .ok_or_else(|| bad(key, "a number from 0 to 1"))
    };
    let origin = value("origin").as_vec().and_then(|parts| match &parts[..] {
        [x, y, yaw] => Some([number(x)?, number(y)?, float(yaw).filter(|yaw| !yaw.is_infinite())?]),
        _ => None,
    });
    let negate = value("negate")
        .as_bool()
        .or(number(value("negate")).map(|flag| flag != 0.0))
        .or_else(|| value("negate").as_str()?.to_lowercase().parse().ok());
    let mode = if value("mode").is_badvalue() {
        Some("trinary".into())
    } else {
        value("mode").as_str().map(str::to_lowercase)
    };
    Ok(Settings {
        image: value("image").as_str().ok_or_else(|| bad("image", "a file's name"))?.into(),
        resolution: number(value("resolution"))
            .filter(|size| *size > 0.0)
            .ok_or_else(|| bad("resolution", "a number above 0"))?,
        origin: origin.ok_or_else(|| bad("origin", "[x, y, yaw]"))?,
        negate: negate.ok_or_else(|| bad("negate", "0, 1, false or true"))?,
        free: share("free_thresh")?,
        occupied: share("occupied_thresh")?,
        mode: mode
            .filter(|mode| ["trinary", "scale", "raw"].contains(&&mode[..]))
            .ok_or_else(|| bad("mode", "trinary, scale or raw"))?,
    })
}

pub(crate) fn read(text: &str, path: &Path, options: &Options) -> Result<RosMap> {
    let settings = settings(text)?;
    let image = path.parent().unwrap_or(Path::new(".")).join(&settings.image);
    if !image.is_file() {
        return Err(Error::new(format!("the image that it names, {}, is missing", image.display())));
    }
    let picture = options.with_file(&image, |bytes, options| match Format::of_bytes(bytes)? {
        Some(Format::Png) => png::read(bytes, options),
        Some(Format::Pgm) => pgm::read(bytes, options),
        Some(format @ (Format::Bmp | Format::Jpeg)) => photo::read(bytes, format, false, options),
        _ => Err(Error::new("a ROS map's image must be a PGM, a PNG, a BMP or a JPEG")),
    })?;
    let ([x, y, yaw], size, height) =
        (settings.origin, settings.resolution, picture.shape.0 as f64 * settings.resolution);
    let (sin, cos) = if yaw.is_nan() { 0.0 } else { yaw }.sin_cos();
    let placement =
        Placement::new([x - height * sin, size * cos, size * sin, y + height * cos, size * sin, -size * cos]);
    let occupancy = Layer {
        placement: Some(placement.ok_or_else(|| Error::new("the resolution is too small or too large"))?),
        companions: vec![image],
        notes: notes(&picture, &settings),
        ..Layer::from_fn(picture.shape, |cell| occupancy(&picture, picture.pixel(cell), &settings))
    };
    let thresholds = if settings.mode == "raw" {
        (100.0 * settings.free, 100.0 * settings.occupied)
    } else {
        (0.0, 100.0)
    };
    Ok(RosMap { occupancy, thresholds })
}

fn notes(picture: &Picture, settings: &Settings) -> Vec<String> {
    let mut notes = Vec::new();
    if settings.origin[2].is_nan() {
        notes.push(
            "the origin's yaw is nan, as map_saver writes for a map that is not turned, and is read as 0"
                .into(),
        );
    }
    let grey = (u32::from(UNMAPPED) * u32::from(picture.white) / 255) as u16;
    let unmapped = [grey, grey, grey, picture.white];
    if picture.white >= 255 && occupancy(picture, unmapped, settings) == 0.0 {
        let count = picture.cells().filter(|&cell| picture.pixel(cell) == unmapped).count();
        notes.extend((count > 0).then(|| format!(
            "{count} cells are grey {UNMAPPED}, which map_saver writes for what was not mapped, but a free_thresh \
             of {} makes them free, here as in Nav2; set free_thresh: 0.196 in the YAML to keep routes out of them",
            settings.free
        )));
    }
    notes
}

fn occupancy(picture: &Picture, [red, green, blue, alpha]: [u16; 4], settings: &Settings) -> f64 {
    let (white, grey) =
        (f64::from(picture.white), (f64::from(red) + f64::from(green) + f64::from(blue)) / 3.0);
    let (share, raw) =
        (if settings.negate { grey } else { white - grey } / white, (grey * 255.0 / white).round());
    match &settings.mode[..] {
        "raw" if raw <= 100.0 => raw,
        "raw" => f64::NAN,
        _ if alpha < picture.white => f64::NAN,
        _ if share <= settings.free => 0.0,
        _ if share >= settings.occupied => 100.0,
        "scale" => 100.0 * (share - settings.free) / (settings.occupied - settings.free),
        _ => f64::NAN,
    }
}

impl RosMap {
    pub fn into_map(self, options: &Options) -> Result<MapFile> {
        let Self { occupancy, thresholds: (free, occupied) } = self;
        if options.values.is_some() || options.classes.is_some() {
            return crate::raster::Raster::from(occupancy).into_map(options);
        }
        let symbol = |value: f64| match options.unknown.unwrap_or(Kind::Blocked) {
            _ if value <= free => Symbol::Floor,
            _ if value >= occupied => Symbol::Wall,
            Kind::Floor => Symbol::Floor,
            Kind::Wall => Symbol::Wall,
            Kind::Blocked => Symbol::Blocked,
        };
        let options = options.holding(size_of_val(&occupancy.values[..]));
        let map = coded_map(occupancy.shape, |index| code(symbol(occupancy.values[index])), &options)?;
        let Layer { placement, companions, notes, .. } = occupancy;
        Ok(MapFile { placement, companions, notes, ..map.into() })
    }
}
