//! The EPSG's coordinate systems: from a code to its definition, and back.

use super::definition::{Datum, Definition, Likeness, is_same_unit, key};
use super::wkt::Node;

/// The codes that a GeoTIFF can hold.
pub(super) const CODES: std::ops::Range<u32> = 1024..32767;
/// The oldest geographic systems, which all tools know. Later codes repeat their datums with heights.
const CLASSIC_GEOGRAPHIC: std::ops::Range<u32> = 4120..4900;

/// All entries, as `build.rs` packs them.
static TEXT: &str = include_str!(concat!(env!("OUT_DIR"), "/registry.wkt"));
/// Where the entry of each code begins.
static STARTS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/registry.starts"));

pub(super) fn entry(code: u32) -> Option<&'static str> {
    let &[start, end, ..] = STARTS.as_chunks().0.get(code as usize..)? else { return None };
    let [start, end] = [start, end].map(|offset| u32::from_le_bytes(offset) as usize);
    Some(&TEXT[start..end]).filter(|wkt| !wkt.is_empty())
}

fn entries(keyword: &'static str) -> impl Iterator<Item = (u32, &'static str)> {
    CODES.filter_map(move |code| Some((code, entry(code).filter(|wkt| wkt.starts_with(keyword))?)))
}

/// Without a shift to WGS 84, as a tool that sees the code knows a better one.
pub(super) fn wkt(code: u32) -> Option<String> {
    let wkt = entry(code)?;
    let parts =
        wkt.split_once("TOWGS84[").and_then(|(before, rest)| Some((before, rest.split_once("],")?.1)));
    Some(parts.map_or(wkt.into(), |(before, after)| [before, after].concat()))
}

/// The geographic system that is on the datum of this code.
pub(super) fn on_datum(code: u32) -> Option<u32> {
    let is_on_it =
        |wkt| Node::parse(wkt).is_some_and(|node| node.child("DATUM").and_then(Node::epsg) == Some(code));
    let systems = entries("GEOGCS").filter(|&(_, wkt)| is_on_it(wkt)).map(|(code, _)| code);
    systems.min_by_key(|code| !CLASSIC_GEOGRAPHIC.contains(code))
}

/// The major semi-axis and the inverse flattening of the ellipsoid of this code.
pub(super) fn ellipsoid(code: u32) -> Option<(f64, f64)> {
    entries("GEOGCS").find_map(|(_, wkt)| {
        let node = Node::parse(wkt)?;
        let ellipsoid = node.child("DATUM")?.child("SPHEROID").filter(|node| node.epsg() == Some(code))?;
        ellipsoid.number(1).zip(ellipsoid.number(2))
    })
}

/// The geographic system that has one of this datum's names, and its ellipsoid.
pub(super) fn identify_datum(datum: &Datum) -> Option<u32> {
    let candidates = entries("GEOGCS").filter_map(|(code, wkt)| {
        let known = Definition::of(&Node::parse(wkt)?)?.datum;
        let shared = datum.names.iter().filter(|name| known.names.contains(name)).count();
        (shared > 0 && known.has_shape_of(datum)).then_some((
            2 - shared,
            !CLASSIC_GEOGRAPHIC.contains(&code),
            code,
        ))
    });
    candidates.min().map(|(.., code)| code)
}

/// The code of a system that has this definition. Of several, the `name` picks one.
pub(super) fn identify(definition: &Definition, name: &str) -> Option<u32> {
    let geographic = identify_datum(&definition.datum)?;
    if definition.projection.is_none() {
        let unit = Node::parse(entry(geographic)?)?.child("UNIT")?.number(1)?;
        return is_same_unit(unit, definition.unit).then_some(geographic);
    }
    let authority = format!(r#"AUTHORITY["EPSG","{geographic}"]],PROJECTION"#);
    let candidates =
        entries("PROJCS").filter(|(_, wkt)| wkt.contains(&authority)).filter_map(|(code, wkt)| {
            let node = Node::parse(wkt)?;
            let is_same = Definition::of(&node)?.compare_geometry(definition) == Likeness::Same;
            // A twin that has its northing first is given no axes.
            let rank = (
                key(node.name()) != key(name),
                node.name().contains("deprecated"),
                node.child("AXIS").is_none(),
            );
            is_same.then_some((rank, code))
        });
    candidates.min().map(|(_, code)| code)
}
