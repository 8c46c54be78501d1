//! The files beside a raster that say where it lies and what its numbers mean: GDAL's `.aux.xml`, a world file and
//! a `.prj`.

use std::path::{Path, PathBuf};

use roxmltree::Node;

use crate::encoding::lines;
use crate::error::Result;
use crate::options::Options;
use crate::system::System;
use crate::{Error, Layer, MapFile, Placement, xml};

/// What is declared of one band's numbers.
#[derive(Clone, Copy, Default)]
pub(crate) struct BandFacts {
    pub no_data: Option<f64>,
    pub scale: Option<f64>,
    pub offset: Option<f64>,
}

impl BandFacts {
    pub fn or(self, other: Self) -> Self {
        Self {
            no_data: self.no_data.or(other.no_data),
            scale: self.scale.or(other.scale),
            offset: self.offset.or(other.offset),
        }
    }

    /// Turns stored numbers into those that are meant.
    pub fn rescale(self, values: &mut [f64]) {
        let (scale, offset) = (self.scale.unwrap_or(1.0), self.offset.unwrap_or(0.0));
        if (scale, offset) != (1.0, 0.0) {
            values.iter_mut().for_each(|value| *value = *value * scale + offset);
        }
    }
}

/// What a raster's side files say. Where they disagree with it, they rank as in GDAL: the `.aux.xml` first, then
/// the raster itself, and then a world file or a `.prj`.
#[derive(Default)]
pub(crate) struct SideFiles {
    pub band: BandFacts,
    pub placement: Option<Placement>,
    pub paths: Vec<PathBuf>,
    pub notes: Vec<String>,
    system: Option<System>,
}

/// The file that has `suffix` after the raster's whole name, if there is one.
pub(crate) fn with_suffix(raster: &Path, suffix: &str) -> Option<PathBuf> {
    raster.extension()?;
    let mut name = raster.as_os_str().to_owned();
    name.push(suffix);
    Some(PathBuf::from(name)).filter(|path| has_contents(path))
}

/// The file that has one of these extensions instead of the raster's, in either case.
fn with_extension(raster: &Path, extensions: &[&str]) -> Option<PathBuf> {
    raster.extension()?;
    let spellings =
        extensions.iter().flat_map(|extension| [extension.to_lowercase(), extension.to_uppercase()]);
    spellings
        .map(|extension| raster.with_extension(extension))
        .find(|path| path != raster && has_contents(path))
}

fn has_contents(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
}

impl SideFiles {
    /// For a raster that gives this placement and system itself. The band counts from 0.
    pub fn read(
        raster: &Path,
        band: usize,
        placement: Option<Placement>,
        system: Option<System>,
        options: &Options,
    ) -> Result<Self> {
        let mut sides = Self { placement, system, ..Self::default() };
        if let Some(path) = with_suffix(raster, ".aux.xml") {
            sides
                .read_text(path, options, |sides, text, options| sides.read_auxiliary(text, band, options))?;
        }
        let extension = raster.extension().unwrap_or_default().to_string_lossy();
        let short: String = extension.chars().take(1).chain(extension.chars().last()).chain(['w']).collect();
        if sides.placement.is_none()
            && let Some(path) = with_extension(raster, &[&short, &format!("{extension}w"), "wld"])
        {
            sides.read_text(path, options, |sides, text, _| sides.read_world_file(text))?;
        }
        if sides.placement.is_some()
            && sides.system.is_none()
            && let Some(path) = with_extension(raster, &["prj"])
        {
            sides.read_text(path, options, |sides, text, _| sides.read_prj(text))?;
        }
        if let Some(placement) = &mut sides.placement {
            placement.system = sides.system.take();
        }
        Ok(sides)
    }

    fn read_text(
        &mut self,
        path: PathBuf,
        options: &Options,
        parse: impl FnOnce(&mut Self, &str, &Options) -> Result<()>,
    ) -> Result<()> {
        let read = options.with_file(&path, |bytes, options| {
            let (text, options) = options.decode(bytes)?;
            parse(self, &text, &options)
        });
        self.paths.push(path);
        read.map_err(|error| match error.is_memory() {
            true => error,
            false => error.with_remark(Some("it is read with the raster beside it; mend it or move it away")),
        })
    }

