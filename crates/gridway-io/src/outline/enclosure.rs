//! The outer wall of a maze and its openings, among specks, captions and frames.

use gridway::{Cell, Symbol};

use super::pieces::{Piece, Pieces, Touch};
use super::shape::{Bounds, Outline};
use crate::error::Result;
use crate::options::Options;
use crate::raster::code;

/// Openings take up no more than this share of an outer wall.
const MOST_OPEN_SHARE: f64 = 0.25;
/// A piece of wall belongs to the maze if its bounds have this share of the area of the largest piece's.
const MAIN_AREA_SHARE: f64 = 0.125;
/// Or if it lies among those, and has this share of their length. Openings cut such pieces off the outer wall.
const MAIN_LENGTH_SHARE: f64 = 0.2;
/// A maze that has other ink around it covers at least this share of the picture.
const LEAST_PICTURE_SHARE: f64 = 0.125;
/// A line round the page frames a maze that fills this share of it.
const FRAMED_SHARE: f64 = 0.5;
/// A row crosses a frame twice, and a maze at least so many times on average.
const MAZE_CROSSINGS: usize = 3;
/// An opening leads to this share of the floor. A recess in the outer wall leads to less.
const LEAST_FLOOR_SHARE: f64 = 0.02;

/// An outline that is wall for the most part.
pub(super) struct Enclosure {
    pub outline: Outline,
    /// The cells of each, along the outline.
    pub openings: Vec<Vec<Cell>>,
}

pub(super) struct Walls<'a> {
    codes: &'a [u8],
    cols: usize,
    pieces: Pieces,
    pub bounds: Bounds,
    options: Options,
}

fn is_wall(cell_code: u8) -> bool {
    cell_code == code(Symbol::Wall)
}

fn bounds_of<'a>(pieces: impl Iterator<Item = &'a Piece>) -> Option<Bounds> {
    pieces.map(|piece| piece.bounds).reduce(Bounds::union)
}

fn is_share(part: usize, share: f64, whole: usize) -> bool {
    part as f64 >= share * whole as f64
}

impl<'a> Walls<'a> {
    /// `None` if there are none.
    pub fn of(codes: &'a [u8], cols: usize, options: &Options) -> Result<Option<Self>> {
        let pieces = Pieces::find((codes, cols), |_| 0..cols, is_wall, Touch::SidesOrCorners, options)?;
        let options = options.holding(pieces.bytes());
        Ok(bounds_of(pieces.list.iter()).map(|bounds| Self { codes, cols, pieces, bounds, options }))
    }

    pub fn hull(&self) -> Outline {
        Outline::hull(self.bounds, self.pieces.runs().map(|(run, _)| run))
    }

    /// The first enclosure that is `wanted`: the rectangle round all walls, that round the main walls, or their hull.
    pub fn enclosure(&self, wanted: impl Fn(&Enclosure) -> bool) -> Result<Option<Enclosure>> {
        let rectangle = |bounds| self.enclosed_by(Outline::rectangle(bounds), |_| true).filter(&wanted);
        if let Some(found) = rectangle(self.bounds) {
            return Ok(Some(found));
        }
        let frame = self.frame();
        let is_main = self.main_pieces(frame);
        let main =
            || self.pieces.list.iter().zip(&is_main).filter(|(_, is_main)| **is_main).map(|both| both.0);
        let Some(bounds) = bounds_of(main()) else { return Ok(None) };
        let hull = Outline::hull(bounds, self.pieces.runs().filter(|run| is_main[run.1]).map(|run| run.0));
        if !is_share(bounds.area(), LEAST_PICTURE_SHARE, self.codes.len()) || !self.has_most_ink(&hull, frame)
        {
            return Ok(None);
        }
        if let Some(found) = rectangle(bounds) {
            return Ok(Some(found));
        }
        let span = |row| hull.span(row);
        let floor =
            Pieces::find((self.codes, self.cols), span, |code| !is_wall(code), Touch::Sides, &self.options)?;
        let all_floor: usize = floor.list.iter().map(|piece| piece.cells).sum();
        let is_opening = |gap: &[Cell]| {
            let behind = floor.piece_at(gap[gap.len() / 2]).map_or(0, |piece| piece.cells);
            behind > 2 * gap.len() * gap.len() && is_share(behind, LEAST_FLOOR_SHARE, all_floor)
        };
        let found = self.enclosed_by(hull.clone(), is_opening);
        // Gaps that are too wide to be openings must not make a maze of scattered obstacles.
        let is_wide = |gap: &[Cell]| {
            floor.piece_at(gap[gap.len() / 2]).is_some_and(|piece| 2 * piece.cells > all_floor)
        };
        Ok(found.filter(|found| wanted(found) && self.enclosed_by(hull, is_wide).is_some()))
    }

