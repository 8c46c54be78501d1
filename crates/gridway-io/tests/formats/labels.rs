//! Titles, headers and indexes round the cells of a table, and the columns of a list of queries.

use gridway_io::{Header, Reader};

use crate::{assert_refused, notes, read};

const CELLS: &str = "5 7 7 9/4 6 8 2/3 3 5 5/2 9 4 6";

/// The cells, with `heading` above them and a label before each row.
fn table(heading: &str, labels: [&str; 4], delimiter: &str) -> String {
    let rows = CELLS.split('/').zip(labels).map(|(row, label)| format!("{label}{}\n", row.replace(' ', ",")));
    (heading.to_owned() + &rows.collect::<String>()).replace(',', delimiter)
}

#[track_caller]
fn assert_reads(text: &str) {
    assert_eq!(read(&Reader::new(), text), CELLS, "{text}");
    let values = Reader::new().parse_layer(text.as_bytes(), (4, 4)).expect(text).values;
    assert!(values.iter().map(f64::to_string).eq(CELLS.split([' ', '/'])), "{text}");
}

#[test]
fn pandas_labels_of_every_kind_are_skipped() {
    let columns = [
        "0,1,2,3",
        "1,2,3,4",
        "500015,500045,500075,500105",
        "-1.5,-0.5,0.5,1.5",
        "7,3,9,1",
        "a,b,c,d",
        "west,mid west,mid east,east",
    ];
    let indexes = [
        ["0,", "1,", "2,", "3,"],
        ["4100135,", "4100105,", "4100075,", "4100045,"],
        ["0.75,", "0.5,", "0.25,", "0.0,"],
        ["2,", "0,", "3,", "1,"],
        ["r0,", "r1,", "r2,", "r3,"],
        ["2026-01-01,", "2026-01-02,", "2026-01-03,", "2026-01-04,"],
    ];
    for delimiter in [",", "\t"] {
        for (columns, index) in columns.iter().flat_map(|columns| indexes.map(|index| (columns, index))) {
            for corner in ["", "row", "y"] {
                assert_reads(&table(&format!("{corner},{columns}\n"), index, delimiter));
            }
        }
        let (plain, levels) = (indexes[0], ["1,0,", "1,1,", "2,0,", "2,1,"]);
        for (heading, index) in [
            (",0,1,2,3\n", ["0,", "1,", "0,", "1,"]),
            (",,0,1,2,3\n", levels),
            (",,a,b,c,d\n", levels),
            ("band,line,0,1,2,3\n", levels),
            (",low,low,high,high\n,0,1,0,1\n", plain),
            (",0,0,1,1\n,0,1,0,1\n", plain),
            (",0,0,1,1\n,0,1,0,1\nrow,,,,\n", plain),
            ("side,low,low,high,high\ncol,0,1,0,1\nrow,,,,\n", plain),
            (",low,low,high,high\n,in,out,in,out\nline,,,,\n", plain),
            (",Unnamed: 0,0,1,2,3\n", ["0,0,", "1,1,", "2,2,", "3,3,"]),
            ("", indexes[4]),
            ("side,0,0,1,1\ncol,0,1,0,1\n", plain),
            ("side,0,0,1,1\nj,0,1,0,1\nrow,,,,\n", indexes[5]),
            ("side,low,low,high,high\ncol,0,1,0,1\n", indexes[4]),
            ("Costs\nside,,low,low,high,high\ncol,,0,1,0,1\nband,k,,,,\n", levels),
            (",,low,low,high,high\n,,0,1,0,1\n", levels),
            ("band,line,day 1,day 2,day 3,day 4\n", levels),
            ("site,day 1,day 2,day 3,day 4\n", indexes[3]),
            ("band,line,west,mid,east,far\n", ["red,0,", "red,1,", "blue,0,", "blue,1,"]),
        ] {
            assert_reads(&table(heading, index, delimiter));
        }
    }
}

