//! GeoJSON, read one feature at a time, as a tree of them all would take many times the file's size.

use ::geojson::{Feature, Geometry, GeometryValue, feature};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::encoding::is_blank;
use crate::error::{QUOTED_CHARACTERS, Result};
use crate::locator::Locator;
use crate::options::Options;
use crate::system::System;
use crate::{Error, Id, Placement, id};

/// At most what each of these characters stands for once a feature is parsed: an object, a list and an item.
const PARSED_BYTES: [(u8, usize); 3] = [(b'{', 768), (b'[', 192), (b',', 96)];
/// The systems that the OGC names itself, with their EPSG codes.
const OGC_SYSTEMS: [(&str, u32); 4] = [("CRS84", 4326), ("CRS84H", 4326), ("CRS83", 4269), ("CRS27", 4267)];

pub(crate) fn looks_like_one(text: &str) -> bool {
    let has = |key: &&str| text.contains(key);
    text.trim_start_matches(is_blank).starts_with('{')
        && ["\"features\"", "\"geometry\"", "\"geometries\"", "\"coordinates\""].iter().any(has)
        && !has(&"\"tilewidth\"")
}

#[derive(Deserialize)]
struct Outline<'a> {
    r#type: String,
    #[serde(borrow)]
    crs: Option<&'a RawValue>,
    #[serde(borrow)]
    features: Option<Vec<&'a RawValue>>,
}

pub(crate) struct Document<'a> {
    text: &'a str,
    crs: Option<Value>,
    /// The text of each feature.
    parts: Vec<&'a str>,
    is_bare_geometry: bool,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str, options: &Options) -> Result<Self> {
        let most_features = memchr::memchr_iter(b',', text.as_bytes()).count() + 1;
        // A list that grows by doubling.
        options.admit_bytes(most_features.saturating_mul(2 * size_of::<&str>()))?;
        let mut document = Self { text, crs: None, parts: Vec::new(), is_bare_geometry: false };
        let whole = text.trim_matches(is_blank);
        let outline: Outline = document.parsed(whole)?;
        if let Some(crs) = outline.crs {
            options.check_room(parsed_bytes(crs.get()))?;
            document.crs = document.parsed(crs.get())?;
        }
        match (&outline.r#type[..], outline.features) {
            ("FeatureCollection", Some(features)) => {
                document.parts = features.into_iter().map(RawValue::get).collect()
            }
            ("FeatureCollection", None) => return Err(Error::new("the FeatureCollection has no features")),
            (kind, _) => (document.parts, document.is_bare_geometry) = (vec![whole], kind != "Feature"),
        }
        Ok(document)
    }

    pub fn len(&self) -> usize {
        self.parts.len()
    }

    /// What the list of features takes, and the largest of them while it is in hand.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.parts[..]) + self.parts.iter().map(|part| parsed_bytes(part)).max().unwrap_or(0)
    }

    /// The id and the geometry of a feature, either of which it may lack. `note` is given each property's name.
    pub fn feature(
        &self,
        index: usize,
        mut note: impl FnMut(&str),
    ) -> Result<(Option<Id>, Option<GeometryValue>)> {
        if self.is_bare_geometry {
            return Ok((None, Some(self.parsed::<Geometry>(self.parts[index])?.value)));
        }
        let feature: Feature = self.parsed(self.parts[index])?;
        feature.properties_iter().for_each(|(name, _)| note(name));
        Ok((id_of(&feature), feature.geometry.map(|geometry| geometry.value)))
    }

    /// Parses a part of the text, and gives an error its place in the whole.
    fn parsed<T: Deserialize<'a>>(&self, part: &'a str) -> Result<T> {
        serde_json::from_str(part).map_err(|error| {
            let before = &self.text[..part.as_ptr() as usize - self.text.as_ptr() as usize];
            let line = before.matches('\n').count() + error.line().max(1);
            let indent = if error.line() > 1 { 0 } else { before.rsplit('\n').next().map_or(0, str::len) };
            let words = error.to_string();
            let cause = words.rsplit_once(" at line ").map_or(&words[..], |(cause, _)| cause);
            Error::at(line, indent + error.column().max(1), format!("this is not valid GeoJSON: {cause}"))
        })
    }

    /// Coordinates are in WGS 84, unless the `crs` member of GeoJSON's first version names another system.
    pub fn locator(&self, placement: &Placement, shape: (usize, usize)) -> Result<Locator> {
        let Some(crs) = &self.crs else { return Locator::from_degrees(placement, shape) };
        let name = match (&crs["properties"]["name"], &crs["properties"]["code"]) {
            (Value::String(name), _) => name.clone(),
            (_, Value::Number(code)) => format!("EPSG:{code}"),
            _ => crs.to_string(),
        };
        match (System::of_wkt(&name), code_in(&name)) {
            (Ok(system), _) => Locator::from_system(system, "the system in its crs member", placement, shape),
            (_, Some(code)) => Locator::from_code(code, placement, shape),
            (_, None) => {
                let excerpt: String = name.chars().take(2 * QUOTED_CHARACTERS).collect();
                Locator::from_system(None, &format!("{excerpt:?}"), placement, shape)
            }
        }
    }
}

fn parsed_bytes(part: &str) -> usize {
    let count = |character| memchr::memchr_iter(character, part.as_bytes()).count();
    let bytes = PARSED_BYTES.iter().map(|&(character, bytes)| count(character).saturating_mul(bytes));
    bytes.fold(2 * part.len(), usize::saturating_add)
}

/// The code in `EPSG:32611`, or in a URN or a URL. Of a system with heights, that of its first part.
fn code_in(name: &str) -> Option<u32> {
    let name = name.trim().to_uppercase();
    match name.split_once("EPSG") {
        Some((_, rest)) => rest.split(',').next()?.rsplit([':', '/', '#']).next()?.parse().ok(),
        None => OGC_SYSTEMS.iter().find(|(end, _)| name.ends_with(end)).map(|&(_, code)| code),
    }
}

fn id_of(feature: &Feature) -> Option<Id> {
    let of_number = |number: &serde_json::Number| Id::of_field(&number.to_string());
    let of_text = |text: &String| (!text.is_empty()).then(|| Id::Text(text.clone()));
    let own = match &feature.id {
        Some(feature::Id::Number(number)) => of_number(number),
        Some(feature::Id::String(text)) => of_text(text),
        None => None,
    };
    own.or_else(|| {
        let candidates =
            feature.properties_iter().filter_map(|(name, value)| match (id::rank(name)?, value) {
                (rank, Value::Number(number)) => Some((rank, of_number(number)?)),
                (rank, Value::String(text)) => Some((rank, of_text(text)?)),
                _ => None,
            });
        candidates.min_by_key(|(rank, _)| *rank).map(|(_, id)| id)
    })
}
