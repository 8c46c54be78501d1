//! Tables of links, stairs and closures.

use gridway::{Building, Closure, Grid, Link};
use gridway_io::{Error, Layout, List, Reader};

use crate::places::utm;
use crate::saved;

const INF: f64 = f64::INFINITY;

fn read<T>(
    text: &str,
    read: impl FnOnce(&Reader, std::path::PathBuf) -> Result<List<T>, Error>,
) -> Result<List<T>, String> {
    let folder = tempfile::tempdir().unwrap();
    read(&Reader::new(), saved(&folder, "list.csv", text)).map_err(|error| error.to_string())
}

fn links(text: &str, layout: &Layout) -> Result<List<Link>, String> {
    read(text, |reader, path| reader.read_links(path, layout))
}

fn closures(text: &str, layout: &Layout) -> Result<List<Closure>, String> {
    read(text, |reader, path| reader.read_closures(path, layout))
}

fn flat() -> Layout<'static> {
    Layout::map((8, 9), None)
}

fn house() -> Building {
    Building::new(&[Grid::new(3, 4).unwrap(), Grid::new(2, 3).unwrap()]).unwrap()
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, String>, part: &str) {
    let message = result.unwrap_err();
    assert!(message.contains(part), "{part:?} is not in {message:?}");
}

#[test]
fn links_are_read_as_people_save_them() {
    let expected = [Link::new((1, 2), (3, 4)).with_cost(2.5), Link::new((7, 8), (0, 5))];
    for text in [
        "1,2,3,4,2.5\n7,8,0,5\n",
        "1 2 3 4 2.5\n7 8 0 5",
        "Ladders\n\n,1,2,3,4,2.5\n,7,8,0,5,\n,,,,,\n",
        "from_row,from_col,to_row,to_col,cost\n1,2,3,4,2.5\n7,8,0,5,\n",
        "\u{feff}Ladders, by row and column;;;;\r\nFrom Row;From Col;To Row;To Col;Cost (s)\r\n1;2;3;4;2,5\r\n7;8;0;5;\r\n",
        "name,cost,c2,r2,c1,r1\n\"Ladder, old\",2.5,4,3,2,1\nChute,,5,0,8,7\n",
        ",row,col,row.1,col.1,weight\n0,1.0,2.0,3.0,4.0,2.5\n1,7.0,8.0,0.0,5.0,\n",
        "Row (to)\tCol (to)\tRow (from)\tCol (from)\tcost\n3\t4\t1\t2\t2.5\n0\t5\t7\t8\n",
        "# row col toRow toCol cost\n1 2 3 4 2.5\n# the chute\n7 8 0 5 1\n",
    ] {
        let list = links(text, &flat()).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((&list.items[..], list.notes), (&expected[..], Vec::new()), "{text}");
    }
    let stairs = read("1,2,3,4", |reader, path| reader.read_stairs(path, &flat()));
    assert_eq!(stairs.unwrap().items, [Link::stairs((1, 2), (3, 4))]);
}

#[test]
fn closures_may_begin_before_zero_and_last_for_ever() {
    let expected = [((1, 2), -3.5, 4.0), ((5, 6), 7.0, INF), ((0, 0), -INF, 2.0)];
    for text in [
        "1,2,-3.5,4\n5,6,7,\n0,0,,2\n",
        "1 2 -3.5 4\n5 6 7 inf\n0 0 -inf 2\n",
        "Tides;;;\nrow;col;from;until\n1;2;\u{2212}3,5;4\n5;6;7;∞\n0;0;;2\n",
        "id,End time,Start time,Column,Row\na,4,-3.5,2,1\nb,Inf,7,6,5\nc,2,-Inf,0,0\n",
    ] {
        let list = closures(text, &flat()).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(list.items, expected.map(|(cell, from, until)| Closure::new(cell, from, until)), "{text}");
    }
}

#[test]
fn a_mistake_is_reported_in_its_place() {
    for (text, part) in [
        ("l,2,3,4\n1,2,3,4\n", "line 1, column 1: \"l\" is not a row"),
        (
            "1,2,3,4\n1,2,3,9\n",
            "line 2, column 4: \"9\" is not a column of the map, which is a whole number from 0 to 8",
        ),
        ("1,2,3,4\n1,2,3\n", "line 2, column 4"),
        ("1,2.5,3,4\n", "line 1, column 2"),
        ("1,2,3,4,-1\n", "is not a cost"),
        ("1,2,3,4,inf\n", "is not a cost"),
        ("a,b,u,v\n1,2,3,4\n", "line 1: the header does not name each position"),
        ("from_row,from_col,from_row,from_col\n1,2,3,4\n", "does not name each position"),
        ("r1,c1,r2,c2\n1,2,3,4,5\n", "line 2: this row has 5 fields"),
        ("r1,c1,r2,c2,cost,price\n1,2,3,4,5,6\n", "rename one"),
        ("name,r1,c1,r2,c2\nA,1,2,3,4\nTotal,1,2,3,4\n", "line 3: this is a row of totals"),
        ("x1,y1,x2,y2\n1,2,3,4\n", "the map has none"),
        ("Ladders\n", "there are no links"),
    ] {
        assert_refused(links(text, &flat()), part);
    }
    for (text, part) in [
        ("1,2,5,3\n", "line 1: the closure ends at 3, before it begins at 5"),
        ("1,2,08:00,09:00\n", "line 1, column 3: \"08:00\" is not a time"),
        ("1;2;0,5;1.5\n", "use points or commas throughout"),
        ("1,2,3,4\n1,2,3\n", "line 2: this row has no field for until"),
        ("row,col,from,duration\n1,2,3,4\n", "no column is named until"),
    ] {
        assert_refused(closures(text, &flat()), part);
    }
}

