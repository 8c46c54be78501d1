//! A GeoTIFF's description of its coordinate system, to and from well-known text.

use super::definition::{Definition, is_same_unit};
use super::registry;
use super::wkt::Node;

const MODEL: u16 = 1024;
const RASTER_SPACE: u16 = 1025;
const CITATION: u16 = 1026;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const DATUM: u16 = 2050;
const ANGULAR_UNIT: u16 = 2054;
const ELLIPSOID: u16 = 2056;
const MAJOR_AXIS: u16 = 2057;
const MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PRIME_MERIDIAN: u16 = 2061;
const SHIFT_TO_WGS84: u16 = 2062;
const PROJECTED_SYSTEM: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
const CONVERSION: u16 = 3074;
const METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const FIRST_PARALLEL: u16 = 3078;

/// Values of [`MODEL`].
const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const USER_DEFINED: u16 = 32767;
/// Values of [`RASTER_SPACE`].
const AREAS: u16 = 1;
const POINTS: u16 = 2;
const DEGREES: [u16; 2] = [9102, 9122];
const DEGREE: &str = "0.0174532925199433";

/// The tags that hold the values that do not fit the directory.
const NUMBERS_TAG: u16 = 34736;
const TEXT_TAG: u16 = 34737;
/// How GDAL and ArcGIS keep a system that the keys cannot express.
const WKT_PREFIX: &str = "ESRI PE String = ";

/// A parameter's name, and the keys under which writers put it.
type Parameter = (&'static str, &'static [u16]);

const LATITUDE: Parameter = ("latitude_of_origin", &[3081, 3085, 3089]);
const MERIDIAN: Parameter = ("central_meridian", &[3095, 3080, 3084, 3088]);
const CENTRE_LATITUDE: Parameter = ("latitude_of_center", LATITUDE.1);
const CENTRE_LONGITUDE: Parameter = ("longitude_of_center", MERIDIAN.1);
const PARALLEL_1: Parameter = ("standard_parallel_1", &[FIRST_PARALLEL]);
const PARALLEL_2: Parameter = ("standard_parallel_2", &[3079]);
const SCALE: Parameter = ("scale_factor", &[3092, 3093]);
const EASTING: Parameter = ("false_easting", &[3082, 3086, 3090]);
const NORTHING: Parameter = ("false_northing", &[3083, 3087, 3091]);

const SCALED: &[Parameter] = &[LATITUDE, MERIDIAN, SCALE];
const CENTRED: &[Parameter] = &[CENTRE_LATITUDE, CENTRE_LONGITUDE];
const CONIC: &[Parameter] = &[CENTRE_LATITUDE, CENTRE_LONGITUDE, PARALLEL_1, PARALLEL_2];
const OBLIQUE: &[Parameter] = &[
    CENTRE_LATITUDE,
    CENTRE_LONGITUDE,
    ("azimuth", &[3094]),
    ("rectified_grid_angle", &[3096, 3094]),
    SCALE,
];

/// Kept as it is, to be written again.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GeoKeys {
    pub directory: Vec<u16>,
    pub numbers: Vec<f64>,
    pub text: String,
}

impl GeoKeys {
    fn of_entries(entries: &[[u16; 4]], text: String) -> Self {
        let header = [1, 1, 0, entries.len() as u16];
        Self { directory: [&header, entries.as_flattened()].concat(), numbers: Vec::new(), text }
    }

    pub(super) fn of_code(code: u16, is_geographic: bool) -> Self {
        let (model, key) =
            if is_geographic { (GEOGRAPHIC, GEOGRAPHIC_SYSTEM) } else { (PROJECTED, PROJECTED_SYSTEM) };
        Self::of_entries(
            &[[MODEL, 0, 1, model], [RASTER_SPACE, 0, 1, AREAS], [key, 0, 1, code]],
            String::new(),
        )
    }

    pub(super) fn of_wkt(wkt: &str) -> Option<Self> {
        let text = format!("{WKT_PREFIX}{}|", wkt.replace('|', " "));
        let citation = [PROJECTED_CITATION, TEXT_TAG, text.len().try_into().ok()?, 0];
        Some(Self::of_entries(&[[MODEL, 0, 1, USER_DEFINED], [RASTER_SPACE, 0, 1, AREAS], citation], text))
    }

