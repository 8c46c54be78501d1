//! Pictures of mazes and plans.

use std::io::Cursor;

use gridway::{Cell, Query};
use gridway_io::{MapFile, Reader};
use image::{DynamicImage, ImageFormat, Rgb, RgbImage};

use crate::binary::png;
use crate::{notes, read};

const MARGIN: usize = 24;
/// A corridor's width, and a wall's.
const SCALE: usize = 4;
const BLACK: [u8; 3] = [0; 3];

struct Page(RgbImage);

impl Page {
    fn paint(&mut self, (top, left): Cell, (rows, cols): Cell, colour: [u8; 3]) {
        for (row, col) in (top..top + rows).flat_map(|row| (left..left + cols).map(move |col| (row, col))) {
            self.0.put_pixel(col as u32, row as u32, Rgb(colour));
        }
    }

    fn paint_square(&mut self, (row, col): Cell, colour: [u8; 3]) {
        self.paint((MARGIN + SCALE * row, MARGIN + SCALE * col), (SCALE, SCALE), colour);
    }

    fn png(&self) -> Vec<u8> {
        png(self.0.width(), self.0.height(), png::ColorType::Rgb, png::BitDepth::Eight, &self.0)
    }

    fn saved_as(&self, format: ImageFormat) -> Vec<u8> {
        let mut bytes = Cursor::new(Vec::new());
        DynamicImage::from(self.0.clone()).write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    }
}

/// A perfect maze of the rooms that are `is_room`, on 25 x 25 squares, open above and below column 11.
fn maze(seed: u64, is_room: fn(Cell) -> bool) -> Page {
    let side = (2 * MARGIN + 25 * SCALE) as u32;
    let mut page = Page(RgbImage::from_pixel(side, side, Rgb([255; 3])));
    let rooms = (1..24).step_by(2).flat_map(|row| (1..24).step_by(2).map(move |col| (row, col)));
    let mut unvisited: Vec<Cell> = rooms.filter(|&room| is_room(room)).collect();
    for &(row, col) in &unvisited {
        page.paint((MARGIN + SCALE * (row - 1), MARGIN + SCALE * (col - 1)), (3 * SCALE, 3 * SCALE), BLACK);
    }
    let (mut random, mut trail) = (fastrand::Rng::with_seed(seed), vec![unvisited.remove(0)]);
    while let Some(&(row, col)) = trail.last() {
        page.paint_square((row, col), [255; 3]);
        let is_next =
            |&place: &usize| unvisited[place].0.abs_diff(row) + unvisited[place].1.abs_diff(col) == 2;
        match random.choice((0..unvisited.len()).filter(is_next).collect::<Vec<_>>()) {
            Some(place) => {
                let next = unvisited.swap_remove(place);
                page.paint_square(((row + next.0) / 2, (col + next.1) / 2), [255; 3]);
                trail.push(next);
            }
            None => drop(trail.pop()),
        }
    }
    [(0, 11), (24, 11)].into_iter().for_each(|gap| page.paint_square(gap, [255; 3]));
    page
}

const SHAPES: [fn(Cell) -> bool; 3] = [
    |_| true,
    |(row, col)| row > 12 || col < 14,
    |(row, col)| row.abs_diff(12).pow(2) + col.abs_diff(12).pow(2) < 140,
];

/// Whether the route between the marks passes between the maze's walls in the middle row, and not beside them.
#[track_caller]
fn goes_through(file: &MapFile) -> bool {
    let query = Query::new().start(file.map.starts.clone()).goal(file.map.goals.clone());
    let route = gridway::Searcher::new().route(&file.map.grid, &query).unwrap().expect("a route");
    route.path().iter().all(|&(_, col)| (MARGIN..MARGIN + 25 * SCALE).contains(&col))
}

