//! A picture of a storey is no maze: the gaps in its outer wall are doors, and not a start and a goal.

use gridway::Cells;
use gridway_io::MapFile;

/// How the reader's notes begin, which alone tell what it has done.
const ENDS_WERE_GUESSED: &str = "the two gaps in the outer wall";
const OUTSIDE_STAYS_OPEN: &str = "--no-inside has no effect";

/// For a file that was read with the outside left open, unless the user asked otherwise.
pub fn undo_maze_reading(file: &mut MapFile) {
    if file.notes.iter().any(|note| note.starts_with(ENDS_WERE_GUESSED)) {
        (file.map.starts, file.map.goals) = (Cells::new(), Cells::new());
    }
    file.notes.retain(|note| !note.starts_with(ENDS_WERE_GUESSED) && !note.starts_with(OUTSIDE_STAYS_OPEN));
}
