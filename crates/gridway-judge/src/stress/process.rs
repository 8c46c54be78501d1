//! Runs one program under limits, whatever it does.

use std::io::{self, ErrorKind, Read};
use std::os::fd::AsFd;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::family::Family;
use super::timing::{Bounds, Excess, Times};

/// Far more than any right answer.
const MOST_OUTPUT: usize = 8 << 20;
const KEPT_ERRORS: usize = 1 << 20;
/// How often time and memory are measured. A program can take only some megabytes meanwhile.
const TICK: Duration = Duration::from_millis(4);

#[derive(Clone, Copy)]
pub(super) enum Ending {
    Exited(ExitStatus),
    Stopped(Excess),
    TooTalkative,
    /// Stopped because its result was no longer wanted.
    Dropped,
}

pub(super) struct Ran {
    pub ending: Ending,
    pub times: Times,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
}

/// A pipe from the program, of which only the beginning is kept.
struct Stream<R> {
    pipe: Option<R>,
    kept: Vec<u8>,
    room: usize,
}

impl<R: Read + AsFd> Stream<R> {
    fn new(pipe: Option<R>, room: usize) -> io::Result<Self> {
        if let Some(pipe) = &pipe {
            rustix::io::ioctl_fionbio(pipe, true)?;
        }
        Ok(Self { pipe, kept: Vec::new(), room })
    }

    /// Takes what has arrived, but not for ever.
    fn drain(&mut self) {
        let mut chunk = [0; 16 << 10];
        for _ in 0..128 {
            match self.pipe.as_mut().map(|pipe| pipe.read(&mut chunk)) {
                Some(Ok(count @ 1..)) => self.kept.extend(&chunk[..count.min(self.room - self.kept.len())]),
                Some(Err(error))
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
                {
                    return;
                }
                _ => return self.pipe = None,
            }
        }
    }

    fn watch(&self) -> Option<PollFd<'_>> {
        self.pipe.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN))
    }
}

/// When this returns, neither the program nor anything it started is running.
pub(super) fn run(
    command: &mut Command,
    bounds: Bounds,
    interrupted: &AtomicBool,
    is_moot: &dyn Fn() -> bool,
) -> io::Result<Ran> {
    let mut family =
        Family::start(command.stdout(Stdio::piped()).stderr(Stdio::piped())).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot run {}: {error}", command.get_program().display()))
        })?;
    let mut output = Stream::new(family.head.stdout.take(), MOST_OUTPUT)?;
    let mut errors = Stream::new(family.head.stderr.take(), KEPT_ERRORS)?;
    let (began, mut next_measure, mut nap) = (Instant::now(), TICK, Duration::from_micros(20));
    let mut times = Times::default();
    let ending = loop {
        let mut pipes: Vec<PollFd> = output.watch().into_iter().chain(errors.watch()).collect();
        // Closed pipes mean that the program is about to end, as a rule.
        nap = if pipes.is_empty() { TICK.min(2 * nap) } else { nap };
        let wait = if pipes.is_empty() { nap } else { TICK };
        let _ = poll(&mut pipes, Some(&Timespec { tv_sec: 0, tv_nsec: wait.subsec_nanos().into() }));
        output.drain();
        errors.drain();
        if interrupted.load(Ordering::SeqCst) {
            return Err(ErrorKind::Interrupted.into());
        }
        if output.kept.len() == MOST_OUTPUT {
            break Ending::TooTalkative;
        }
        if let Some(status) = family.head.try_wait()? {
            break Ending::Exited(status);
        }
        if is_moot() {
            break Ending::Dropped;
        }
        if began.elapsed() >= next_measure {
            let usage = family.usage();
            times.advance(began.elapsed().as_secs_f64(), usage);
            next_measure = began.elapsed() + TICK;
            if let Some(excess) = bounds.excess(times, usage.map_or(0, |usage| usage.megabytes)) {
                break Ending::Stopped(excess);
            }
        }
    };
    drop(family);
    output.drain();
    errors.drain();
    Ok(Ran { ending, times, output: output.kept, errors: errors.kept })
}
