//! What a coordinate system is, apart from how GDAL, ESRI or the EPSG spell it.

use std::collections::BTreeMap;

use super::wkt::Node;

/// In metres. GRS 1980 and WGS 84 are within it, so that only their datums tell them apart.
const ELLIPSOID_TOLERANCE: f64 = 0.01;
/// In degrees, about a centimetre on the ground. Also for scales.
const ANGLE_TOLERANCE: f64 = 1e-7;
/// Of a false origin, in metres.
const LENGTH_TOLERANCE: f64 = 0.01;
/// Relative. The two feet differ by 2e-6.
const UNIT_TOLERANCE: f64 = 1e-8;

const TRANSVERSE_MERCATOR: &str = "transverse Mercator";
const CONFORMAL_CONIC: &str = "Lambert conformal conic";
pub(super) const MERCATOR: &str = "Mercator";
pub(super) const WEB_MERCATOR: &str = "Web Mercator";
const POLAR_STEREOGRAPHIC: &str = "polar stereographic";

/// Projections that are known to differ from each other, with their names in well-known text.
const METHODS: [(&str, &[&str]); 15] = [
    (TRANSVERSE_MERCATOR, &["transversemercator", "gausskruger"]),
    (CONFORMAL_CONIC, &["lambertconformalconic", "lambertconformalconic1sp", "lambertconformalconic2sp"]),
    (MERCATOR, &["mercator", "mercator1sp", "mercator2sp"]),
    (WEB_MERCATOR, &["mercatorauxiliarysphere", "popularvisualisationpseudomercator"]),
    (POLAR_STEREOGRAPHIC, &["polarstereographic", "stereographicnorthpole", "stereographicsouthpole"]),
    ("Albers", &["albers", "albersconicequalarea"]),
    ("Lambert azimuthal", &["lambertazimuthalequalarea"]),
    ("oblique stereographic", &["obliquestereographic", "doublestereographic"]),
    ("Cassini", &["cassini", "cassinisoldner"]),
    ("sinusoidal", &["sinusoidal"]),
    ("Mollweide", &["mollweide"]),
    ("azimuthal equidistant", &["azimuthalequidistant"]),
    ("equirectangular", &["equirectangular", "equidistantcylindrical", "platecarree"]),
    (
        "Hotine from its origin",
        &[
            "hotineobliquemercator",
            "hotineobliquemercatorazimuthnaturalorigin",
            "rectifiedskeworthomorphicnaturalorigin",
        ],
    ),
    ("Hotine from its centre", &["hotineobliquemercatorazimuthcenter", "rectifiedskeworthomorphiccenter"]),
];

const MERIDIAN: &str = "central meridian";
const LATITUDE: &str = "latitude of origin";
const FIRST_PARALLEL: &str = "first standard parallel";
const SECOND_PARALLEL: &str = "second standard parallel";
pub(super) const SCALE: &str = "scale factor";
const EASTING: &str = "false easting";
pub(super) const NORTHING: &str = "false northing";
const AZIMUTH: &str = "azimuth";
const GRID_ANGLE: &str = "grid angle";

const PARAMETERS: [(&str, &[&str]); 9] = [
    (MERIDIAN, &["centralmeridian", "longitudeofcenter", "longitudeoforigin", "longitudeofnaturalorigin"]),
    (LATITUDE, &["latitudeoforigin", "latitudeofcenter", "latitudeofnaturalorigin"]),
    (FIRST_PARALLEL, &["standardparallel1"]),
    (SECOND_PARALLEL, &["standardparallel2"]),
    (SCALE, &["scalefactor", "scalefactoratnaturalorigin"]),
    (EASTING, &["falseeasting"]),
    (NORTHING, &["falsenorthing"]),
    (AZIMUTH, &["azimuth"]),
    (GRID_ANGLE, &["rectifiedgridangle", "xyplanerotation"]),
];

/// Whether two coordinate systems give the same numbers to the same places.
#[derive(Debug, PartialEq)]
pub(crate) enum Likeness {
    Same,
    /// And in what.
    Different(String),
    Unknown,
}