    /// The entry of a key whose value is in `tag`: how many values, and where they begin.
    fn entry(&self, key: u16, tag: u16) -> Option<(usize, usize)> {
        let mut entries = self.directory.as_chunks::<4>().0.iter().skip(1);
        entries.find(|entry| entry[..2] == [key, tag]).map(|entry| (entry[2].into(), entry[3].into()))
    }

    fn short(&self, key: u16) -> Option<u16> {
        self.entry(key, 0).map(|(_, value)| value as u16)
    }

    fn code(&self, key: u16) -> Option<u32> {
        self.short(key).filter(|code| (1..USER_DEFINED).contains(code)).map(u32::from)
    }

    fn numbers(&self, key: u16) -> Option<&[f64]> {
        self.entry(key, NUMBERS_TAG).and_then(|(count, start)| self.numbers.get(start..start + count))
    }

    fn number(&self, key: u16) -> Option<f64> {
        self.numbers(key)?.first().copied()
    }

    fn citation(&self, key: u16) -> Option<&str> {
        let (count, start) = self.entry(key, TEXT_TAG)?;
        Some(self.text.get(start..(start + count).min(self.text.len()))?.trim_end_matches('|'))
    }

    /// Whether the file's coordinates are those of cells' centres, not of their corners.
    pub fn is_point_based(&self) -> bool {
        self.short(RASTER_SPACE) == Some(POINTS)
    }

    pub(super) fn is_geographic(&self) -> bool {
        self.short(MODEL) == Some(GEOGRAPHIC)
    }

    /// Whether they speak of a place on a planet at all.
    pub(super) fn has_system(&self) -> bool {
        [MODEL, GEOGRAPHIC_SYSTEM, PROJECTED_SYSTEM]
            .iter()
            .any(|&key| self.short(key).is_some_and(|value| value > 0))
    }

    pub(super) fn epsg(&self) -> Option<u32> {
        if self.is_geographic() {
            return self.code(GEOGRAPHIC_SYSTEM);
        }
        // With a unit of its own, it is no longer the system of that code.
        let has_other_unit = |code: u32| {
            let usual = Definition::of(&Node::parse(&registry::wkt(code)?)?)?.unit;
            self.short(LINEAR_UNIT).and(self.linear_unit()).filter(|&(_, size)| !is_same_unit(size, usual))
        };
        self.code(PROJECTED_SYSTEM).filter(|&code| has_other_unit(code).is_none())
    }

