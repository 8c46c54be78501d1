//! Requests to stop, such as Ctrl-C, for commands that must clean up before they end.

#[cfg(unix)]
mod unix;

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// A flag that is set, instead of the process ending, on a request to stop.
pub fn flag() -> io::Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    let signals = unix::heeded();
    #[cfg(not(unix))]
    let signals = signal_hook::consts::TERM_SIGNALS.to_vec();
    for signal in signals {
        signal_hook::flag::register(signal, Arc::clone(&flag))?;
    }
    #[cfg(unix)]
    unix::leave_to_flag();
    Ok(flag)
}

/// From now on, a request to stop first removes the files that are being written.
pub fn remove_drafts_at_end() {
    #[cfg(unix)]
    unix::listen();
}

/// From now on, it also takes the progress bar off the terminal.
pub fn clear_line_at_end() {
    #[cfg(unix)]
    unix::listen_with_bar();
}
