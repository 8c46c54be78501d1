//! Every rule of the model, given in a problem file.

use gridway::KEYWORDS;
use gridway_judge::Problem;
use serde_json::Value;

use crate::model::{list, plain, rounds_to};
use crate::support::Folder;

/// An input holds whole numbers, so layers are given in thousandths, and no-data as this.
const NO_DATA: i64 = -999_999;

/// A generated query of the engine's tests as a problem file without an output, and as its input.
fn as_problem(query: &Value) -> (String, String) {
    let map: Vec<String> = list(&query["map"]).iter().map(plain).collect();
    let mut input = format!("{} {}\n{}\n", map.len(), map[0].len(), map.join("\n"));
    let (mut layout, mut ranges, mut rules) = (String::from("N M\\nmap[N][M]"), String::new(), String::new());
    for (key, value) in query.as_object().unwrap().iter().filter(|(key, _)| *key != "map") {
        let is_layer = ["cost", "arrival", "elevation", "fire_pace", "directions"].contains(&&key[..]);
        if is_layer && value.is_array() {
            layout += &format!("\\n{key}_given[N][M]");
            ranges += &format!("{key}_given = [{NO_DATA}, 0]\n");
            rules += &format!("{key} = 'inf if {key}_given == {NO_DATA} else {key}_given / 1000'\n");
            for value in list(value).iter().flat_map(list) {
                input += &format!(
                    "{} ",
                    value
                        .as_f64()
                        .filter(|value| value.is_finite())
                        .map_or(NO_DATA, |value| (value * 1000.0).round() as i64)
                );
            }
        } else if value != &Value::Array(Vec::new()) {
            rules += &format!("{key} = {}\n", value.to_string().replace("null", "inf"));
        }
    }
    let symbols = "[symbols]\n'.' = 'floor'\n'#' = 'wall'\nX = 'blocked'";
    (
        format!(
            "input = \"{layout}\"\n[numbers]\nN = [1, 9]\nM = [1, 9]\n{ranges}{symbols}\n[query]\n{rules}"
        ),
        input,
    )
}

#[test]
fn the_generated_queries_get_the_naive_solvers_answers() {
    let files = [
        include_str!("../../../gridway/tests/data/model.jsonl"),
        include_str!("../../../gridway/tests/data/traveller.jsonl"),
        include_str!("../../../gridway/tests/data/terrain.jsonl"),
        include_str!("../../../gridway/tests/data/time.jsonl"),
    ];
    let cases: Vec<Value> =
        files.iter().flat_map(|file| file.lines()).map(|line| line.parse().unwrap()).collect();
    assert_eq!(cases.len(), 1500);
    for case in &cases {
        let ((file, input), expected) = (as_problem(&case["query"]), &case["expect"]);
        let check = |output: &str, recorded: Vec<&Value>| {
            let problem = Problem::parse("case.toml", &format!("{file}[output]\n{output}"));
            let printed = problem.and_then(|problem| problem.solve(input.as_bytes()));
            let printed = printed.unwrap_or_else(|error| panic!("{error} in {case}"));
            let found: Vec<f64> = printed.split_whitespace().map(|word| word.parse().unwrap()).collect();
            let agrees =
                |(found, recorded): (&f64, &&Value)| rounds_to(*found, plain(recorded).parse().unwrap());
            assert!(
                found.len() == recorded.len() && found.iter().zip(&recorded).all(agrees),
                "{printed} in {case}"
            );
        };
        let totals = ["cost", "steps", "breaches"].map(|key| &expected[key]);
        let recorded = if expected["found"] == true { totals.into() } else { Vec::new() };
        check("answer = '{cost:.15f} {steps} {breaches}'\nno_route = ''", recorded);
        for field in
            ["from_start", "to_goal", "leave_by"].into_iter().filter(|&field| expected[field].is_array())
        {
            check(
                &format!("answer = '{{{field}:.15f}}'"),
                list(&expected[field]).iter().flat_map(list).collect(),
            );
        }
    }
}

