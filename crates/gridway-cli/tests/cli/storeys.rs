//! Buildings: positions with a storey, going in and coming out.

use serde_json::{Value, json};

use crate::support::{Folder, Ran, esri_grid};

const GROUND: &str = "H.G\n...\n";
const UPPER: &str = "H#.S\n....\n....\n";

fn house(more: &[(&str, &str)]) -> Folder {
    Folder::with(&[&[("ground", GROUND), ("upper", UPPER)], more].concat())
}

/// Runs a command and its flags on the two storeys.
fn run(folder: &Folder, line: &str) -> Ran {
    let (command, flags) = line.split_once(' ').unwrap_or((line, ""));
    folder.gridway(&format!("{command} ground --storey upper {flags}"), "")
}

/// Three storeys of different sizes, and the same side by side with a blocked column between.
struct Twins {
    storeys: Vec<Vec<String>>,
    random: fastrand::Rng,
}

impl Twins {
    const ROWS: usize = 5;

    fn new(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut storey = || {
            let (rows, cols) = (random.usize(2..=Self::ROWS), random.usize(2..6));
            let mut symbol =
                |col| if col == 0 { '.' } else { char::from(*random.choice(b".....#X3").unwrap()) };
            (0..rows).map(|_| (0..cols).map(&mut symbol).collect()).collect()
        };
        Self { storeys: vec![storey(), storey(), storey()], random }
    }

    fn side_by_side(&self) -> String {
        let part =
            |row: usize, storey: &Vec<String>| format!("{:X<6}", storey.get(row).map_or("", String::as_str));
        (0..Self::ROWS)
            .map(|row| self.storeys.iter().map(|storey| part(row, storey)).collect::<String>() + "\n")
            .collect()
    }

    /// A floor cell of a storey, as each of the two maps calls it.
    fn position(&mut self, storey: usize) -> [String; 2] {
        let rows = &self.storeys[storey];
        let row = self.random.usize(..rows.len());
        let floor: Vec<usize> = rows[row].match_indices(['.', '3']).map(|(col, _)| col).collect();
        let col = self.random.choice(floor).unwrap();
        [format!("{storey},{row},{col}"), format!("{row},{}", 6 * storey + col)]
    }
}

#[test]
fn a_building_gives_the_routes_of_its_storeys_side_by_side() {
    let rules = [
        "",
        "--moves 8 --corners always",
        "--breaches 1",
        "--turn-cost 1 --clock cost",
        "--hazard-duration 2",
    ];
    let mut found = 0;
    for seed in 0..40 {
        let mut twins = Twins::new(seed);
        let spots = [2, 0, 0, 1, 1, 2, 2, 0, 1, 1].map(|storey| twins.position(storey));
        let [stacked, flat] = [0, 1].map(|map| {
            let [from, to, a, b, c, d, e, f, fire, closed] = spots.each_ref().map(|spot| &spot[map]);
            format!(
                "--from {from} --to {to} --stairs {a},{b}:2 --stairs {c},{d} --link {e},{f}:9 --fire {fire}@4 \
                 --closed {closed}@1:4 --json {}",
                rules[seed as usize % rules.len()]
            )
        });
        let texts: Vec<String> = twins.storeys.iter().map(|rows| rows.join("\n")).collect();
        let folder = Folder::with(&[
            ("a", &texts[0]),
            ("b", &texts[1]),
            ("c", &texts[2]),
            ("flat", &twins.side_by_side()),
        ]);
        let [stacked, flat] =
            [format!("a --storey b --storey c {stacked}"), format!("flat {flat}")].map(|flags| {
                let answer: Value =
                    folder.gridway(&format!("tradeoffs --format text {flags}"), "").out.parse().unwrap();
                let totals = |route: &Value| json!([route["cost"], route["steps"], route["breaches"]]);
                let totals: Vec<Value> = answer["routes"].as_array().unwrap().iter().map(totals).collect();
                (totals, answer["breaches_needed"].clone())
            });
        assert_eq!(stacked, flat, "seed {seed}");
        found += usize::from(!flat.0.is_empty());
    }
    assert!(found >= 30, "only {found} have a route");
}

