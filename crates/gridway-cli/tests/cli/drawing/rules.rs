//! Pictures of storeys, links, one-way cells, closures and waits.

use super::{FLOOR, Picture, ROUTE, Rgb, WALL};
use crate::support::Folder;

const PAPER: Rgb = [255, 255, 255];
const INK: Rgb = [30, 32, 38];
const GREEN: Rgb = [0, 158, 115];
const STAIRS: Rgb = [51, 34, 136];
const CLOSED: Rgb = [136, 34, 85];
const WAIT: Rgb = [240, 228, 66];

impl Picture {
    /// The colours down the middle of a column of a map with no storeys, over so many of its first rows.
    fn column(&self, col: usize, cols: usize, rows: usize) -> Vec<Rgb> {
        let side = (1000 / cols).min(128);
        let x = (self.width - side * cols) / 2 + col * side + side / 2;
        (64..64 + rows * side).map(|y| self.pixels[y * self.width + x]).collect()
    }
}

#[test]
fn storeys_lie_side_by_side_with_paper_between_them() {
    let folder = Folder::with(&[("ground.txt", "G...\n#...\n"), ("upper.txt", "S...\n...#\n")]);
    let flags = "ground.txt --storey upper.txt --stairs 0,0,3,1,0,3";
    folder.gridway(&format!("route {flags} --draw a.png"), "").done();
    folder.gridway(&format!("field {flags} --kind to-goal -o b.png --allocation c.png"), "").done();
    for name in ["a.png", "b.png", "c.png"] {
        let picture = Picture::png(&folder, name);
        // Nine cells of 111 pixels across, under the labels.
        let at =
            |(row, col): (usize, usize)| picture.pixels[(150 + 111 * row) * picture.width + 82 + 111 * col];
        let cells = [(1, 0), (1, 4), (1, 8), (0, 5), (0, 3), (0, 8)];
        assert_eq!(cells.map(at), [WALL, PAPER, WALL, GREEN, STAIRS, STAIRS], "{name}");
        assert!(picture.pixels[70 * picture.width..88 * picture.width].contains(&INK), "{name} has labels");
    }
}

#[test]
fn a_link_arches_over_the_wall_and_the_route_does_not_cross_it() {
    let folder = Folder::with(&[]);
    let map = "...#...\nS..#..G\n";
    folder.gridway("route - --link 1,1,1,5 --draw taken.png", map).done();
    let taken = Picture::png(&folder, "taken.png");
    assert_eq!([1, 2, 3, 4].map(|col| taken.at((1, col), 7)), [GREEN, FLOOR, WALL, FLOOR]);
    assert!((2..5).any(|col| taken.column(col, 7, 2).contains(&ROUTE)));
    for (flag, colour) in [("link", GREEN), ("stairs", STAIRS)] {
        folder.gridway(&format!("route - --to 0,0 --{flag} 1,1,1,5 --draw idle.png"), map).done();
        let over_the_wall = Picture::png(&folder, "idle.png").column(3, 7, 2);
        assert!(over_the_wall.contains(&colour) && !over_the_wall.contains(&ROUTE), "{flag}");
    }
}

#[test]
fn links_side_by_side_share_an_arrow() {
    let folder = Folder::with(&[]);
    let stairs: String = (1..6).map(|row| format!(" --stairs {row},1,{row},9")).collect();
    folder.gridway(&format!("route --size 7,11 --from 0,0 --to 0,1 --draw a.png{stairs}"), "").done();
    let picture = Picture::png(&folder, "a.png");
    let crossings = picture.column(5, 11, 7).chunk_by(|a, b| a == b).filter(|run| run[0] == STAIRS).count();
    assert!(crossings == 1 && (1..6).all(|row| picture.column(9, 11, 7)[90 * row..][..90].contains(&STAIRS)));
}

#[test]
fn a_one_way_cell_has_an_arrow() {
    let folder = Folder::with(&[("ways.csv", "15,15,15\n15,1,15\n")]);
    folder.gridway("route - --directions ways.csv --draw a.png", "S.G\n...\n").done();
    assert_eq!([0, 1].map(|col| Picture::png(&folder, "a.png").at((1, col), 3)), [FLOOR, INK]);
}

#[test]
fn closures_come_and_go_while_the_traveller_waits() {
    let folder = Folder::with(&[]);
    folder
        .gridway("route - --closed 0,2@0:4 --closed 0,5@1:2 --period 5 --draw a.gif --draw a.png", "S..G#.\n")
        .done();
    let frames = Picture::frames(&folder, "a.gif");
    // The middle of a closed cell is its white bar, and that of a waiting traveller lies between two bars.
    let when =
        |col, colour| Vec::from_iter((0..frames.len()).filter(|&at| frames[at].at((0, col), 6) == colour));
    assert_eq!([when(2, PAPER), when(5, PAPER)], [vec![0, 1, 2, 3, 5], vec![1]]);
    assert_eq!(when(1, WAIT)[..2], [1, 2]);
    let still = Picture::png(&folder, "a.png");
    assert!(still.at((0, 1), 6) == WAIT && still.column(5, 6, 1).contains(&CLOSED));
}

#[test]
fn a_hazard_with_a_duration_leaves_again() {
    let folder = Folder::with(&[]);
    folder.gridway("route - --hazard-duration 2 --draw a.gif --draw a.html", "S...G\n#####\nF....\n").done();
    let is_calm = |frame: &Picture| frame.at((2, 1), 5) == FLOOR;
    let calm: Vec<bool> = Picture::frames(&folder, "a.gif").iter().map(is_calm).collect();
    assert_eq!(calm, [true, false, false, true, true]);
}
