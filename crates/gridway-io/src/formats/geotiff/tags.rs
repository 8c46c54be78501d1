//! What GeoTIFF's and GDAL's tags say of a raster.

use tiff_reader::Ifd;

use crate::error::Result;
use crate::options::Options;
use crate::side_files::BandFacts;
use crate::system::GeoKeys;
use crate::{Error, Placement, xml};

const SUBFILE_TYPE: u16 = 254;
const PIXEL_SCALE: u16 = 33550;
const TIE_POINTS: u16 = 33922;
const TRANSFORMATION: u16 = 34264;
const KEY_DIRECTORY: u16 = 34735;
const KEY_NUMBERS: u16 = 34736;
const KEY_TEXT: u16 = 34737;
const GDAL_METADATA: u16 = 42112;
const GDAL_NO_DATA: u16 = 42113;

/// Values of [`SUBFILE_TYPE`].
const OVERVIEW: u32 = 1;
const MASK: u32 = 4;

fn numbers(tags: &Ifd, code: u16) -> Vec<f64> {
    tags.tag(code).and_then(|tag| tag.value.as_f64_vec()).unwrap_or_default()
}

fn text(tags: &Ifd, code: u16) -> Option<&str> {
    tags.tag(code)?.value.as_str().map(|text| text.trim_end_matches('\0'))
}

fn subfile_type(tags: &Ifd) -> u32 {
    tags.tag(SUBFILE_TYPE).and_then(|tag| tag.value.as_u32()).unwrap_or(0) & (OVERVIEW | MASK)
}

pub(super) fn is_page(tags: &Ifd) -> bool {
    subfile_type(tags) == 0
}

pub(super) fn is_mask(tags: &Ifd) -> bool {
    subfile_type(tags) == MASK
}

pub(super) fn geo_keys(tags: &Ifd) -> GeoKeys {
    GeoKeys {
        directory: tags
            .tag(KEY_DIRECTORY)
            .and_then(|tag| tag.value.as_u16_slice())
            .unwrap_or_default()
            .into(),
        numbers: numbers(tags, KEY_NUMBERS),
        text: text(tags, KEY_TEXT).unwrap_or_default().into(),
    }
}

pub(super) fn has_tie_points(tags: &Ifd) -> bool {
    tags.tag(TIE_POINTS).is_some()
}

pub(super) fn placement(tags: &Ifd, keys: &GeoKeys) -> Result<Option<Placement>> {
    let [matrix, scale, tie] = [TRANSFORMATION, PIXEL_SCALE, TIE_POINTS].map(|code| numbers(tags, code));
    let transform = match (&matrix[..], &scale[..], &tie[..]) {
        (&[a, b, _, x, c, d, _, y, ..], ..) => [x, a, b, y, c, d],
        (_, &[width, height, ..], &[col, row, _, x, y, ..]) => {
            [x - col * width, width, 0.0, y + row * height, 0.0, -height]
        }
        _ => return Ok(None),
    };
    let placement = Placement::new(shifted(transform, -0.5 * f64::from(keys.is_point_based())));
    placement.map(Some).ok_or_else(|| Error::new("the raster's cells have no size"))
}

/// Moves a transform's origin down and right by a part of a cell.
pub(super) fn shifted([x, a, b, y, c, d]: [f64; 6], part: f64) -> [f64; 6] {
    [x + part * (a + b), a, b, y + part * (c + d), c, d]
}

/// The band counts from 0.
pub(super) fn band_facts(tags: &Ifd, band: usize, options: &Options) -> Result<BandFacts> {
    let no_data = text(tags, GDAL_NO_DATA).and_then(|text| text.trim().replace(',', ".").parse().ok());
    let mut facts = BandFacts { no_data, ..BandFacts::default() };
    // Other metadata, however it is written, does not change the numbers.
    let Some(metadata) = text(tags, GDAL_METADATA).filter(|text| text.contains("role=")) else {
        return Ok(facts);
    };
    let remark = |error: Error| error.with_remark(Some("in the raster's tag of GDAL metadata"));
    let document = xml::parse(metadata, options).map_err(remark)?;
    for item in xml::children(document.root_element(), "Item") {
        let is_ours = item.attribute("sample").and_then(|text| text.parse().ok()) == Some(band);
        match item.attribute("role").filter(|_| is_ours) {
            Some("scale") => facts.scale = Some(xml::number(item).map_err(remark)?),
            Some("offset") => facts.offset = Some(xml::number(item).map_err(remark)?),
            _ => {}
        }
    }
    Ok(facts)
}