#[test]
fn positions_come_out_with_their_storeys() {
    let folder = house(&[]);
    let route = run(&folder, "route --breaches 1 --stairs-cost 4 --waypoints --json -o route.csv").json();
    assert_eq!(
        route["path"],
        json!([[1, 0, 3], [1, 0, 2], [1, 0, 1], [1, 0, 0], [0, 0, 0], [0, 0, 1], [0, 0, 2]])
    );
    assert_eq!(
        [&route["cost"], &route["breached"], &route["links"]],
        [&json!(9), &json!([[1, 0, 1]]), &json!([3])]
    );
    assert_eq!(route["waypoints"][0], json!([1, 0, 3]));
    assert!(
        folder
            .read("route.csv")
            .starts_with("route,step,storey,row,col,breach,waypoint,link\n0,0,1,0,3,0,1,0\n")
    );

    let words = run(&folder, "route --fire 1,2,3@3 -o route.geojson").done();
    for part in
        ["from (1, 0, 3) to (0, 0, 2)", "closest at (1, ", "Takes the stairs from (1, 0, 0) to (0, 0, 0)."]
    {
        assert!(words.contains(part), "{words}");
    }
    let line = &folder.read("route.geojson").parse::<Value>().unwrap()["features"][0];
    assert_eq!(
        [&line["geometry"]["coordinates"][0], &line["properties"]["steps"]],
        [&json!([3.5, 1.5, 1]), &json!(8)]
    );

    let snapping = "route --from 1,0,1 --snap 1";
    assert_eq!(run(&folder, &format!("{snapping} --json")).json()["snapped_start"], json!([1, 0, 1]));
    assert!(run(&folder, snapping).done().contains("The start (1, 0, 1) was snapped to (1, 0, 0)."));
    assert!(
        run(&folder, "route --avoid 1,1,0,1,9,9").out.starts_with("No route from (1, 0, 3) to (0, 0, 2)")
    );
    assert!(run(&folder, "route --each-start").done().contains("\t1,0,3\t0,0,2\t8\t"));
    assert_eq!(run(&folder, "route --to edge --json").json()["steps"], 7);
}

#[test]
fn layers_and_fields_have_a_sheet_for_each_storey() {
    let folder = house(&[("low.csv", "1,2,1\n9,9,9\n"), ("high.csv", "1,1,1,1\n1,1,1,1\n1,1,1,1\n")]);
    let totals =
        run(&folder, "field --kind to-goal -o - --cost low.csv --cost high.csv --zone 1,2,0,1,2,9:blocked");
    assert_eq!(totals.notes(&[]), "3,1,0\n4,3,1\n\n4,inf,8,9\n5,6,7,8\ninf,inf,inf,inf\n");
    run(&folder, "field --kind to-goal -o f.npy --next n.csv --allocation a.csv").notes(&[
        "n-0.csv to n-1.csv",
        "f-0.npy",
        "a-0.csv",
    ]);
    assert!(folder.read("n-1.csv").starts_with("17,-1,") && folder.read("a-0.csv") == "1,1,1\n1,1,1\n");
    assert!(!folder.path("f.npy").exists());

    let arrival = "field --kind arrival -o - --fire 0,0,1 --fire-pace low.csv --fire-pace 10";
    assert!(run(&folder, arrival).done().starts_with("1,0,1\n10,9,10\n\n11,inf,"));
    run(&folder, "route --cost low.csv").fails_with(&["--cost is given 1 time, but there are 2 storeys"]);
    run(&folder, "route --arrival high.csv --arrival low.csv").fails_with(&["high.csv", "2 x 3"]);
    run(&folder, "field --kind to-goal -o a.csv --cost a-0.csv --cost high.csv")
        .fails_with(&["a-0.csv: this is one of"]);
}

#[test]
fn files_of_places_links_and_queries_have_storeys() {
    let folder = house(&[
        ("desks.csv", "name,row,col,storey\nAda,2,3,1\nBo,1,0,0\n"),
        ("bare.csv", "1,2,3\n"),
        ("flat.csv", "row,col\n2,3\n"),
        ("chute.csv", "1,0,3,0,0,2\n"),
        ("pairs.csv", "0,0,0,1,2,3\n1,0,0,0,9,9\n2,0,0,0,0,0\n"),
        ("named.csv", "id,to_storey,to_row,to_col,from_storey,from_row,from_col\n7,1,2,3,0,0,0\n"),
    ]);
    let totals = |flags: &str| run(&folder, &format!("matrix -o - {flags}")).notes(&[]);
    assert_eq!(
        totals("--from desks.csv --from bare.csv:10 --from 1,flat.csv:20"),
        "start_id,1\nAda,8\nBo,3\n3,18\n4,28\n"
    );
    assert_eq!(totals("--link chute.csv"), "start_id,1\n1,1\n");
    let rows = run(&folder, "batch pairs.csv").notes(&["2 of 3 rows"]);
    for part in ["0,0,0\t1,2,3\t6\t6\t0\t\n", "a row of storey 0, from 0 to 1", "a storey, from 0 to 1"] {
        assert!(rows.contains(part), "{rows}");
    }
    assert!(run(&folder, "batch named.csv -o -").done().ends_with("7,\"0,0,0\",\"1,2,3\",6,6,0,\n"));
    run(&folder, "route --from flat.csv").fails_with(&["flat.csv: line 1", "1,FILE"]);
    run(&folder, "batch bare.csv").fails_with(&["storey,row,col,storey,row,col"]);
    folder
        .gridway("route upper --to desks.csv", "")
        .notes(&["column of storeys is not read", "lead nowhere"]);
}

