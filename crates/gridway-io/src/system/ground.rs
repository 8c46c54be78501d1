//! How long a map's units are on the ground.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use super::definition::{Definition, MERCATOR, NORTHING, SCALE, WEB_MERCATOR};

const WGS_84: [f64; 2] = [6_378_137.0, 6_356_752.314_245];
/// Each round of finding a latitude from Mercator's northing gains two digits.
const MERCATOR_ROUNDS: usize = 6;

/// The major semi-axis and the square of the eccentricity.
fn ellipsoid(definition: Option<&Definition>) -> (f64, f64) {
    let axes = definition.map(|definition| definition.datum.semi_axes);
    let [major, minor] = axes.filter(|&[major, minor]| 0.0 < minor && minor <= major).unwrap_or(WGS_84);
    (major, 1.0 - (minor / major).powi(2))
}

/// The width and height in metres of a cell at this latitude, all three being in the system's angular unit.
pub(super) fn sides(
    definition: Option<&Definition>,
    latitude: f64,
    (width, height): (f64, f64),
) -> (f64, f64) {
    let (major, squared_eccentricity) = ellipsoid(definition);
    let unit = definition.map(|definition| definition.unit).filter(|&unit| unit > 0.0);
    let [latitude, width, height] =
        [latitude, width, height].map(|angle| angle * unit.unwrap_or(1f64.to_radians()));
    // Half of a cell that is centred on a pole is on the globe, and that half has a width at its middle.
    let highest = FRAC_PI_2 - (height / 4.0).min(FRAC_PI_4);
    let (sin, cos) = latitude.abs().min(highest).sin_cos();
    let flattened = 1.0 - squared_eccentricity * sin * sin;
    let across = major / flattened.sqrt();
    let along = across * (1.0 - squared_eccentricity) / flattened;
    let usable = |side: f64| if side > 0.0 { side.min(f64::MAX) } else { f64::MIN_POSITIVE };
    (usable(across * cos * width), usable(along * height))
}

/// How many times too long Mercator's lengths are at this `y`. `None` for other projections.
pub(super) fn mercator_scale(definition: &Definition, y: f64) -> Option<f64> {
    let projection = definition.projection.as_ref()?;
    let (major, squared_eccentricity) = match (&projection.method[..], ellipsoid(Some(definition))) {
        (MERCATOR, ellipsoid) => ellipsoid,
        (WEB_MERCATOR, (major, _)) => (major, 0.0),
        _ => return None,
    };
    let (eccentricity, at_equator) = (squared_eccentricity.sqrt(), projection.get(SCALE));
    let isometric = (y * definition.unit - projection.get(NORTHING)) / (major * at_equator);
    let mut on_sphere = isometric;
    for _ in 0..MERCATOR_ROUNDS {
        on_sphere = isometric + eccentricity * (eccentricity * on_sphere.tanh()).atanh();
    }
    // These are the secant and the sine of the latitude.
    let (secant, sin) = (on_sphere.cosh(), on_sphere.tanh());
    Some(at_equator * secant * (1.0 - squared_eccentricity * sin * sin).sqrt())
        .filter(|scale| scale.is_finite())
}