pub(super) struct Definition {
    pub datum: Datum,
    /// In metres or in radians.
    pub unit: f64,
    pub projection: Option<Projection>,
}

pub(super) struct Datum {
    /// Its own and that of its geographic system, as [`key`]s.
    pub names: [String; 2],
    /// The ellipsoid's, in metres.
    pub semi_axes: [f64; 2],
    prime_meridian: f64,
}

pub(super) struct Projection {
    pub method: String,
    /// In degrees and metres, without those that have their default.
    parameters: BTreeMap<String, f64>,
}

fn squeezed(name: &str) -> String {
    name.to_lowercase().chars().filter(|&letter| letter.is_alphanumeric() || letter == '+').collect()
}

/// A name without what ESRI and the EPSG write differently: `D_North_American_1983` is `NAD83`.
pub(super) fn key(name: &str) -> String {
    let name = name.strip_prefix("D_").or(name.strip_prefix("GCS_")).unwrap_or(name);
    squeezed(name).replace("datum", "").replace("northamerican", "nad").replace("19", "")
}

fn usual_name(table: &[(&str, &[&str])], name: &str) -> String {
    let name = squeezed(name);
    table
        .iter()
        .find(|(_, spellings)| spellings.contains(&&name[..]))
        .map_or(name, |(usual, _)| (*usual).into())
}

fn is_in(table: &[(&str, &[&str])], name: &str) -> bool {
    table.iter().any(|(usual, _)| *usual == name)
}

impl Definition {
    /// From the first version of well-known text, which is what `.prj` files hold.
    pub fn of(node: &Node) -> Option<Self> {
        let geographic = if node.is("GEOGCS") { node } else { node.child("GEOGCS")? };
        let datum = geographic.child("DATUM")?;
        let ellipsoid = datum.child("SPHEROID")?;
        let (major, inverse_flattening) = (ellipsoid.number(1)?, ellipsoid.number(2)?);
        let minor = if inverse_flattening == 0.0 { major } else { major - major / inverse_flattening };
        let datum = Datum {
            names: [key(datum.name()), key(geographic.name())],
            semi_axes: [major, minor],
            prime_meridian: geographic.child("PRIMEM")?.number(1)?,
        };
        let (unit, angle) = (node.child("UNIT")?.number(1)?, geographic.child("UNIT")?.number(1)?);
        let projection = match node.is("GEOGCS") {
            true => None,
            false => Some(Projection::of(node, unit, angle.to_degrees(), minor / major)?),
        };
        Some(Self { datum, unit, projection })
    }

    /// Compares all but the names of the datums.
    pub fn compare_geometry(&self, other: &Self) -> Likeness {
        let differ = |what: &str| Likeness::Different(what.into());
        let likeness = match (&self.projection, &other.projection) {
            (Some(own), Some(other)) => own.compare(other),
            (None, None) => Likeness::Same,
            _ => return differ("one is in degrees and the other is projected"),
        };
        let (own, theirs) = (&self.datum, &other.datum);
        if matches!(likeness, Likeness::Different(_)) {
            likeness
        } else if !is_same_unit(self.unit, other.unit) {
            differ("their units differ")
        } else if !own.has_shape_of(theirs) {
            differ("their ellipsoids or prime meridians differ")
        } else {
            likeness
        }
    }
}

pub(super) fn is_same_unit(one: f64, other: f64) -> bool {
    (one / other - 1.0).abs() < UNIT_TOLERANCE
}

impl Datum {
    pub fn has_shape_of(&self, other: &Self) -> bool {
        (0..2).all(|axis| (self.semi_axes[axis] - other.semi_axes[axis]).abs() < ELLIPSOID_TOLERANCE)
            && (self.prime_meridian - other.prime_meridian).abs() < ANGLE_TOLERANCE
    }
}