/// The rules that those queries lack, on a map where each changes the answer: a rule, its flags, and what to compare.
const OTHER_RULES: &[(&str, &str, &str)] = &[
    ("preset = 'gis'\ncell_size = 1", "--preset gis --cell-size 1", "cost"),
    ("clearance = 1.6", "--clearance 1.6", "steps"),
    ("inflate = [2, 'N']", "--inflate 2:5", "cost"),
    ("wall = [0, 0]\nsnap = 1", "--zone 0,0,0,0:blocked --snap 1", "steps"),
    ("keep_out = 'col == 3 and row != 2'", "--avoid 0,3,4,3", "steps"),
    ("floor = [2, 2, 2, 4]\nmoves = 8\nwall = 'map == 7'", "--legend #=floor --moves 8", "steps"),
    ("waypoints = true", "--waypoints", "waypoints"),
    ("nearest = true\nzone = [0, 5, 4, 5, 'blocked']", "--nearest --zone 0,5,4,5:blocked", "gap"),
    ("cell_size = [2, 3]", "--cell-size 2,3", "length"),
    ("elevation = 'row * (col == 6)'\nmax_slope = 30", "--elevation heights.csv --max-slope 30", "steps"),
    (
        "elevation = 'row * (col == 6)'\nslope = 'langmuir'\nlangmuir = [1, 2, 0, 0, -1]",
        "--elevation heights.csv --slope langmuir --langmuir 1,2,0,0,-1",
        "cost",
    ),
];

#[test]
fn the_other_rules_answer_as_the_command_does() {
    let map = ".......\n.......\n..###..\n.......\n.......\n";
    let heights: String = (0..5).map(|row| format!("0,0,0,0,0,0,{row}\n")).collect();
    let folder = Folder::with(&[("map.txt", map), ("heights.csv", &heights)]);
    let answer = |rules: &str, total: &str| {
        let no_route = if rules.contains("within") { "" } else { ", no_route = '-1'" };
        let file = format!(
            "input = \"N M\\nmap[N][M]\"\nnumbers = {{ N = [1, 9], M = [1, 9] }}\nsymbols = {{ '.' = 'floor', '#' = 'wall' }}\n\
             output = {{ answer = '{{{total}}}'{no_route} }}\n[query]\n{rules}"
        );
        Problem::parse("p", &file)
            .unwrap()
            .solve(format!("5 7\n{map}").as_bytes())
            .unwrap()
            .trim()
            .parse::<f64>()
            .unwrap()
    };
    for (rules, flags, total) in OTHER_RULES {
        let route = folder.gridway(&format!("route map.txt --from 0,0 --to 4,6 --json {flags}"), "").json();
        let expected = route[total].as_f64().or(route[total].as_array().map(|list| list.len() as f64));
        assert!(rounds_to(answer(rules, total), expected.unwrap_or(-1.0)), "{rules}: {route}");
        assert_ne!(answer(rules, total), answer("", total), "{rules}");
    }
    assert_eq!(
        (answer("within = 3", "sum(from_start < inf)"), answer("", "sum(through == 10)")),
        (10.0, 32.0)
    );
}

/// A rule that the engine gains fails this until a test gives it in a problem file.
#[test]
fn no_rule_is_left_out() {
    let generated = [
        include_str!("../../../gridway/tests/data/time.jsonl"),
        include_str!("../../../gridway/tests/data/terrain.jsonl"),
    ];
    for name in KEYWORDS.iter().map(|keyword| keyword.name).filter(|&name| name != "within") {
        let is_generated = generated.iter().any(|cases| cases.contains(&format!("\"{name}\":")));
        assert!(
            is_generated || OTHER_RULES.iter().any(|(rules, ..)| rules.contains(&format!("{name} ="))),
            "{name}"
        );
    }
}

#[test]
fn storeys_take_three_coordinates_and_a_sheet_each() {
    let answer = |rules: &str| {
        let file = format!(
            "input = \"map[2][2][3]\\nprice[2][2][3]\"\nnumbers.price = [0, 9]\noutput = {{ answer = '{{cost}}', no_route = 'none' }}\n\
             symbols = {{ '.' = 'floor', '#' = 'wall', H = 'stairs', S = 'start', G = 'goal', '<' = 'west' }}\n[query]\n{rules}"
        );
        let input = "S.H\n.<.\n\nG.H\n...\n1 2 3 1 1 1\n4 5 6 1 1 1";
        Problem::parse("p", &file).unwrap().solve(input.as_bytes()).unwrap()
    };
    for (rules, expected) in [
        ("", "5"),
        ("stairs_cost = 10", "14"),
        ("stairs = 'everywhere'", "1"),
        ("cost = 'price'", "13"),
        ("link = [0, 1, 0, 1, 1, 0, 0.5]", "2.5"),
        ("to = [1, 0, 2]", "3"),
        ("wall = [0, 0, 1]", "none"),
        ("zone = [0, 0, 1, 1, 0, 1, 2]", "7"),
        ("fire = [1, 1, 2, 3]", "5"),
        ("fire = [1, 1, 2, 2]", "none"),
        ("closed = [1, 0, 2, 0, 9]\nclock = 'cost'", "11"),
        ("arrival = '4 if storey == 1 else inf'", "none"),
    ] {
        assert_eq!(answer(rules).trim(), expected, "{rules}");
    }
}
