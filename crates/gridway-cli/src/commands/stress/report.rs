//! A finding, for people.

use std::path::PathBuf;

use gridway_draw::{Scene, terminal};
use gridway_judge::Problem;
use gridway_judge::stress::{Finding, Picture, Verdict};

use crate::output;

/// A text of more lines is cut.
const MOST_LINES: usize = 40;
const COLUMNS: usize = 120;
/// An input of one line, as LeetCode's are, is there to be copied.
const LONGEST_ARGUMENT: usize = 4000;

/// For programs and for people.
pub fn names(verdict: Verdict) -> (&'static str, &'static str) {
    match verdict {
        Verdict::WrongAnswer => ("wrong-answer", "Wrong answer"),
        Verdict::Crash => ("crash", "Crash"),
        Verdict::TimeLimit => ("time-limit", "Time limit"),
        Verdict::MemoryLimit => ("memory-limit", "Memory limit"),
    }
}

pub fn describe(problem: &Problem, finding: &Finding, saved: Option<&[PathBuf; 2]>) -> String {
    let Finding { number, failure, .. } = finding;
    let mut text = format!(
        "{} on input {number}: {}.\n",
        names(failure.verdict()).1,
        output::inert(failure.symptom().unwrap_or(&failure.detail))
    );
    let shrunk =
        if failure.is_shrunk { "shrunk" } else { "shrunk as far as time allowed (--shrink-time gives more)" };
    let columns = if problem.method().is_some() { LONGEST_ARGUMENT } else { COLUMNS };
    text += &format!("\nInput, {shrunk}:\n{}", excerpt(&failure.input, columns));
    text += &format!("\nExpected:\n{}", excerpt(&failure.expected, COLUMNS));
    text += &format!("\nGot:\n{}", excerpt(&failure.got, COLUMNS));
    if !failure.errors.is_empty() {
        text += &format!("\nIts standard error:\n{}", excerpt(&failure.errors, COLUMNS));
    }
    let drawing = failure.picture(problem).map(|picture| draw(&picture)).unwrap_or_default();
    text += &drawing;
    if let Some(note) = problem.note.as_ref().filter(|_| !drawing.is_empty()) {
        text += &output::inert(&format!("{note}\n"));
    }
    if let Some([input, right]) = saved {
        text += &output::inert(&format!("\nSaved as {} and {}.\n", input.display(), right.display()));
    }
    text
}

/// Those parts that fit the terminal.
fn draw(picture: &Picture) -> String {
    let Picture { map, caption, query, .. } = picture;
    let scene = Scene {
        body: query.rules().body,
        depart: query.rules().depart,
        arrival: picture.arrival.as_ref(),
        routes: picture.route.as_slice(),
        query: Some(query),
        building: picture.building.as_ref(),
        ..Scene::of(map)
    };
    let width = output::room().1;
    let mut text = match (&picture.route, &picture.merged_path) {
        // The race shows the map, and more.
        (None, _) if picture.race.is_some() => format!("\n{caption}.\n"),
        _ if !output::fits(terminal::size(map.grid.shape(), scene.building, width)) => String::new(),
        (_, Some(path)) => format!("\n{caption}:\n{}", terminal::draw_path(map, path)),
        (route, None) => {
            let time = route.as_ref().and_then(|route| route.times().last()).unwrap_or(scene.depart);
            format!("\n{caption}:\n{}", terminal::draw(scene, time, width))
        }
    };
    if let Some(race) = &picture.race {
        text += &format!("\n{}.\n{}", race.caption, terminal::draw_race(scene, &race.times, race.cell));
    }
    text
}

/// As much of a text as a screen shows. A traceback has its point at the end.
fn excerpt(text: &str, columns: usize) -> String {
    let cut = |line: &&str| {
        let start: String = line.chars().take(columns).collect();
        format!("{}{}\n", output::inert(&start), if start.len() < line.len() { "..." } else { "" })
    };
    let (lines, kept) = (text.lines().collect::<Vec<_>>(), MOST_LINES / 8);
    match lines.len() {
        0 => "(nothing)\n".into(),
        1..=MOST_LINES => lines.iter().map(cut).collect(),
        count => {
            let [first, last] =
                [&lines[..kept], &lines[count - kept..]].map(|part| part.iter().map(cut).collect::<String>());
            format!("{first}... ({count} lines in all)\n{last}")
        }
    }
}
