//! Pictures, by the pixels at known cells, and the animation in a terminal.

mod rules;

use std::fs::File;
use std::io::BufReader;
use std::process::Command;

use crate::support::{BINARY, Folder, gridway, is_installed, run};

type Rgb = [u8; 3];
const ROUTE: Rgb = [0, 114, 178];
const FLOOR: Rgb = [248, 247, 243];
const GOAL: Rgb = [240, 228, 66];
const WALL: Rgb = [58, 61, 70];

struct Picture {
    width: usize,
    pixels: Vec<Rgb>,
}

impl Picture {
    fn png(folder: &Folder, name: &str) -> Self {
        let mut reader =
            png::Decoder::new(BufReader::new(File::open(folder.path(name)).unwrap())).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        Self {
            width: reader.next_frame(&mut bytes).unwrap().width as usize,
            pixels: bytes.as_chunks().0.to_vec(),
        }
    }

    fn frames(folder: &Folder, name: &str) -> Vec<Self> {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let (mut decoder, mut frames) =
            (options.read_info(File::open(folder.path(name)).unwrap()).unwrap(), Vec::<Self>::new());
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            let pixel = |(at, &[red, green, blue, alpha]): (usize, &[u8; 4])| {
                if alpha == 0 { frames.last().unwrap().pixels[at] } else { [red, green, blue] }
            };
            frames.push(Self {
                width: frame.width.into(),
                pixels: frame.buffer.as_chunks().0.iter().enumerate().map(pixel).collect(),
            });
        }
        frames
    }

    /// The colour at the centre of a cell of a map with `cols` columns. The map has a dark frame.
    fn at(&self, (row, col): (usize, usize), cols: usize) -> Rgb {
        let above = &self.pixels[63 * self.width..][..self.width];
        let (left, right) = (
            above.iter().position(|pixel| pixel[0] < 50).unwrap() + 1,
            above.iter().rposition(|pixel| pixel[0] < 50).unwrap(),
        );
        let centre = |cell: usize| (2 * cell + 1) * (right - left) / (2 * cols);
        self.pixels[(64 + centre(row)) * self.width + left + centre(col)]
    }
}

const MAP: &str = "S.#.G\n#####\nF...#\n####9\n.X###\n";

#[test]
fn a_picture_shows_every_kind_of_cell() {
    let folder = Folder::with(&[]);
    folder.gridway("route - --breaches 1 --draw a.png", MAP).done();
    let picture = Picture::png(&folder, "a.png");
    let expected = [
        ((0, 0), [0, 158, 115]),
        ((0, 1), ROUTE),
        ((0, 2), [204, 121, 167]),
        ((0, 4), GOAL),
        ((1, 1), WALL),
        ((2, 0), [150, 30, 0]),
        ((2, 1), [250, 168, 76]),
        ((2, 3), [255, 240, 200]),
        ((3, 4), [96, 128, 122]),
        ((4, 0), FLOOR),
    ];
    assert_eq!(expected.map(|(cell, _)| (cell, picture.at(cell, 5))), expected);
    assert!([[168, 168, 176], [132, 132, 142]].contains(&picture.at((4, 1), 5)));
}

#[test]
fn the_route_shows_however_far_the_map_is_scaled_down() {
    let folder = Folder::with(&[]);
    folder.gridway("route --size 4000,4000 --from 2001,5 --to 2001,3990 --draw a.png", "").done();
    let picture = Picture::png(&folder, "a.png");
    assert!(picture.width < 1100 && (100..3900).all(|col| picture.at((2001, col), 4000) == ROUTE));
    assert_eq!(picture.at((1900, 2000), 4000), FLOOR);
}

#[test]
fn a_heat_map_runs_from_dark_to_light() {
    let folder = Folder::with(&[]);
    folder.gridway("field - --kind to-goal -o a.png", "G....#.\n").done();
    let picture = Picture::png(&folder, "a.png");
    assert!((1..4).all(|col| picture.at((0, col), 7)[1] < picture.at((0, col + 1), 7)[1]));
    assert_eq!([4, 5, 6].map(|col| picture.at((0, col), 7)), [[253, 231, 37], WALL, FLOOR]);
}

#[test]
fn an_animation_moves_and_has_a_bounded_length() {
    let folder = Folder::with(&[]);
    folder.gridway("route - --breaches 1 --draw a.gif", MAP).done();
    let frames = Picture::frames(&folder, "a.gif");
    assert_eq!(
        frames.iter().map(|frame| frame.at((0, 3), 5) == ROUTE).collect::<Vec<_>>(),
        [false, false, false, true, true]
    );
    assert_eq!(
        frames.iter().map(|frame| frame.at((2, 2), 5) == FLOOR).collect::<Vec<_>>(),
        [true, true, false, false, false]
    );
    folder.gridway("route --size 1,50000 --draw long.gif", "").done();
    assert_eq!(Picture::frames(&folder, "long.gif").len(), 80);
}

#[test]
fn with_no_route_the_reach_is_shown() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.gridway("route - --draw a.gif --draw a.png", "S......FG\n").status, 1);
    let is_blue = |[red, _, blue]: Rgb| blue.saturating_sub(red) > 30;
    assert_eq!([3, 4].map(|col| is_blue(Picture::png(&folder, "a.png").at((0, col), 9))), [true, false]);
    assert_eq!(
        Picture::frames(&folder, "a.gif").iter().position(|frame| is_blue(frame.at((0, 3), 9))),
        Some(3)
    );
}

