//! Plays a route in the terminal.

use std::io::{self, IsTerminal};
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Result, ensure};
use crossterm::terminal::{Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, queue};
use gridway_draw::{Scene, terminal};

use crate::job::Job;
use crate::{interrupt, output};

/// An animation shows at most so many moments, and lasts this long if the bounds on a pause allow it.
const PLAYED_MOMENTS: usize = 100;
const PLAY_MILLISECONDS: u64 = 5000;
const SHORTEST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(200);
/// The last moment is held for so many more pauses.
const CLOSING_PAUSES: usize = 5;

pub fn fits_terminal(job: &Job) -> bool {
    output::fits(terminal::size(job.map.grid.shape(), job.storeys.building(), output::room().1))
}

pub fn check_playable(job: &Job) -> Result<()> {
    ensure!(
        io::stdout().is_terminal(),
        "--play needs a terminal; --draw FILE.gif writes the animation to a file"
    );
    ensure!(fits_terminal(job), "the map does not fit the terminal; use --draw with a .gif or .html file");
    Ok(())
}

/// Animates on the terminal's other screen, and leaves it as it was. Returns false if interrupted.
pub fn play(scene: Scene) -> Result<bool> {
    let (interrupted, moments) = (interrupt::flag()?, scene.moments(PLAYED_MOMENTS));
    output::print(|mut out| queue!(&mut out, EnterAlternateScreen, cursor::Hide, Clear(ClearType::All)))?;
    let pause =
        Duration::from_millis(PLAY_MILLISECONDS / moments.len() as u64).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
    let mut since = f64::NEG_INFINITY;
    let held = moments.iter().chain(moments.last().into_iter().cycle().take(CLOSING_PAUSES));
    let played = held.take_while(|_| !interrupted.load(Ordering::SeqCst)).try_for_each(|&time| {
        output::print(|mut out| queue!(&mut out, cursor::MoveTo(0, 0)))?;
        output::print_styled(
            terminal::frame(scene, std::mem::replace(&mut since, time), time, output::room().1).trim_end(),
        )?;
        output::print(|mut out| queue!(&mut out, Clear(ClearType::FromCursorDown)))
            .map(|_| std::thread::sleep(pause))
    });
    let left = output::print(|mut out| queue!(&mut out, cursor::Show, LeaveAlternateScreen));
    left.and(played).map(|()| !interrupted.load(Ordering::SeqCst))
}
