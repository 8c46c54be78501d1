//! Ends the process on a signal, after removing its drafts and its progress bar.

use std::ffi::c_int;
use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Once, mpsc};
use std::{io, thread};

use crossterm::execute;
use crossterm::style::Print;
use crossterm::terminal::{Clear, ClearType};
use gridway_io::Output;
use signal_hook::consts::{SIGHUP, TERM_SIGNALS};
use signal_hook::iterator::Signals;

/// Whether the command watches a flag, and so ends by itself.
static HAS_FLAG: AtomicBool = AtomicBool::new(false);
/// Whether a progress bar has been on the terminal.
static HAS_BAR: AtomicBool = AtomicBool::new(false);

/// Whether the process was started deaf to a signal, as `nohup` does, if the system says.
#[cfg(target_os = "linux")]
fn is_ignored(signal: c_int) -> Option<bool> {
    let status = procfs::process::Process::myself().ok()?.status().ok()?;
    Some(status.sigign >> (signal - 1) & 1 == 1)
}

#[cfg(not(target_os = "linux"))]
fn is_ignored(_: c_int) -> Option<bool> {
    None
}

/// The requests to stop that the process was not started deaf to.
pub fn heeded() -> Vec<c_int> {
    // In doubt, output that does not go to a terminal may have been sent elsewhere by nohup.
    let is_heeded =
        |&signal: &c_int| !is_ignored(signal).unwrap_or(signal == SIGHUP && !io::stdout().is_terminal());
    TERM_SIGNALS.iter().copied().chain([SIGHUP]).filter(is_heeded).collect()
}

pub fn leave_to_flag() {
    HAS_FLAG.store(true, Ordering::SeqCst);
}

pub fn listen_with_bar() {
    HAS_BAR.store(true, Ordering::SeqCst);
    listen();
}

/// The signals are heard on a thread of their own, so that nothing that the command is busy with delays them.
/// If the system refuses one, they end the process as they always do.
pub fn listen() {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(|| {
        let (starting, started) = mpsc::channel::<()>();
        let _ = thread::Builder::new().spawn(move || {
            let signals = Signals::new(heeded());
            drop(starting);
            let Ok(mut signals) = signals else { return };
            for signal in signals.forever() {
                if !HAS_FLAG.load(Ordering::SeqCst) {
                    Output::abandon_all(|| end_by(signal));
                }
            }
        });
        let _ = started.recv();
    });
}

/// Ends as if the signal had not been caught, which is how a shell knows to stop its script too.
fn end_by(signal: c_int) {
    // The lock is held to the end, so that the bar is not drawn again.
    let mut terminal = HAS_BAR.load(Ordering::SeqCst).then(|| io::stderr().lock());
    if let Some(terminal) = &mut terminal {
        let _ = execute!(terminal, Print('\r'), Clear(ClearType::CurrentLine));
    }
    let _ = signal_hook::low_level::emulate_default_handler(signal);
}
