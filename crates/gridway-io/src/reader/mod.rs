//! The reader's options, and a method for each thing that it reads.

mod dispatch;
mod idle;

use std::path::Path;

use gridway::{Closure, Kind, Link, Symbol};

use self::dispatch::{check_is_no_other_vector_format, layer_of, map_of, places_in};
use crate::error::Result;
use crate::formats::{geojson, table};
use crate::options::{Options, name_of};
use crate::places::{self, Found, Mask};
use crate::queries::Target;
use crate::{
    Classes, Coverage, Decimal, Error, Format, Header, Layer, Layout, List, MapFile, Placement, Places,
    Queries, QueryStream, Role, Values, fitting, footprint, lists, queries,
};

/// Reads maps, layers, places, links, closures and queries. Each option has a flag of the same name on the command line, which
/// messages refer to. The path `-` is standard input.
#[derive(Clone, Debug)]
#[must_use]
pub struct Reader {
    format: Option<Format>,
    options: Options,
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

impl Reader {
    /// A reader that tells everything from the content.
    pub fn new() -> Self {
        Self { format: None, options: Options::default() }
    }

    /// Sets the format of maps, whatever they look like.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Sets what a map of numbers means. By default, one of only 0 and 1 holds walls, and any other costs.
    pub fn values(mut self, values: Values) -> Self {
        self.options.values = Some(values);
        self
    }

    /// Says what comes before a map's cells. A layer needs no telling, as its shape settles it.
    pub fn header(mut self, header: Header) -> Self {
        self.options.header = Some(header);
        self
    }

    /// Says what the decimal mark is, where `1,234` or `1.234` could be read both ways.
    pub fn decimal(mut self, decimal: Decimal) -> Self {
        self.options.decimal = Some(decimal);
        self
    }

    /// Makes a character of text maps, tables and nested lists stand for `symbol`. It may be the space.
    pub fn legend(mut self, character: char, symbol: Symbol) -> Self {
        self.options.legend.push((character, symbol));
        self
    }

    /// Says what the map's numbers or colours stand for. A number that is in no class is an error, unless
    /// [`values`](Self::values) is set too.
    pub fn classes(mut self, classes: Classes) -> Self {
        self.options.classes = Some(classes.into());
        self
    }

    /// Picks a band, counted from 1, of a GeoTIFF that has several.
    pub fn band(mut self, band: usize) -> Self {
        self.options.band = Some(band);
        self
    }

    /// Picks a layer of a Tiled map by its name.
    pub fn layer(mut self, name: impl Into<String>) -> Self {
        self.options.layer = Some(name.into());
        self
    }

    /// Makes a wall of each pixel that is darker than this, where white is 255. The default is half way.
    pub fn threshold(mut self, brightness: u8) -> Self {
        self.options.threshold = Some(brightness);
        self
    }

    /// Says whether to block what lies outside the outline of the walls. By default that is done for a picture
    /// of a maze whose openings were found or marked.
    pub fn inside(mut self, inside: bool) -> Self {
        self.options.inside = Some(inside);
        self
    }

    /// For the command, which reads layers with the map's flags: a file may have no use for a band or a decimal
    /// mark that is meant for another.
    #[doc(hidden)]
    pub fn shared(mut self) -> Self {
        self.options.is_shared = true;
        self
    }

    /// For the command: a picture is of a storey, and so is no maze. The gaps in its outer wall are doors.
    #[doc(hidden)]
    pub fn storey(mut self) -> Self {
        self.options.is_storey = true;
        self
    }

    /// Sets the kind of a ROS map's unknown cells. The default is blocked.
    pub fn unknown(mut self, unknown: Kind) -> Self {
        self.options.unknown = Some(unknown);
        self
    }

    /// Sets the cost of the cells to which the map gives none. The default is 1.
    pub fn base_cost(mut self, base_cost: f64) -> Self {
        self.options.base_cost = base_cost;
        self
    }

    /// Refuses a file, before it is decoded, if that would take more than `bytes`. The default is 4 GiB.
    pub fn max_memory(mut self, bytes: usize) -> Self {
        self.options.max_memory = bytes;
        self
    }

    /// Reads a map from a file.
    ///
    /// # Errors
    /// If the file cannot be read or is not a valid map.
    pub fn read_map(&self, path: impl AsRef<Path>) -> Result<MapFile> {
        let path = path.as_ref();
        self.options.with_file(path, |bytes, options| map_of(bytes, path, self.format, options))
    }

