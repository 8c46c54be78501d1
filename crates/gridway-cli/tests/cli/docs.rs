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