#[test]
fn labels_survive_a_spreadsheet() {
    let coordinates = table(",500015,500045,500075,500105\n", ["135,", "105,", "75,", "45,"], ",");
    let named = table("row,0,1,2,3\n", ["0,", "1,", "2,", "3,"], ",");
    for text in [&coordinates, &named] {
        for (before, after) in [("", ","), ("", ",,"), (",", ""), (",,", ",")] {
            let text: String = text.lines().map(|line| format!("{before}{line}{after}\n")).collect();
            assert_reads(&text);
            assert!(notes(&Reader::new(), &text).contains("read as labels"), "{text}");
        }
        assert_refused(format!("{text}Total,14,25,24,22\n"), &["line 6", "\"Total\""]);
    }
    for (group, delimiter) in [("_", ","), (".", ";"), (" ", ";")] {
        let index = ["\"4_100_135\",", "\"4_100_105\",", "\"4_100_075\",", "\"4_100_045\","];
        let text = table(",\"500_015\",\"500_045\",\"500_075\",\"500_105\"\n", index, delimiter);
        assert_reads(&text.replace('_', group).replace('_', ","));
    }
    assert_reads(&table(",\"far\nwest\",west,east,\"far\r\neast\"\n", ["0,", "1,", "2,", "3,"], ","));
    assert!(notes(&Reader::new(), ",0,1,2\n0,,2,3\n1,,4,5").contains("empty columns"));
    assert_refused(named.replacen('0', "#REF!", 1), &["line 1"]);
}

#[test]
fn rows_of_cells_are_not_taken_for_levels_of_labels() {
    for (text, cells) in [
        ("name,cost,cost,cost\nr0,5,6,7\nr1,2,3,4\nr2,3,3,3", "5 6 7/2 3 4/3 3 3"),
        (",west,mid,east\nr0,5,6,7\nr1,,,\nr2,2,3,4\nr3,3,3,3", "5 6 7/X X X/2 3 4/3 3 3"),
        (",0,1,2\nr0,,,\nr1,2,3,4\nr2,3,3,3", "X X X/2 3 4/3 3 3"),
        ("r0,2,2,3,3\nr1,4,5,4,5\nr2,2,3,4,5\nr3,3,3,3,3", "2 2 3 3/4 5 4 5/2 3 4 5/3 3 3 3"),
        ("V1,V2,V3\n,2,2\n4,2,1\n5,3,3", "X 2 2/4 2 1/5 3 3"),
        ("west,mid,east\n,7,9\n4,2,1\n5,3,3", "X 7 9/4 2 1/5 3 3"),
        ("west,mid,east\n#,#,#\n#,,\n,,#\n#,#,#", "# # #/# 1 1/1 1 #/# # #"),
        ("cost,cost.1,cost.2\n5,6,7\n2,3,4\n3,3,3", "5 6 7/2 3 4/3 3 3"),
    ] {
        assert_eq!(read(&Reader::new(), text), cells, "{text}");
    }
}

#[test]
fn labels_that_look_like_cells_get_a_note_and_a_flag() {
    for (heading, index) in [
        (",2.5,0.5,1.5,3.5\n", ["1.5,", "0.5,", "2.5,", "2.0,"]),
        ("depth,west,mid,east,far\n", ["10,", "20,", "30,", "40,"]),
        ("band,line,west,mid,east,far\n", ["3,0,", "3,1,", "4,0,", "4,1,"]),
        ("site,9,0,3,6\n", ["r0,", "r1,", "r2,", "r3,"]),
    ] {
        let text = table(heading, index, ",");
        assert!(notes(&Reader::new(), &text).contains("--header indexed"), "{text}");
        assert_eq!(read(&Reader::new().header(Header::Indexed), &text), CELLS, "{text}");
    }
}

#[test]
fn a_corner_of_no_data_is_not_taken_for_labels() {
    assert_eq!(read(&Reader::new(), ",2,2\n2,2,2\n3,2,2"), "X 2 2/2 2 2/3 2 2");
    assert_eq!(
        read(&Reader::new(), ",2.5,1.5,3.5\n4.5,2,2,2\n3.5,2,2,2"),
        "X 2.5 1.5 3.5/4.5 2 2 2/3.5 2 2 2"
    );
    assert_eq!(read(&Reader::new(), ",,5,6\n,3,4,5\n1,2,3,4"), "X X 5 6/X 3 4 5/1 2 3 4");
    assert_refused("2o,2,2\n2,2,2\n3,2,2", &["line 1", "\"2o\""]);
}

#[test]
fn an_index_without_a_header_gets_a_note_and_a_flag() {
    let text = table("", ["0,", "1,", "2,", "3,"], ",");
    assert!(notes(&Reader::new(), &text).contains("--header index-only"));
    assert_eq!(read(&Reader::new().header(Header::IndexOnly), &text), CELLS);
}

