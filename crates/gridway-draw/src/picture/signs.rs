//! What every picture shows of the query: links, one-way cells, the cells that close and the storeys' labels.

use gridway::Cell;

use super::canvas::{Canvas, Point};
use super::key::Key;
use super::links::Links;
use super::sheet::Sheet;
use super::{closures, one_way};
use crate::Scene;

/// Found once, for all the frames of an animation.
pub(super) struct Signs {
    links: Links,
    closing: Vec<Cell>,
    one_way: Vec<(Point, u8)>,
}

impl Signs {
    /// With the sheet that they go on, whose legend has their entries after the `keys`.
    pub fn with_sheet(scene: &Scene, room: usize, mut keys: Vec<Key>) -> (Self, Sheet) {
        let (links, closing) = (Links::of(scene), scene.closing_cells());
        let one_way_keys: Vec<Key> = one_way::keys(scene).collect();
        let has_one_way = !one_way_keys.is_empty();
        keys.extend((!closing.is_empty()).then(|| closures::closing_key(scene)));
        keys.extend(links.keys().chain(one_way_keys));
        let sheet = Sheet::new(scene.layout().wide(), room, &keys);
        let one_way = if has_one_way { one_way::places(scene, &sheet) } else { Vec::new() };
        (Self { links, closing, one_way }, sheet)
    }

    pub fn draw_under_routes(&self, sheet: &Sheet, canvas: &mut Canvas) {
        closures::draw_closing(&self.closing, sheet, canvas);
        self.links.draw_arrows(sheet, canvas);
    }

    pub fn draw_over_routes(&self, sheet: &Sheet, canvas: &mut Canvas) {
        sheet.write_labels(canvas);
        one_way::draw(&self.one_way, sheet, canvas);
        self.links.draw_ends(sheet, canvas);
    }
}