#[test]
fn columns_under_no_header_are_not_guessed() {
    let house = house();
    let building = Layout::building(&house, []);
    assert_refused(links("0,1,1,1,1,1\n", &flat()), "storeys only with --storey");
    assert_refused(links("0,1,1,1,1\n", &building), "from_storey,from_row,from_col,to_storey");
    assert_refused(links("1,2,3,4,5\n2,6,7,1,1\n3,0,0,2,2\n", &flat()), "could be ids");
    assert_refused(closures("0,1,1,2,3\n", &flat()), "5 columns under no header");
    assert_refused(closures("1,2,3\n", &flat()), "3 columns under no header");
    assert_refused(closures("0,1,1,2,\n", &building), "storey,row,col,from,until");

    let notes = |text| links(text, &flat()).unwrap().notes.concat();
    assert!(notes("4,2,3,4,5\n2,6,7,1,1\n").contains("read as from_row,from_col,to_row,to_col,cost"));
    assert!(notes("0,1,2,3\n4,4,5,5\n").contains("line 1 is read as a row"));
    assert!(notes("r1,c1,r2,c2,seconds\n1,2,3,4,5\n").contains("\"seconds\" is not read"));
    assert!(notes("1,2,3,4,NaN\n").contains("where cost is \"NaN\", as on line 1, it is read as 1"));
    assert!(notes("r1,c1,r2,c2\n").contains("there are no links"));
    // The last column cannot be one of the map, so it is a cost.
    assert_eq!(notes("1,2,3,4,50\n2,6,7,1,1\n"), "");
}

#[test]
fn a_building_has_storey_columns_and_a_map_has_none() {
    let house = house();
    let (building, cell) = (Layout::building(&house, []), |position| house.cell(position).unwrap());
    let named = "to_floor,to_row,to_col,floor,row,col\n1,1,2,0,2,3\n";
    for text in ["0,2,3,1,1,2\n", "s1,r1,c1,s2,r2,c2\n0,2,3,1,1,2\n", named] {
        assert_eq!(links(text, &building).unwrap().items, [Link::new(cell((0, 2, 3)), cell((1, 1, 2)))]);
    }
    for text in ["1,0,2,3,inf\n", "row,col,storey,from,until\n0,2,1,3,\n"] {
        assert_eq!(closures(text, &building).unwrap().items, [Closure::new(cell((1, 0, 2)), 3.0, INF)]);
    }
    assert_refused(links(named, &flat()), "gives a storey, but the map has none");
    assert_refused(links("r1,c1,r2,c2\n0,0,1,1\n", &building), "one storey for each position");
    assert_refused(links("0,0,0,2,0,0\n", &building), "column 4: \"2\" is not a storey");
    assert_refused(links("0,2,3,1,2,0\n", &building), "column 5: \"2\" is not a row of storey 1");
}

#[test]
fn positions_may_be_coordinates() {
    let file = utm();
    let layout = Layout::from(&file);
    for text in [
        "from_x,from_y,to_x,to_y\n500050,50,500350,250\n",
        "lat1,lon1,lat2,lon2\n0.0004,-116.9996,0.0022,-116.9969\n",
        "r1,c1,r2,c2,x1,y1,x2,y2\n2,0,,,500050,50,500350,250\n",
    ] {
        assert_eq!(links(text, &layout).unwrap().items, [Link::new((2, 0), (0, 3))], "{text}");
    }
    assert_refused(closures("x,y,from,until\n50,500050,0,1\n", &layout), "the axes look swapped");
    assert_refused(closures("500050,50,0,1\n", &layout), "name the columns x,y,from,until");
    assert_refused(closures("row,col,x,y,from,to\n0,0,500050,50,0,1\n", &layout), "different cells");

    let house = Building::new([&file.map.grid, &file.map.grid]).unwrap();
    let text = "storey,x,y,from,until\n1,500050,50,0,1\n";
    let placed = closures(text, &Layout::building(&house, [file.placement.as_ref(); 2]));
    assert_eq!(house.position(placed.unwrap().items[0].cell()), Some((1, 2, 0)));
    assert_refused(closures(text, &Layout::building(&house, [file.placement.as_ref()])), "storey 1 has none");
}

#[test]
fn a_list_keeps_to_the_memory_limit() {
    let folder = tempfile::tempdir().unwrap();
    let path = saved(&folder, "links.csv", "1,2,3,4\n".repeat(10_000));
    assert!(Reader::new().max_memory(1 << 20).read_links(&path, &flat()).unwrap_err().is_memory());
    assert_eq!(Reader::new().max_memory(8 << 20).read_links(&path, &flat()).unwrap().items.len(), 10_000);
}