#[test]
fn any_title_is_skipped() {
    let titles = [
        "Source image: plan.png",
        "resolution: 0.05",
        "Height map",
        "type of ground",
        "width 4",
        "ncols 4",
        "cellsize 30",
        "P2 survey",
        "BM 12 levels",
        "2026 survey of the north field",
        "Made from image: a.png\nresolution: 5 cm",
        "Höhe über dem Meer",
    ];
    for title in titles {
        for (padding, delimiter) in
            [("", ","), (",,,", ","), (",,,", ";"), (",,,", "\t"), ("", "\t"), ("", " ")]
        {
            assert_reads(&table(&format!("{title}{padding}\n"), [""; 4], delimiter));
        }
    }
    for heading in
        ["Cell size,30,,\n", ",,Costs,\n", "\"Costs, by \"\"cell\"\"\",,,\n", "\"Two\nlines\",,,\n"]
    {
        assert_reads(&table(heading, [""; 4], ","));
    }
}

#[test]
fn numpys_comments_are_skipped() {
    for comment in
        ["# a b c d\n", "# a b c\n", "# a,b,c,d\n", "# costs, in minutes\n# made 2026\n", "# 0 1 2 3\n"]
    {
        for delimiter in [" ", ",", "\t"] {
            let cells = table("", [""; 4], delimiter);
            assert_reads(&format!("{comment}{cells}"));
            assert_reads(&format!("{comment}{cells}# the end\n"));
        }
    }
    assert_eq!(read(&Reader::new(), "# # #\n1 2 3\n# # #"), "# # #/1 2 3/# # #");
}

fn queries(text: &str) -> Result<Vec<[usize; 4]>, String> {
    let rows = Reader::new().parse_queries(text.as_bytes(), (9, 9)).map_err(|error| error.to_string())?.rows;
    let numbers = |pair: gridway_io::Pair| [pair.start.0, pair.start.1, pair.goal.0, pair.goal.1];
    rows.into_iter().map(|row| row.map(numbers).map_err(|error| error.to_string())).collect()
}

#[test]
fn queries_may_have_further_columns() {
    for text in [
        "5,6,7,8,checked\n1,2,3,4,",
        "5,6,7,8,\"slow, wet\",12\n1,2,3,4,\"open,9",
        "5,6,7,8,\"open\n1,2,3,4,\"slow, wet\"",
        "5,6,7,8,a 5\" pipe\n1,2,3,4,or 6\"",
        "5,6,7,8,\"see \"\"A\"\"\n0,0,0,0\r\n\",x\r\n1,2,3,4,y",
        "name,r1,c1,r2,c2\n\"Ada\nand Bo\",5,6,7,8\nCy,1,2,3,4",
        "5 6 7 8 by the gate\n1 2 3 4",
        "# r1 c1 r2 c2\n5 6 7 8\n1 2 3 4",
        "StartRow,StartCol,EndRow,EndCol,cost\n5,6,7,8,3\n1,2,3,4,9",
        "id,sy,sx,gy,gx\n0,5,6,7,8\n1,1,2,3,4",
        "name,from_row,from_col,by,to_row,to_col\nAda,5,6,car,7,8\nBo,1,2,,3,4",
        ",0,1,2,3\n0,5,6,7,8\n1,1,2,3,4",
        ",a,b,c,d,note\n10,5,6,7,8,x\n20,1,2,3,4,y",
    ] {
        assert_eq!(queries(text), Ok(vec![[5, 6, 7, 8], [1, 2, 3, 4]]), "{text}");
    }
    assert!(queries("5,6,7,8,\"two\nlines\"\n1,x,3,4").unwrap_err().contains("line 3"));
    assert!(queries("id,r1,c1,r2,c2\nA,1,1,2,2\nTotal,1,1,2,2").unwrap_err().contains("totals"));
    assert!(queries("5,,7,8,9,x").unwrap_err().contains("column 2"));
    assert!(queries("0,5,6,7,8\n1,1,2,3,4").unwrap_err().contains("name the columns"));
}

#[test]
fn a_header_that_puts_x_first_is_refused() {
    for header in [
        "XStart,YStart,XEnd,YEnd",
        "x1,y1,x2,y2,remark",
        "id,sx,sy,gx,gy",
        "STARTX,STARTY,ENDX,ENDY",
        "Start X (px),Start Y (px),End X (px),End Y (px)",
        "start.col,start.row,goal.col,goal.row",
        "vonx,vony,nachx,nachy",
        "xa,ya,xb,yb",
        "start_row,goal_row,start_col,goal_col",
        "to_row,to_col,from_row,from_col",
        "lon0,lat0,lon1,lat1",
    ] {
        let refusal = queries(&format!("{header}\n5,6,7,8,1")).expect_err(header);
        assert!(refusal.contains("line 1") && refusal.contains("row,col,row,col"), "{header}: {refusal}");
    }
}