    /// Reads a map from the contents of a file. A ROS map's picture is looked for in the current folder.
    ///
    /// # Errors
    /// If they are not a valid map.
    pub fn parse_map(&self, bytes: &[u8]) -> Result<MapFile> {
        map_of(bytes, Path::new(""), self.format, &self.options)
    }

    /// Reads a layer of plain numbers from a file, for a map of the given rows and columns.
    ///
    /// # Errors
    /// If the file cannot be read, is not a layer, or has another shape.
    pub fn read_layer(&self, path: impl AsRef<Path>, shape: (usize, usize)) -> Result<Layer> {
        let path = path.as_ref();
        self.options
            .with_file(path, |bytes, options| layer_of(bytes, path, shape, options)?.0.check_shape(shape))
    }

    /// Reads a layer for a map, and [aligns](MapFile::align) the two. If both have coordinates and their cells line
    /// up, a layer that covers more is cut, and one that covers less is treated as `coverage` says; either gets a
    /// note. Otherwise it must have the map's shape.
    ///
    /// # Errors
    /// If the file cannot be read, is not a layer, or cannot be fitted to the map.
    pub fn read_layer_for(
        &self,
        path: impl AsRef<Path>,
        file: &mut MapFile,
        coverage: Coverage,
    ) -> Result<Layer> {
        Ok(self.read_layer_and_format(path.as_ref(), file, coverage)?.0)
    }

    /// For the command: [`read_layer_for`](Self::read_layer_for), and the format that the file had.
    #[doc(hidden)]
    pub fn read_layer_and_format(
        &self,
        path: &Path,
        file: &mut MapFile,
        coverage: Coverage,
    ) -> Result<(Layer, Format)> {
        let shape = file.map.grid.shape();
        let (layer, format) =
            self.options.with_file(path, |bytes, options| layer_of(bytes, path, shape, options))?;
        let named = |error: Error| error.in_file(name_of(path));
        let layer = fitting::fit(layer, file, coverage, &self.options).map_err(named)?;
        let holding_layer = self.options.holding(size_of_val(&layer.values[..]));
        holding_layer.admit_bytes(footprint::ground(shape, layer.placement.as_ref())).map_err(named)?;
        file.align(layer.placement.as_ref()).map_err(named)?;
        Ok((layer, format))
    }

    /// Reads a layer from the contents of a file.
    ///
    /// # Errors
    /// If they are not a layer, or it has another shape.
    pub fn parse_layer(&self, bytes: &[u8], shape: (usize, usize)) -> Result<Layer> {
        layer_of(bytes, Path::new(""), shape, &self.options)?.0.check_shape(shape)
    }

    /// Reads places for a map from a raster, GeoJSON, or a table of points.
    ///
    /// # Errors
    /// If the file cannot be read, or leaves no place on the map.
    pub fn read_places(&self, path: impl AsRef<Path>, file: &MapFile, role: Role) -> Result<Places> {
        let path = path.as_ref();
        check_is_no_other_vector_format(path)?;
        let found =
            self.options.with_file(path, |bytes, options| places_in(bytes, path, file, role, options))?;
        found.into_places(file, role, &self.options).map_err(|error| error.in_file(name_of(path)))
    }

    /// Reads places from the contents of a file.
    ///
    /// # Errors
    /// If they leave no place on the map.
    pub fn parse_places(&self, bytes: &[u8], file: &MapFile, role: Role) -> Result<Places> {
        places_in(bytes, Path::new(""), file, role, &self.options)?.into_places(file, role, &self.options)
    }

    /// For the doors: the places of a raster of ids that is not in a file.
    #[doc(hidden)]
    pub fn places_of_layer(&self, layer: Layer, file: &MapFile, role: Role) -> Result<Places> {
        Found::Raster(layer.into(), Format::Npy).into_places(file, role, &self.options)
    }