impl Projection {
    /// `roundness` is the ellipsoid's minor axis over its major one.
    fn of(node: &Node, metres: f64, degrees: f64, roundness: f64) -> Option<Self> {
        let mut method = usual_name(&METHODS, node.child("PROJECTION")?.name());
        // GDAL's way to say that the ellipsoid is projected as if it were a sphere.
        if node.child("EXTENSION").and_then(|note| note.text(1)).is_some_and(|text| text.contains("=@null"))
            && method == MERCATOR
        {
            method = WEB_MERCATOR.into();
        }
        let mut parameters = BTreeMap::new();
        for parameter in node.children.iter().filter(|child| child.is("PARAMETER")) {
            let name = usual_name(&PARAMETERS, parameter.name());
            let factor = match &name[..] {
                EASTING | NORTHING => metres,
                SCALE => 1.0,
                _ => degrees,
            };
            parameters.insert(name, parameter.number(1)? * factor);
        }
        let mut projection = Self { method, parameters };
        projection.normalize(roundness);
        Some(projection)
    }

    /// Picks one of the ways in which the same projection can be given.
    fn normalize(&mut self, roundness: f64) {
        let first = self.parameters.remove(FIRST_PARALLEL);
        let second = self.parameters.remove(SECOND_PARALLEL).or(first);
        let (low, high) = first.zip(second).map_or((0.0, 0.0), |(a, b)| (a.min(b), a.max(b)));
        let latitude = self.get(LATITUDE);
        match (&self.method[..], first) {
            (_, None) => {}
            (MERCATOR, Some(parallel)) => {
                let (sin, cos) = parallel.to_radians().sin_cos();
                self.parameters.insert(SCALE.into(), cos / cos.hypot(roundness * sin));
            }
            (POLAR_STEREOGRAPHIC, Some(parallel)) => drop(self.parameters.insert(LATITUDE.into(), parallel)),
            (CONFORMAL_CONIC, _) if low == latitude && high == latitude => {}
            _ => self.parameters.extend([(FIRST_PARALLEL.into(), low), (SECOND_PARALLEL.into(), high)]),
        }
        if self.parameters.contains_key(AZIMUTH) && !self.parameters.contains_key(GRID_ANGLE) {
            self.parameters.insert(GRID_ANGLE.into(), self.get(AZIMUTH));
        }
        self.parameters.retain(|name, value| *value != default(name));
    }

    pub fn get(&self, name: &str) -> f64 {
        self.parameters.get(name).copied().unwrap_or(default(name))
    }

    fn compare(&self, other: &Self) -> Likeness {
        let is_understood = |projection: &Self| {
            is_in(&METHODS, &projection.method)
                && projection.parameters.keys().all(|name| is_in(&PARAMETERS, name))
        };
        let are_understood = is_understood(self) && is_understood(other);
        let are_spelt_alike =
            self.method == other.method && self.parameters.keys().eq(other.parameters.keys());
        if self.method != other.method && are_understood {
            return Likeness::Different(format!("one is {} and the other {}", self.method, other.method));
        }
        for name in self.parameters.keys().chain(other.parameters.keys()) {
            let (own, theirs) = (self.get(name), other.get(name));
            let is_same = match &name[..] {
                EASTING | NORTHING => (own - theirs).abs() < LENGTH_TOLERANCE,
                _ => ((own - theirs + 180.0).rem_euclid(360.0) - 180.0).abs() < ANGLE_TOLERANCE,
            };
            // These mean the same in every projection.
            let is_plain = matches!(&name[..], MERIDIAN | EASTING | NORTHING) && self.method == other.method;
            if !is_same && (are_understood || are_spelt_alike || is_plain) {
                let [own, theirs] = [own, theirs].map(|value| value as f32);
                return Likeness::Different(format!("the {name} is {own} in one and {theirs} in the other"));
            } else if !is_same {
                return Likeness::Unknown;
            }
        }
        if self.method == other.method { Likeness::Same } else { Likeness::Unknown }
    }
}

fn default(parameter: &str) -> f64 {
    if parameter == SCALE { 1.0 } else { 0.0 }
}