    fn read_auxiliary(&mut self, text: &str, band: usize, options: &Options) -> Result<()> {
        let document = xml::parse(text, options)?;
        let root = document.root_element();
        if let Some(node) = xml::child(root, "GeoTransform") {
            let numbers: Option<Vec<f64>> =
                xml::text(node).split(',').map(|part| part.trim().parse().ok()).collect();
            let placement = numbers.and_then(|numbers| Placement::new(numbers.try_into().ok()?));
            self.placement = Some(
                placement.ok_or_else(|| xml::error(node, "expected six numbers that give cells a size"))?,
            );
        }
        if let Some(node) = xml::child(root, "SRS").filter(|&node| !xml::text(node).is_empty()) {
            self.system = None;
            self.read_prj(xml::text(node)).map_err(|error| xml::error(node, error))?;
        }
        if self.placement.is_none()
            && root.descendants().any(|node| matches!(node.tag_name().name(), "GCPList" | "SourceGCPs"))
        {
            self.notes.push(CONTROL_POINTS_NOTE.into());
        }
        let is_ours =
            |node: &Node| node.attribute("band").and_then(|text| text.parse().ok()) == Some(band + 1);
        if let Some(facts) = xml::children(root, "PAMRasterBand").find(is_ours) {
            let number = |name| xml::child(facts, name).map(xml::number).transpose();
            self.band = BandFacts {
                no_data: number("NoDataValue")?,
                scale: number("Scale")?,
                offset: number("Offset")?,
            };
        }
        Ok(())
    }

    fn read_world_file(&mut self, text: &str) -> Result<()> {
        let mut numbers = Vec::new();
        for (line, word) in
            lines(text).flat_map(|line| line.words().map(move |word| (line.number, word))).take(6)
        {
            let number = word.replace(',', ".").parse::<f64>();
            numbers.push(number.map_err(|_| Error::on_line(line, "expected a number of a world file"))?);
        }
        let [a, d, b, e, x, y] = numbers[..] else {
            return Err(Error::new(format!("a world file has six numbers, but this has {}", numbers.len())));
        };
        // It gives the centre of the first cell.
        let placement = Placement::new([x - (a + b) / 2.0, a, b, y - (d + e) / 2.0, d, e]);
        self.placement = Some(placement.ok_or_else(|| Error::new("the world file gives the cells no size"))?);
        Ok(())
    }

    fn read_prj(&mut self, text: &str) -> Result<()> {
        if let Ok(system) = System::of_wkt(text) {
            self.system = system;
            return Ok(());
        }
        let start: String = text.trim_start().chars().take(MOST_OLD_PRJ_CHARACTERS).collect();
        let start = start.to_lowercase();
        let code = match start.strip_prefix("epsg:") {
            Some(code) => code.trim().parse().ok(),
            None if start.starts_with("projection") => code_of_old_prj(&start),
            None if start.starts_with("+proj=") => None,
            None => return Err(Error::new("this is not a whole coordinate system in well-known text")),
        };
        self.system = code.and_then(System::of_code);
        if self.system.is_none() {
            let note = "the .prj is in a form that is not read, so the map has no coordinate system; replace it \
                with what gdalsrsinfo -o wkt1 prints for the map";
            self.notes.push(note.into());
        }
        Ok(())
    }

    /// For a layer whose own format declares no no-data or scale.
    pub fn complete(self, mut layer: Layer) -> Layer {
        if let Some(no_data) = self.band.no_data {
            layer.values.iter_mut().filter(|value| **value == no_data).for_each(|value| *value = f64::NAN);
        }
        self.band.rescale(&mut layer.values);
        self.add_to_layer(layer)
    }

    pub fn add_to_layer(self, mut layer: Layer) -> Layer {
        layer.placement = self.placement;
        layer.companions.extend(self.paths);
        layer.notes.extend(self.notes);
        layer
    }

    pub fn add_to_map(self, mut file: MapFile) -> MapFile {
        file.placement = self.placement;
        file.companions.extend(self.paths);
        file.notes.extend(self.notes);
        file
    }
}

pub(crate) const CONTROL_POINTS_NOTE: &str =
    "the raster is placed by control points, which are not read; gdalwarp turns them into coordinates";

const MOST_OLD_PRJ_CHARACTERS: usize = 4096;

/// ArcInfo's `.prj`, in lower case, has a keyword and its value on each line. The commonest systems are read.
fn code_of_old_prj(text: &str) -> Option<u32> {
    let value =
        |keyword: &str| lines(text).find_map(|line| line.text.trim().strip_prefix(keyword)).map(str::trim);
    let shift = |keyword: &str| value(keyword).map_or(Some(0.0), |shift| shift.parse::<f64>().ok());
    // The geographic system, what the number of a northern zone is added to, and the last zone.
    let (geographic, zones, last_zone) = match value("datum")? {
        "wgs84" => (4326, 32600, 60),
        "nad83" => (4269, 26900, 23),
        "nad27" => (4267, 26700, 22),
        _ => return None,
    };
    let zone =
        value("zone").and_then(|zone| zone.parse::<u32>().ok()).filter(|zone| (1..=last_zone).contains(zone));
    match (value("projection")?, value("units")?, shift("xshift")?, shift("yshift")?) {
        ("geographic", "dd", 0.0, 0.0) => Some(geographic),
        ("utm", "meters", 0.0, 0.0) => Some(zones + zone?),
        ("utm", "meters", 0.0, 1e7) if geographic == 4326 => Some(32700 + zone?),
        _ => None,
    }
}
