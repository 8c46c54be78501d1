//! Ctrl-C during a search. Python only notes a signal, and runs its handler when the main thread asks it to.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// Asking takes the interpreter's lock, for which a busy thread can make a search wait 5 ms.
const BETWEEN_SIGNALS: Duration = Duration::from_millis(50);

/// Watches the searches that one thread calls for, whichever threads run them.
pub struct Watch {
    caller: ThreadId,
    is_stopped: AtomicBool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    next_look: Option<Instant>,
    /// What a signal's handler raised.
    raised: Option<PyErr>,
}

impl Watch {
    pub fn of_this_thread() -> Self {
        Self { caller: thread::current().id(), is_stopped: AtomicBool::new(false), state: Mutex::default() }
    }

    /// Whether to stop. It may be asked often, and on any thread.
    pub fn says_stop(&self) -> bool {
        if thread::current().id() == self.caller && self.is_due() {
            self.look();
        }
        self.is_stopped.load(Ordering::Relaxed)
    }

    /// Runs `work` on another thread and watches meanwhile. A caller that shared in the work would be deaf from
    /// the end of its own share until the last thread is done.
    pub fn beside<T: Send>(&self, work: impl FnOnce() -> T + Send) -> std::io::Result<T> {
        let (working, done) = mpsc::channel::<()>();
        thread::scope(|scope| {
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _working = working;
                work()
            })?;
            while done.recv_timeout(BETWEEN_SIGNALS) == Err(mpsc::RecvTimeoutError::Timeout) {
                self.look();
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }

    /// Ends a search, with the handler's exception if there was one, and is ready for the next.
    pub fn finish(&self) -> PyResult<()> {
        self.is_stopped.store(false, Ordering::Relaxed);
        std::mem::take(&mut *self.state()).raised.map_or(Ok(()), Err)
    }

    fn is_due(&self) -> bool {
        let now = Instant::now();
        now >= *self.state().next_look.get_or_insert(now + BETWEEN_SIGNALS)
    }

    fn look(&self) {
        if self.is_stopped.load(Ordering::Relaxed) {
            return;
        }
        let raised = Python::try_attach(|py| py.check_signals()).and_then(Result::err);
        self.is_stopped.store(raised.is_some(), Ordering::Relaxed);
        *self.state() = State { next_look: Some(Instant::now() + BETWEEN_SIGNALS), raised };
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
