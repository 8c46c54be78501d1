//! The `console` blocks of the docs are run, and must show what they print. `GRIDWAY_BLESS=1` rewrites them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Folder, root};

fn pages() -> Vec<PathBuf> {
    let files = [".", "docs", "docs/guides"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(root().join(folder)).unwrap());
    files.map(|file| file.unwrap().path()).filter(|file| file.extension() == Some("md".as_ref())).collect()
}

/// Compares `actual` with a file of the repository, or writes it there if asked to.
#[track_caller]
pub fn expect_file(path: &Path, actual: &str) {
    if std::env::var_os("GRIDWAY_BLESS").is_some() {
        return fs::write(path, actual).unwrap();
    }
    let expected = fs::read_to_string(path).unwrap();
    let difference = expected.lines().zip(actual.lines()).find(|(expected, actual)| expected != actual);
    assert!(
        expected == actual,
        "{path:?} is out of date ({difference:?}); if that is meant, set GRIDWAY_BLESS=1"
    );
}

#[test]
fn commands_in_the_docs_print_what_is_shown() {
    let mut commands = 0;
    for page in pages() {
        let folder = Folder::with(&[]);
        std::os::unix::fs::symlink(root().join("examples"), folder.path("examples")).unwrap();
        let (mut rewritten, mut is_inside) = (String::new(), false);
        for line in fs::read_to_string(&page).unwrap().lines() {
            is_inside &= line != "```";
            let command = line.strip_prefix("$ ").filter(|_| is_inside);
            if !is_inside || command.is_some() {
                rewritten += &format!("{line}\n");
            }
            if let Some(command) = command {
                let ran = folder.shell(&format!("exec 2>&1; {command}"));
                assert!(ran.status < 2, "{command}: {ran:?}");
                rewritten.extend(ran.out.lines().map(|line| format!("{}\n", line.trim_end())));
                commands += 1;
            }
            is_inside |= line == "```console";
        }
        expect_file(&page, &rewritten);
    }
    assert!(commands >= 6);
}

#[test]
fn the_architecture_lists_the_planners_rows_in_order() {
    let page = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| row |")).skip(2);
    let names: Vec<&str> = table.map_while(|line| line.split('`').nth(1)).collect();
    assert_eq!(names, gridway::Searcher::kernels().collect::<Vec<_>>());
}

/// As GitHub names the anchor of a heading.
fn anchor(heading: &str) -> String {
    let kept =
        heading.trim_start_matches('#').trim().chars().filter(|c| c.is_alphanumeric() || " -_".contains(*c));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

#[test]
fn every_link_leads_somewhere() {
    let mut links = 0;
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for target in targets.filter(|target| !target.starts_with("https://")) {
            let (file, place) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            assert!(file.exists(), "{page:?} links to {target}");
            if !place.is_empty() {
                let there = fs::read_to_string(file).unwrap();
                let mut headings = there.lines().filter(|line| line.starts_with('#'));
                assert!(headings.any(|heading| anchor(heading) == place), "{page:?} links to {target}");
            }
            links += 1;
        }
    }
    assert!(links > 100);
}

#[test]
fn the_model_has_every_rule_once_by_its_name_in_each_door() {
    let read = |path: &str| fs::read_to_string(root().join(path)).unwrap();
    let listed = |name: &str| read(&format!("api/{name}")) + &read(&format!("api/unreleased/{name}"));
    let (model, flags, rust) = (read("docs/model.md"), listed("command.txt"), listed("rust.txt"));
    let rows: Vec<Vec<&str>> = model.lines().map(|line| line.split(" | ").collect()).collect();
    let python = listed("python.txt");
    let keywords = python.lines().filter_map(|line| line.strip_prefix("query keyword "));
    let mut rules = 0;
    for keyword in keywords.filter(|line| !line.contains(' ')) {
        let own: Vec<_> =
            rows.iter().filter(|row| row.len() == 5 && names(row[1]).contains(&keyword)).collect();
        let [row] = own[..] else { panic!("docs/model.md has {} rows for {keyword}", own.len()) };
        let flag = names(row[0])[0].split(' ').next().unwrap();
        assert!(flags.contains(&format!("gridway field {flag}\n")), "{flag}");
        assert_eq!(names(row[2])[0].to_lowercase(), keyword.replace('_', ""));
        for (owner, method) in names(row[3]).into_iter().filter_map(|name| name.split_once("::")) {
            let mut lines =
                rust.lines().filter_map(|line| line.split_once(&format!("::{owner}  fn {method}")));
            assert!(lines.any(|(_, rest)| rest.starts_with(['(', '<'])), "{owner}::{method}");
        }
        rules += 1;
    }
    assert!(rules > gridway::KEYWORDS.len());
}

/// What a cell of a table has in backticks.
fn names(cell: &str) -> Vec<&str> {
    cell.split('`').skip(1).step_by(2).collect()
}
