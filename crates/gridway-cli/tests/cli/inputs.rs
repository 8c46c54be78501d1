//! Files as real tools wrote them, each with its right result in `inputs/expected.jsonl`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use crate::support::{BINARY, Folder, Ran, root, run};

fn folder() -> PathBuf {
    root().join("crates/gridway-cli/tests/inputs")
}

fn gridway(arguments: &str) -> Ran {
    run(Command::new(BINARY).current_dir(folder()).args(arguments.split_whitespace()), "")
}

#[test]
fn every_expected_result_holds() {
    let lines = fs::read_to_string(folder().join("expected.jsonl")).unwrap();
    for line in lines.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let ran = gridway(&format!("{} --json", case["run"].as_str().unwrap()));
        let context = format!("{line}\n{ran:?}");
        assert!(["json", "says", "status"].iter().any(|key| !case[key].is_null()), "{context}");
        assert!(case["status"].as_i64().is_none_or(|status| status == i64::from(ran.status)), "{context}");
        assert!(case["says"].as_str().is_none_or(|words| ran.err.contains(words)), "{context}");
        for (key, wanted) in case["json"].as_object().into_iter().flatten() {
            let answer: Value = serde_json::from_str(ran.out.lines().next().expect(&context)).unwrap();
            let is_same_number = wanted.is_number() && answer[key].as_f64() == wanted.as_f64();
            assert!(is_same_number || answer[key] == *wanted, "{context}");
        }
    }
    assert_eq!(lines.lines().count(), 34);
}

#[test]
fn advice_works() {
    // Each run, how its advice begins, and the steps of the route once that is taken.
    for (arguments, flag, steps) in [
        ("route tiles-minus-one.csv --from 0,0 --to 0,2", "--classes=", Some(6)),
        ("route intgrid-two-kinds.csv --from 0,0 --to 0,2", "--classes '", None),
        ("route plan-light-walls.png --from 4,0 --to 4,11", "--threshold ", Some(17)),
        ("route maze-grey.tif --from 0,0 --to 2,0", "--threshold ", Some(6)),
        ("route pandas-noheader.csv", "--header ", Some(5)),
    ] {
        let said = gridway(arguments).err;
        let advice = said[said.find(flag).expect(&said)..].replace(['\'', '='], " ");
        let value = said[said.find(flag).unwrap() + flag.len()..].split_whitespace().next().unwrap();
        let (flag, value) =
            (advice.split(' ').next().unwrap(), value.trim_end_matches(',').trim_matches('\''));
        assert_eq!(
            gridway(&format!("{arguments} {flag}={value} --json")).json()["steps"].as_u64(),
            steps,
            "{said}"
        );
    }
}

#[test]
fn a_flag_that_has_no_effect_gets_a_note() {
    for (arguments, flag) in [
        ("route utm.asc", "--band 1"),
        ("route utm.asc", "--layer walls"),
        ("route utm.asc", "--threshold 9"),
        ("route utm.asc", "--legend o=wall"),
        ("route utm.asc", "--header yes"),
        ("route utm.asc", "--decimal comma"),
        ("route utm.asc", "--unknown floor"),
        ("route utm.asc", "--no-inside"),
        ("route utm.asc", "--inside"),
        ("route utm.asc", "--margin 1"),
        ("route utm.asc", "--clock cost"),
        ("route utm.asc", "--shelter"),
        ("route utm.asc", "--base-cost 2"),
        ("route utm.asc", "--keep-out utm.tif"),
        ("route utm.asc", "--breach-cost 3"),
        ("route utm.asc --fire 1,1 --no-hazard", "--fire-pace 2"),
        ("route utm.asc --cost utm.tif", "--base-cost 2"),
        ("route utm.asc --cost utm.tif", "--layer walls"),
        ("route utm.asc --cost utm.asc", "--band 1"),
        ("route utm.asc --cost utm.tif", "--decimal comma"),
        ("route --size 2,2", "--band 1"),
        ("route maze.jpg --values floor", "--threshold 9"),
        ("route bmp.yaml --values walls", "--unknown floor"),
        ("field utm.asc --kind from-start --from 0,0 -o -", "--any-time 9"),
    ] {
        let note = format!("{} has no effect", flag.split(' ').next().unwrap());
        let said = gridway(&format!("{arguments} {flag}")).err;
        assert!(said.contains(&note), "{arguments} {flag}: {said}");
    }
    for arguments in [
        "route utm.asc --cost bands.tif --band 2",
        "route level.tmx --layer ground --cost level.tmx --values floor",
        "route utm.asc --fire 0,3 --fire-pace 9 --margin 1 --clock cost --breaches 1 --breach-cost 2",
    ] {
        let said = gridway(arguments).err;
        assert!(!said.contains("no effect") && !said.contains("error"), "{arguments}: {said}");
    }
}

#[test]
fn classes_come_from_a_list_or_a_file() {
    let folder =
        Folder::with(&[("cover.csv", "11,22,41\n"), ("costs.csv", "class,cost\n11,9\n20..29,0.5\n*,3\n")]);
    for classes in ["costs.csv", "11=9,20..29=0.5,*=3"] {
        assert_eq!(
            folder.gridway(&format!("route cover.csv --classes {classes} --json"), "").json()["cost"],
            3.5
        );
    }
    folder.gridway("route cover.csv --classes costs.csv -o costs.csv", "").fails_with(&["one of the inputs"]);
    folder.gridway("route cover.csv --classes 11=9", "").fails_with(&["22", "(0, 1)", "*=floor"]);
    folder.gridway("route cover.csv --classes gone.csv", "").fails_with(&["gone.csv", "VALUE=MEANING"]);
}

/// The limit is on the address space, so that a huge reservation fails too.
#[cfg(target_os = "linux")]
#[test]
fn broken_files_are_refused_under_a_memory_cap() {
    let read = |name: &str| fs::read(folder().join(name)).unwrap();
    let patched = |name: &str, at: usize, patch: &[u8]| {
        let mut bytes = read(name);
        bytes[at..at + patch.len()].copy_from_slice(patch);
        bytes
    };
    let frame = read("maze.jpg").windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    let level = String::from_utf8(read("level.tmx")).unwrap();
    let huge =
        |side: &str| level.replace(r#"width="3" height="3""#, &format!(r#"width="{side}" height="{side}""#));
    let mut broken = vec![
        patched("maze.jpg", frame + 5, &[0xff; 4]),
        patched("maze.bmp", 18, &[0x40, 0x9c, 0, 0, 0x40, 0x9c, 0, 0]),
        huge("9000").into(),
        huge("40000").into(),
        huge("4000000000").into(),
        format!("<map>{}", "<group>".repeat(100_000)).into(),
        r#"{"layers":["#.repeat(100_000).into(),
        r#"<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><map>&b;</map>"#.into(),
    ];
    for name in ["maze.jpg", "maze.bmp", "level.tmx", "cog.tif", "zstd.tif"] {
        let bytes = read(name);
        broken.extend([20, bytes.len() / 2, bytes.len() - 10].map(|length| bytes[..length].to_vec()));
    }
    for bytes in broken {
        let capped = r#"ulimit -v 1000000 && exec "$0" info - --layer walls"#;
        let ran = run(Command::new("sh").args(["-c", capped, BINARY]), &bytes);
        assert!(
            ran.status == 2 && ran.err.starts_with("error"),
            "{ran:?} for {:?}",
            bytes[..20].escape_ascii()
        );
    }
}