    /// The system that is spelt out, if that is done in a way that is known here.
    pub(super) fn wkt(&self) -> Option<String> {
        let citations = [PROJECTED_CITATION, CITATION].into_iter().filter_map(|key| self.citation(key));
        if let Some((_, wkt)) = citations.into_iter().find_map(|text| text.split_once(WKT_PREFIX)) {
            return Some(wkt.into());
        }
        let geographic = self.geographic_wkt()?;
        if self.is_geographic() {
            return Some(geographic);
        }
        // The parameters are in degrees, and well-known text would give them the geographic system's unit.
        if !geographic.contains(DEGREE) {
            return None;
        }
        let name = self
            .citation(CITATION)
            .unwrap_or("unknown")
            .replace(|letter: char| letter == '"' || letter.is_control(), " ");
        let (unit, size) = self.linear_unit()?;
        let (method, parameters) = self.projection(size)?;
        let parameters: String =
            parameters.iter().map(|(name, value)| format!(r#"PARAMETER["{name}",{value}],"#)).collect();
        Some(format!(
            r#"PROJCS["{name}",{geographic},PROJECTION["{method}"],{parameters}UNIT["{unit}",{size}]]"#
        ))
    }

    fn geographic_wkt(&self) -> Option<String> {
        let meridian = self.number(PRIME_MERIDIAN).unwrap_or(0.0);
        let by_datum = || registry::on_datum(self.code(DATUM).filter(|_| meridian == 0.0)?);
        if let Some(code) = self.code(GEOGRAPHIC_SYSTEM).or_else(by_datum) {
            return registry::wkt(code);
        }
        if self.code(DATUM).is_some() || self.short(ANGULAR_UNIT).is_some_and(|unit| !DEGREES.contains(&unit))
        {
            return None;
        }
        let (major, inverse_flattening) = match (self.number(MAJOR_AXIS), self.number(MINOR_AXIS)) {
            (Some(major), Some(minor)) if minor == major => (major, 0.0),
            (Some(major), Some(minor)) => (major, major / (major - minor)),
            (Some(major), None) => (major, self.number(INVERSE_FLATTENING)?),
            (None, _) => registry::ellipsoid(self.code(ELLIPSOID)?)?,
        };
        let shift = self.numbers(SHIFT_TO_WGS84).map_or(String::new(), |shift| format!(",TOWGS84{shift:?}"));
        let datum = format!(r#"DATUM["unknown",SPHEROID["unknown",{major},{inverse_flattening}]{shift}]"#);
        let name = if meridian == 0.0 { "Greenwich" } else { "unknown" };
        Some(format!(r#"GEOGCS["unknown",{datum},PRIMEM["{name}",{meridian}],UNIT["degree",{DEGREE}]]"#))
    }

    /// Its name, and its size in metres.
    fn linear_unit(&self) -> Option<(&'static str, f64)> {
        match self.short(LINEAR_UNIT) {
            None | Some(9001) => Some(("metre", 1.0)),
            Some(9002) => Some(("foot", 0.3048)),
            Some(9003) => Some(("US survey foot", 1200.0 / 3937.0)),
            Some(9036) => Some(("kilometre", 1000.0)),
            Some(_) => Some(("unknown", self.number(LINEAR_UNIT_SIZE)?)),
        }
    }

    fn projection(&self, metres_a_unit: f64) -> Option<(&'static str, Vec<(&'static str, f64)>)> {
        if let Some(code @ (16001..=16060 | 16101..=16160)) = self.short(CONVERSION) {
            let utm = vec![
                (LATITUDE.0, 0.0),
                (MERIDIAN.0, f64::from(code % 100) * 6.0 - 183.0),
                (SCALE.0, 0.9996),
                (EASTING.0, 5e5 / metres_a_unit),
                (NORTHING.0, if code > 16100 { 1e7 / metres_a_unit } else { 0.0 }),
            ];
            return Some(("Transverse_Mercator", utm));
        }
        let (method, parameters): (_, &[Parameter]) = match self.short(METHOD)? {
            1 => ("Transverse_Mercator", SCALED),
            3 => ("Hotine_Oblique_Mercator", OBLIQUE),
            7 if self.number(FIRST_PARALLEL).is_some() => ("Mercator_2SP", &[PARALLEL_1, MERIDIAN]),
            7 => ("Mercator_1SP", &[MERIDIAN, SCALE]),
            8 => ("Lambert_Conformal_Conic_2SP", &[LATITUDE, MERIDIAN, PARALLEL_1, PARALLEL_2]),
            9 => ("Lambert_Conformal_Conic_1SP", SCALED),
            10 => ("Lambert_Azimuthal_Equal_Area", CENTRED),
            11 => ("Albers_Conic_Equal_Area", CONIC),
            12 => ("Azimuthal_Equidistant", CENTRED),
            13 => ("Equidistant_Conic", CONIC),
            14 => ("Stereographic", SCALED),
            15 => ("Polar_Stereographic", SCALED),
            16 => ("Oblique_Stereographic", SCALED),
            17 => ("Equirectangular", &[LATITUDE, MERIDIAN, PARALLEL_1]),
            18 => ("Cassini_Soldner", &[LATITUDE, MERIDIAN]),
            19 => ("Gnomonic", &[LATITUDE, MERIDIAN]),
            20 => ("Miller_Cylindrical", CENTRED),
            21 => ("Orthographic", &[LATITUDE, MERIDIAN]),
            22 => ("Polyconic", &[LATITUDE, MERIDIAN]),
            23 => ("Robinson", &[CENTRE_LONGITUDE]),
            24 => ("Sinusoidal", &[CENTRE_LONGITUDE]),
            25 => ("VanDerGrinten", &[MERIDIAN]),
            26 => ("New_Zealand_Map_Grid", &[LATITUDE, MERIDIAN]),
            27 => ("Transverse_Mercator_South_Orientated", SCALED),
            28 => ("Cylindrical_Equal_Area", &[PARALLEL_1, MERIDIAN]),
            9815 => ("Hotine_Oblique_Mercator_Azimuth_Center", OBLIQUE),
            _ => return None,
        };
        let given = |&(name, keys): &Parameter| {
            (name, keys.iter().find_map(|&key| self.number(key)).unwrap_or(f64::from(name == SCALE.0)))
        };
        Some((method, parameters.iter().chain(&[EASTING, NORTHING]).map(given).collect()))
    }
}
