//! Requests to stop, such as Ctrl-C, for commands that must clean up before they end.

#[cfg(unix)]
mod unix;

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts;

/// A flag that is set, instead of the process ending, on a request to stop.
pub fn flag() -> io::Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    for &signal in consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&flag))?;
    }
    #[cfg(unix)]
    if !unix::is_ignored(consts::SIGHUP).unwrap_or(false) {
        signal_hook::flag::register(consts::SIGHUP, Arc::clone(&flag))?;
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