    fn enclosed_by(&self, outline: Outline, is_opening: impl Fn(&[Cell]) -> bool) -> Option<Enclosure> {
        let is_shut = |&(row, col): &Cell| is_wall(self.codes[row * self.cols + col]);
        let mut ring = outline.ring();
        let first_wall = ring.iter().position(is_shut)?;
        ring.rotate_left(first_wall);
        let gaps = ring.split(is_shut).filter(|gap| !gap.is_empty() && is_opening(gap));
        let openings: Vec<Vec<Cell>> = gaps.map(Vec::from).collect();
        let open: usize = openings.iter().map(Vec::len).sum();
        (open as f64 <= MOST_OPEN_SHARE * ring.len() as f64).then_some(Enclosure { outline, openings })
    }

    /// The place in the list of the piece with the largest bounds, apart from one.
    fn largest(&self, apart_from: Option<usize>) -> Option<usize> {
        let places = (0..self.pieces.list.len()).filter(|&place| Some(place) != apart_from);
        places.max_by_key(|&place| self.pieces.list[place].bounds.area())
    }

    /// A closed line drawn closely round a maze.
    fn frame(&self) -> Option<usize> {
        let place = self.largest(None)?;
        let outer = self.pieces.list[place];
        let is_main = self.main_pieces(Some(place));
        let inner =
            || self.pieces.list.iter().zip(&is_main).filter(|(_, is_main)| **is_main).map(|both| both.0);
        let (bounds, crossings) = (bounds_of(inner())?, inner().map(|piece| piece.runs).sum::<usize>());
        let is_frame = outer.runs <= 2 * outer.bounds.height()
            && outer.bounds.union(bounds) == outer.bounds
            && is_share(bounds.area(), FRAMED_SHARE, outer.bounds.area())
            && crossings >= MAZE_CROSSINGS * bounds.height();
        let is_closed = || {
            let shape = self.enclosed_by(Outline::rectangle(outer.bounds), |_| true);
            shape.is_some_and(|shape| shape.openings.is_empty())
        };
        (is_frame && is_closed()).then_some(place)
    }

    /// For each piece, whether it is a part of the maze rather than a speck or a letter.
    fn main_pieces(&self, frame: Option<usize>) -> Vec<bool> {
        let list = &self.pieces.list;
        let largest = self.largest(frame).map_or(0, |place| list[place].bounds.area());
        let unframed =
            || list.iter().enumerate().map(|(place, piece)| (Some(place) != frame).then_some(piece));
        let is_large = |piece: &&Piece| is_share(piece.bounds.area(), MAIN_AREA_SHARE, largest);
        let large = bounds_of(unframed().flatten().filter(is_large));
        let is_main = |piece: &Piece| {
            large.is_some_and(|large| {
                let is_long = is_share(piece.bounds.longer_side(), MAIN_LENGTH_SHARE, large.longer_side());
                is_large(&piece) || (is_long && piece.bounds.distance_to(large) == 0)
            })
        };
        unframed().map(|piece| piece.is_some_and(is_main)).collect()
    }

    fn has_most_ink(&self, outline: &Outline, frame: Option<usize>) -> bool {
        let (mut inside, mut outside) = (0, 0);
        for (run, _) in self.pieces.runs().filter(|run| Some(run.1) != frame) {
            *(if outline.contains((run.top, run.left)) { &mut inside } else { &mut outside }) += run.width();
        }
        inside >= outside
    }
}