    /// Puts [off limits](MapFile::keep_out) the walls of a second map, or all that the features of a GeoJSON file
    /// cover. Only the memory limit of this reader applies. The map gains the notes and the companions.
    ///
    /// # Errors
    /// If the file cannot be read, or does not lie on the map.
    pub fn read_keep_out(&self, path: impl AsRef<Path>, file: &mut MapFile) -> Result<()> {
        let (path, plain) = (path.as_ref(), Self::new().inside(false).max_memory(self.options.max_memory));
        check_is_no_other_vector_format(path)?;
        let mask = plain.options.with_file(path, |bytes, options| {
            if Format::of_bytes(bytes)?.is_none() {
                let (text, options) = options.decode(bytes)?;
                if geojson::looks_like_one(&text) {
                    return places::read_features(&text, file, Role::Avoid, &options).map(Mask::Places);
                }
            }
            map_of(bytes, path, plain.format, options).map(|mask| Mask::Map(mask.into()))
        })?;
        mask.apply(name_of(path), file, &plain.options).map_err(|error| error.in_file(name_of(path)))
    }

    /// Reads classes from a table with a value and its meaning on each line.
    ///
    /// # Errors
    /// If the file cannot be read, or a line is not a class.
    pub fn read_classes(&self, path: impl AsRef<Path>) -> Result<Classes> {
        self.with_text(path.as_ref(), table::read_classes)
    }

    /// Reads a table with a slope in degrees and its factor on each line. They come back in ascending order of slope.
    ///
    /// # Errors
    /// If the file cannot be read, a line is not a slope and a factor, or a slope is there twice.
    pub fn read_slope_table(&self, path: impl AsRef<Path>) -> Result<Vec<(f64, f64)>> {
        self.with_text(path.as_ref(), table::read_slopes)
    }

    /// Reads links from a table of `from_row,from_col,to_row,to_col` and perhaps `cost`. In a building, a storey comes
    /// before each row. A header may name the columns in any order, and `x,y` or `lon,lat` in place of `row,col`.
    ///
    /// # Errors
    /// If the file cannot be read, its columns are in doubt, or a row is not a link on the map.
    pub fn read_links(&self, path: impl AsRef<Path>, layout: &Layout) -> Result<List<Link>> {
        self.with_text(path.as_ref(), |text, options| lists::read_links(text, layout, Link::new, options))
    }

    /// Reads [stairs](Link::stairs) from a table like that of [`read_links`](Self::read_links).
    ///
    /// # Errors
    /// As for links.
    pub fn read_stairs(&self, path: impl AsRef<Path>, layout: &Layout) -> Result<List<Link>> {
        self.with_text(path.as_ref(), |text, options| lists::read_links(text, layout, Link::stairs, options))
    }

    /// Reads closures from a table of `row,col,from,until`, with positions as for [links](Self::read_links). An empty
    /// time is for ever.
    ///
    /// # Errors
    /// If the file cannot be read, its columns are in doubt, or a row is not a closure on the map.
    pub fn read_closures(&self, path: impl AsRef<Path>, layout: &Layout) -> Result<List<Closure>> {
        self.with_text(path.as_ref(), |text, options| lists::read_closures(text, layout, options))
    }

    /// Reads a Moving AI scenario, or a table of `row,col,row,col`, for a map of the given rows and columns.
    ///
    /// # Errors
    /// If the file cannot be read, holds no queries, or is a scenario for a map of another size.
    pub fn read_queries(&self, path: impl AsRef<Path>, shape: (usize, usize)) -> Result<Queries> {
        self.stream_queries(path.as_ref(), shape, None)?.collect(&self.options)
    }

    /// For the command: [`read_queries`](Self::read_queries), a row at a time. With a placement, a header
    /// may name coordinates.
    #[doc(hidden)]
    pub fn stream_queries(
        &self,
        path: &Path,
        shape: (usize, usize),
        placement: Option<&Placement>,
    ) -> Result<QueryStream<'static>> {
        queries::open(path, Target { shape, placement }, &self.options)
    }

    /// Reads queries from the contents of a file.
    ///
    /// # Errors
    /// If they hold no queries, or are a scenario for a map of another size.
    pub fn parse_queries(&self, bytes: &[u8], shape: (usize, usize)) -> Result<Queries> {
        queries::parse(bytes, Target { shape, placement: None }, &self.options)?.collect(&self.options)
    }

    fn with_text<T>(&self, path: &Path, parse: impl FnOnce(&str, &Options) -> Result<T>) -> Result<T> {
        self.options.with_file(path, |bytes, options| {
            let (text, options) = options.decode(bytes)?;
            parse(&text, &options)
        })
    }
}