#[test]
fn with_no_route_an_animation_keeps_to_the_unit_of_the_clock() {
    let folder = Folder::with(&[]);
    for unit in ["0.01", "1000"] {
        let line = format!("route - --clock cost --base-cost {unit} --draw a.gif");
        assert_eq!(folder.gridway(&line, "S....#G\n").status, 1);
        let frames = Picture::frames(&folder, "a.gif");
        let first = frames.iter().position(|frame| frame.at((0, 2), 7) != FLOOR);
        assert_eq!((frames.len(), first), (6, Some(2)), "{unit}");
    }
}

#[test]
fn the_traveller_hides_neither_the_goal_nor_a_breach_and_takes_the_step_off_the_map() {
    let folder = Folder::with(&[]);
    folder.gridway("route - --to 0,3 --breaches 1 --draw a.gif", "S..#.\n").done();
    assert_eq!(Picture::frames(&folder, "a.gif").last().unwrap().at((0, 3), 5), GOAL);
    folder.gridway("route - --breaches 1 --draw b.gif", "XXXXX\nXS..#\nXXXXX\n").done();
    let frames = Picture::frames(&folder, "b.gif");
    assert_eq!(frames.len(), 5);
    assert!(frames[3..].iter().all(|frame| frame.at((1, 4), 5) == [204, 121, 167]));
}

#[test]
fn an_animation_begins_at_the_departure() {
    let folder = Folder::with(&[]);
    folder.gridway("route - --depart 2 --draw a.gif", "F....S.G\n").done();
    let burning = |frame: &Picture| (1..5).filter(|&col| frame.at((0, col), 8) != FLOOR).count();
    assert_eq!(Picture::frames(&folder, "a.gif").iter().map(burning).collect::<Vec<_>>(), [2, 3, 4]);
    assert_eq!(folder.gridway("route - --depart -0.5 --draw b.gif", "S...#G\n").status, 1);
    let is_reached = |frame: &Picture| frame.at((0, 3), 6) != FLOOR;
    assert_eq!(Picture::frames(&folder, "b.gif").iter().position(is_reached), Some(3));
}

#[test]
fn slopes_that_face_the_top_left_are_lit_and_the_others_shaded() {
    let folder = Folder::with(&[("ridge.csv", &"0,0,0,5,10,5,0,0,0\n".repeat(3))]);
    let flags = "--size 3,9 --elevation ridge.csv --from 0,0 --to 0,1";
    folder.gridway(&format!("route {flags} --draw a.png --draw a.gif"), "").done();
    folder
        .gridway(&format!("field {flags} --kind from-start --within 0 -o b.png --allocation c.png"), "")
        .done();
    let pictures = ["a.png", "b.png", "c.png"].map(|name| Picture::png(&folder, name));
    for picture in pictures.iter().chain(Picture::frames(&folder, "a.gif").last()) {
        let [lit, shaded, level] = [3, 5, 8].map(|col| picture.at((2, col), 9));
        assert!(level == FLOOR && lit[2] > level[2] && shaded[2] < level[2] - 20, "{lit:?} {shaded:?}");
    }
}

#[test]
fn an_allocation_has_a_colour_for_each_id() {
    let folder = Folder::with(&[("goals.csv", "id,row,col\nMill,0,0\nBarn,0,4\nMill,0,8\n")]);
    folder
        .gridway("field - --to goals.csv --kind to-goal -o a.csv --allocation a.png", ".........#.\n")
        .done();
    let [mill, barn, mill_again, none] =
        [1, 3, 7, 10].map(|col| Picture::png(&folder, "a.png").at((0, col), 11));
    assert!(mill == mill_again && mill != barn && ![mill, barn].contains(&FLOOR) && none == FLOOR);
}

#[test]
fn the_routes_of_many_starts_have_one_colour_and_the_stranded_a_cross() {
    let folder = Folder::with(&[]);
    folder.gridway("route - --each-start --draw a.png", "S.G..S#S\n").done();
    assert_eq!(
        [1, 4, 7].map(|col| Picture::png(&folder, "a.png").at((0, col), 8)),
        [ROUTE, ROUTE, [200, 20, 60]]
    );
}

#[test]
fn playing_leaves_the_terminal_as_it_was() {
    gridway("route --size 2,2 --play", "").fails_with(&["terminal"]);
    if !cfg!(target_os = "linux") || !is_installed("script") {
        return;
    }
    for (prefix, size, ending) in [("", "1,3", "Route from"), ("timeout --foreground -s INT 1", "1,70", "")] {
        let line = format!("stty rows 24 cols 80; NO_COLOR=1 {prefix} '{BINARY}' route --size {size} --play");
        let printed = run(Command::new("script").args(["-qc", &line, "/dev/null"]), "").out;
        let (animation, after) = printed.split_once("\x1b[?25h\x1b[?1049l").expect("the screen is restored");
        assert!(animation.contains("\x1b[?1049h") && animation.contains("S@"), "{printed:?}");
        assert!(after.starts_with(ending) && after.is_empty() == ending.is_empty(), "{after:?}");
    }
}
