//! Brings points from one coordinate system into another.

use proj4rs::Proj;
use proj4rs::adaptors::transform_vertex_2d;

use super::definition::Definition;
use super::wkt::Node;

pub(crate) struct Conversion {
    source: Side,
    target: Side,
    /// Whether the datums differ by a shift that is not known, which may be a few hundred metres.
    pub lacks_shift: bool,
}

pub(super) struct Side {
    projection: Proj,
    /// Radians in a unit of a geographic system. For a projected one it is 1.
    unit: f64,
    is_tied_to_wgs_84: bool,
    datum: Option<String>,
}

impl Side {
    pub fn of(wkt: &str, definition: Option<Definition>) -> Option<Self> {
        // Where the first version of well-known text cannot say what is meant, as for Web Mercator, GDAL adds this.
        let extension =
            Node::parse(wkt)?.horizontal().child("EXTENSION").and_then(|extension| extension.text(1));
        let text = match extension.filter(|text| text.contains("+proj=")) {
            Some(text) => text.into(),
            None => proj4wkt::wkt_to_projstring(wkt).ok()?,
        };
        let projection = Proj::from_proj_string(&text).ok()?;
        let angle = definition.as_ref().map_or(1f64.to_radians(), |definition| definition.unit);
        Some(Self {
            unit: if projection.is_latlong() { angle } else { 1.0 },
            projection,
            is_tied_to_wgs_84: ["+towgs84=", "=@null", "=WGS84"].iter().any(|tie| text.contains(tie)),
            datum: definition.map(|definition| definition.datum.names[0].clone()),
        })
    }
}

impl Conversion {
    pub(super) fn between(source: Side, target: Side) -> Self {
        let are_tied = source.is_tied_to_wgs_84 && target.is_tied_to_wgs_84;
        let lacks_shift = !are_tied && (source.datum.is_none() || source.datum != target.datum);
        Self { source, target, lacks_shift }
    }

    /// Longitude comes before latitude. `None` for a point that has no place in one of the systems.
    pub fn apply(&self, (x, y): (f64, f64)) -> Option<(f64, f64)> {
        let (source, target) = (&self.source, &self.target);
        let point = (x * source.unit, y * source.unit);
        if source.projection.is_latlong()
            && (point.0.to_degrees().abs() > 360.0 || point.1.to_degrees().abs() > 90.001)
        {
            return None;
        }
        let (x, y) = transform_vertex_2d(&source.projection, &target.projection, point).ok()?;
        (x.is_finite() && y.is_finite()).then_some((x / target.unit, y / target.unit))
    }
}