#[test]
fn each_storey_has_its_own_coordinates() {
    let folder = Folder::with(&[
        ("ground", &esri_grid((0.0, 0.0), 10.0, "0 0 0\n0 0 0\n")),
        ("upper", &esri_grid((10.0, 10.0), 10.0, "0 0\n")),
        ("desk.csv", "storey,x,y\n1,25,15\n"),
        ("plain", "..\n"),
    ]);
    let flags = "--from desk.csv --to-xy 0,5,15 --stairs-xy 0,15,15,1,15,15 --cell-size map";
    let route = run(&folder, &format!("route {flags} --json")).json();
    assert_eq!(route["path"], json!([[1, 0, 1], [1, 0, 0], [0, 0, 1], [0, 0, 0]]));
    assert_eq!([&route["poses"][0]["x"], &route["poses"][0]["y"], &route["map_length"]], [25, 15, 20]);
    run(&folder, &format!("field --kind from-start {flags} -o f.asc")).done();
    assert!(folder.read("f-1.asc").contains("xllcorner 10"));
    run(&folder, "route --from-xy 1,5,5").fails_with(&["--from-xy 5,5 is off storey 1"]);
    folder.gridway("route ground --storey plain", "").fails_with(&["storey 0 and storey 1 has coordinates"]);
}

#[test]
fn the_doors_in_a_picture_are_no_start_and_goal() {
    let rows = [".........", ".###.###.", ".#.....#.", ".#.....#.", ".#.....#.", ".###.###.", "........."];
    let pixels = rows.join("\n").replace('.', "255 ").replace('#', "0 ");
    let folder = Folder::with(&[("ground", &format!("P2\n9 7\n255\n{pixels}\n")), ("upper", "S.\n")]);
    let alone = folder.gridway("info ground --json", "").json();
    assert!(alone["starts"] != json!([]) && alone["counts"]["blocked"] != 0, "{alone}");
    let route: Value = run(&folder, "route --stairs 1,0,1,0,3,4 --json").notes(&[]).parse().unwrap();
    assert_eq!(
        [&route["path"][0], &route["exits"], &route["steps"]],
        [&json!([1, 0, 0]), &json!(true), &json!(6)]
    );
}

#[test]
fn info_tells_of_each_storey_and_of_stairs_that_lead_nowhere() {
    let folder = house(&[("attic", ".H\n")]);
    let facts = run(&folder, "info --storey attic").notes(&["stairs marked at (2, 0, 1) lead nowhere"]);
    assert!(
        facts.starts_with("3 storeys, 1 flight of") && facts.contains("starts       (1, 0, 3)\n"),
        "{facts}"
    );
}

#[test]
fn bad_positions_are_refused_in_the_users_terms() {
    let folder = house(&[("low.csv", "1,1,1\n1,1,1\n"), ("bad.csv", "1,1,1,1\n1,1,-2,1\n1,1,1,1\n")]);
    for flag in [
        "--from 0,0",
        "--to 0,0",
        "--fire 0,0",
        "--avoid 0,0,1,1",
        "--zone 0,0,1,1:2",
        "--link 0,0,1,1",
        "--closed 0,0@1:2",
    ] {
        let name = flag.split(' ').next().unwrap();
        run(&folder, &format!("route {flag}")).fails_with(&[name, "the storey comes first"]);
    }
    for (flags, part) in [
        ("--from 2,0,0", "--from: there is no storey 2"),
        ("--to 0,2,0", "(0, 2, 0) is outside storey 0"),
        ("--closed 0,0,3@1:2", "--closed (0, 0, 3) is outside storey 0"),
        ("--closed 1,0,0@2:1", "closure of (1, 0, 0)"),
        ("--from 1,0,1", "the start (1, 0, 1) is a wall"),
        ("--from 1,2,2:-1", "(1, 2, 2)"),
        ("--fire 1,0,1", "the fire (1, 0, 1)"),
        ("--avoid 0,0,0,1,1,1", "corners are on different storeys"),
        ("--zone 1,7,7,1,8,8:2", "--zone on storey 1"),
        ("--stairs 0,0,0,1,2,2:-1", "from (0, 0, 0) to (1, 2, 2)"),
        ("--fire 0,1,1 --hazard-duration low.csv --hazard-duration bad.csv", "-2 at (1, 1, 2)"),
        ("--storey missing", "missing"),
        ("--storey - --storey -", "standard input"),
    ] {
        run(&folder, &format!("route {flags}")).fails_with(&[part]);
    }
    folder.gridway("route ground --from 0,0,0", "").fails_with(&["--from", "only with --storey"]);
    folder
        .gridway("route --size 2,2 --storey ground", "")
        .fails_with(&["nothing joins the storeys", "no start"]);
}
