//! Coordinate systems: read from well-known text or a GeoTIFF's keys, written as either, and compared.

mod conversion;
mod definition;
mod geo_keys;
mod ground;
mod registry;
mod wkt;

use std::fmt;

pub(crate) use conversion::Conversion;
use conversion::Side;
use definition::Definition;
pub(crate) use definition::Likeness;
pub(crate) use geo_keys::GeoKeys;
use wkt::Node;

/// Real definitions have a few thousand. A GeoTIFF cannot hold more.
const MOST_WKT_BYTES: usize = 65_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct System {
    pub epsg: Option<u32>,
    /// Whether the file gave the code. Otherwise it was looked up, and may be that of a twin.
    is_declared: bool,
    pub is_geographic: bool,
    pub wkt: Option<String>,
    /// As a GeoTIFF had them.
    keys: Option<GeoKeys>,
}

/// The text is not well-known text.
pub(crate) struct Malformed;

impl System {
    pub fn of_code(code: u32) -> Option<Self> {
        Self::of_wkt(&registry::wkt(code)?).ok()?
    }

    /// `None` for a local system, which is nowhere in particular.
    pub fn of_wkt(text: &str) -> Result<Option<Self>, Malformed> {
        let text = text.trim_matches(|letter: char| letter.is_whitespace() || letter == '\0');
        let whole =
            Some(text).filter(|text| text.len() <= MOST_WKT_BYTES).and_then(Node::parse).ok_or(Malformed)?;
        let node = whole.horizontal();
        let is_one_of = |keywords: &[&str]| keywords.iter().any(|keyword| node.is(keyword));
        if is_one_of(&["LOCAL_CS", "ENGCRS"]) {
            return Ok(None);
        }
        let is_geographic = is_one_of(&["GEOGCS", "GEOGCRS", "GEODCRS", "GEOGRAPHICCRS"]);
        if !is_geographic && !is_one_of(&["PROJCS", "PROJCRS", "PROJECTEDCRS", "DERIVEDPROJCRS"]) {
            return Err(Malformed);
        }
        let epsg = node.epsg().or_else(|| registry::identify(&Definition::of(node)?, node.name()));
        let is_declared = node.epsg().is_some();
        Ok(Some(Self { epsg, is_declared, is_geographic, wkt: Some(text.into()), keys: None }))
    }

    pub fn of_keys(keys: GeoKeys) -> Option<Self> {
        let epsg = keys.epsg();
        let bare =
            Self { epsg, is_declared: true, is_geographic: keys.is_geographic(), wkt: None, keys: None };
        let system = match epsg {
            Some(code) => Self { wkt: registry::wkt(code), ..bare },
            None => {
                keys.wkt().and_then(|wkt| Self::of_wkt(&wkt).ok()?).or(keys.has_system().then_some(bare))?
            }
        };
        Some(Self { keys: Some(keys), ..system })
    }

    /// What a GeoTIFF in this system holds.
    pub fn keys(&self) -> Option<GeoKeys> {
        match (&self.keys, self.epsg.filter(|code| registry::CODES.contains(code))) {
            (Some(keys), _) => Some(keys.clone()),
            (None, Some(code)) => Some(GeoKeys::of_code(code as u16, self.is_geographic)),
            (None, None) => GeoKeys::of_wkt(self.wkt.as_ref()?),
        }
    }

    /// A `.prj` must be in the first version of well-known text.
    pub fn prj(&self) -> Option<String> {
        let is_first_version =
            |wkt: &String| ["PROJCS", "GEOGCS", "COMPD_CS"].iter().any(|word| wkt.starts_with(word));
        let converted = || self.epsg.and_then(registry::wkt).or_else(|| self.keys()?.wkt());
        self.wkt.clone().filter(is_first_version).or_else(converted)
    }

    fn definition(&self) -> Option<Definition> {
        Definition::of(Node::parse(self.wkt.as_ref()?)?.horizontal())
    }

    /// The same, also for a system that is spelt in the second version of well-known text but has a code.
    fn any_definition(&self) -> Option<Definition> {
        self.definition().or_else(|| Definition::of(Node::parse(&self.prj()?)?.horizontal()))
    }

    /// The metres that a width and a height span at each latitude, all three being in the system's angular unit.
    pub fn ground_sides(&self, sides: (f64, f64)) -> impl Fn(f64) -> (f64, f64) {
        let definition = self.any_definition();
        move |latitude| ground::sides(definition.as_ref(), latitude, sides)
    }

    pub fn mercator_scale(&self, y: f64) -> Option<f64> {
        ground::mercator_scale(&self.any_definition()?, y)
    }

    pub fn metres_a_unit(&self) -> Option<f64> {
        self.any_definition().filter(|_| !self.is_geographic).map(|definition| definition.unit)
    }

    /// `None` if either system is not understood.
    pub fn conversion_to(&self, target: &Self) -> Option<Conversion> {
        let side = |system: &Self| {
            // The registry knows a shift to WGS 84 that files seldom spell out.
            Side::of(
                system.epsg.and_then(registry::entry).or(system.wkt.as_deref())?,
                system.any_definition(),
            )
        };
        Some(Conversion::between(side(self)?, side(target)?))
    }

    pub fn compare(&self, other: &Self) -> Likeness {
        let are_spelt_alike =
            (self.wkt.is_some() && self.wkt == other.wkt) || (self.keys.is_some() && self.keys == other.keys);
        match self.epsg.zip(other.epsg) {
            Some((own, theirs)) if own == theirs => return Likeness::Same,
            Some(_) if self.is_declared && other.is_declared => {
                return Likeness::Different("their codes differ".into());
            }
            _ if are_spelt_alike => return Likeness::Same,
            _ => {}
        }
        let Some((own, theirs)) = self.definition().zip(other.definition()) else {
            return Likeness::Unknown;
        };
        match own.compare_geometry(&theirs) {
            Likeness::Same if own.datum.names[0] == theirs.datum.names[0] => Likeness::Same,
            Likeness::Same => {
                match registry::identify_datum(&own.datum).zip(registry::identify_datum(&theirs.datum)) {
                    Some((own, theirs)) if own == theirs => Likeness::Same,
                    Some(_) => Likeness::Different("their datums differ".into()),
                    None => Likeness::Unknown,
                }
            }
            likeness => likeness,
        }
    }
}

impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.epsg, self.definition().and_then(|definition| definition.projection)) {
            (Some(code), _) => write!(f, "EPSG:{code}"),
            (None, Some(projection)) => write!(f, "a projection ({}) with no EPSG code", projection.method),
            (None, None) => write!(f, "a coordinate system with no EPSG code"),
        }
    }
}