#[test]
fn a_route_goes_through_a_maze_whatever_is_round_it() {
    let extras: [fn(&mut Page); 5] = [
        |_| {},
        |page| page.paint((3, 140), (1, 1), BLACK),
        |page| (0..9).for_each(|letter| page.paint((135, 20 + 8 * letter), (8, 5), BLACK)),
        |page| {
            for edge in [8, 139] {
                page.paint((edge, 8), (1, 132), BLACK);
                page.paint((8, edge), (132, 1), BLACK);
            }
        },
        |page| page.paint((4, 10), (2, 120), BLACK),
    ];
    // Where the marks are: nowhere, in the openings, and in the margin before them.
    let marks = [None, Some((MARGIN, MARGIN + 24 * SCALE)), Some((MARGIN - 9, MARGIN + 26 * SCALE))];
    for seed in 0..8 {
        for (shape, is_room) in SHAPES.into_iter().enumerate() {
            for ((extra, draw), rows) in
                extras.into_iter().enumerate().flat_map(|extra| marks.map(|rows| (extra, rows)))
            {
                let mut page = maze(seed, is_room);
                draw(&mut page);
                if let Some((start, goal)) = rows {
                    page.paint((start, MARGIN + 11 * SCALE), (SCALE, SCALE), [0, 200, 0]);
                    page.paint((goal, MARGIN + 11 * SCALE), (SCALE, SCALE), [255, 0, 0]);
                }
                let file = Reader::new().parse_map(&page.png()).unwrap();
                let case =
                    format!("seed {seed}, shape {shape}, extra {extra}, marks {rows:?}: {:?}", file.notes);
                assert!(!file.map.starts.is_empty() && goes_through(&file), "{case}");
                assert!(case.contains("--no-inside"), "{case}");
            }
        }
    }
}

#[test]
fn no_inside_leaves_the_way_round() {
    let file = Reader::new().inside(false).parse_map(&maze(1, SHAPES[0]).png()).unwrap();
    assert!(!goes_through(&file));
}

#[test]
fn scattered_obstacles_are_no_maze() {
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut page = Page(RgbImage::from_pixel(70, 70, Rgb([255; 3])));
        let size = 1 + seed as usize % 6;
        for _ in 0..(5 + seed as usize * 20) / size.pow(2) + 3 {
            page.paint((random.usize(3..60), random.usize(3..60)), (size, size), BLACK);
        }
        if seed % 2 == 0 {
            page.paint((20, 20), (1, 1), [0, 200, 0]);
            page.paint((50, 50), (1, 1), [255, 0, 0]);
        }
        assert!(!read(&Reader::new(), page.png()).contains('X'), "seed {seed}");
        assert!(notes(&Reader::new(), page.png()).contains("; --inside"), "seed {seed}");
    }
}

#[test]
fn inside_applies_to_any_map() {
    let text = ".......\n.#.###.\n.#...#.\n.#.#.#.\n.#####.\n.....#.";
    let wanted = "X X X X X X X/X # 1 # # # X/X # 1 1 1 # X/X # 1 # 1 # X/X # # # # # X/X X X X X # X";
    assert_eq!(read(&Reader::new().inside(true), text), wanted);
    assert!(!read(&Reader::new(), text).contains('X'));
}

#[test]
fn jpeg_and_bmp_read_like_png() {
    let mut page = maze(3, SHAPES[0]);
    for format in [ImageFormat::Bmp, ImageFormat::Jpeg] {
        assert!(
            read(&Reader::new(), page.saved_as(format)) == read(&Reader::new(), page.png()),
            "{format:?}"
        );
    }
    page.paint((0, 0), (16, 16), [0x28, 0x78, 0xff]);
    let reader = Reader::new().classes("#2878ff=3".parse().unwrap()).inside(false);
    assert!(read(&reader, page.saved_as(ImageFormat::Jpeg)).starts_with("3 3 3"));
}

#[test]
fn a_photograph_is_turned_upright() {
    let mut page = Page(RgbImage::from_pixel(16, 8, Rgb([255; 3])));
    page.paint((0, 0), (8, 8), BLACK);
    // An Exif segment whose one entry says to turn the picture a quarter clockwise.
    let exif = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let plain = page.saved_as(ImageFormat::Jpeg);
    let grid = Reader::new().parse_map(&[&plain[..2], exif, &plain[2..]].concat()).unwrap().map.grid;
    assert_eq!((grid.shape(), grid.kind((0, 7))), ((16, 8), Some(gridway::Kind::Wall)));
}

#[test]
fn greys_that_may_be_walls_get_a_note() {
    let mut page = Page(RgbImage::from_pixel(60, 60, Rgb([250; 3])));
    page.paint((10, 10), (40, 3), BLACK);
    page.paint((10, 13), (40, 1), [170; 3]);
    assert!(!notes(&Reader::new(), page.png()).contains("--threshold"), "the soft edge of a wall");
    page.paint((0, 30), (60, 1), [200; 3]);
    assert!(notes(&Reader::new(), page.png()).contains("--threshold 225"));
    let kind =
        |threshold| Reader::new().threshold(threshold).parse_map(&page.png()).unwrap().map.grid.kind((0, 30));
    assert_eq!([kind(200), kind(201)], [Some(gridway::Kind::Floor), Some(gridway::Kind::Wall)]);
}
