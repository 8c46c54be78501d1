//! Ctrl-C as a flag, for commands that must clean up before they end.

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
    signal_hook::flag::register(consts::SIGHUP, Arc::clone(&flag))?;
    Ok(flag)
}
