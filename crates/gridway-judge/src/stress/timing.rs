//! Where a run's time goes. A program answers for the time that it computes or sleeps, and not for the time that it
//! waits for a processor.

use super::usage::Usage;
use crate::problem::Limits;

/// A longer gap between two measurements means that this process was held up itself, and saw nothing.
const LONGEST_GAP: f64 = 0.05;
/// A run that waits for a processor for more than this share of its time is on a busy machine.
const STARVED_SHARE: f64 = 0.2;
/// A run that takes this many times its patience by the clock gets too little of a processor to be worth waiting for.
const HOPELESS: f64 = 30.0;

/// In seconds.
#[derive(Clone, Copy, Default)]
pub struct Times {
    /// Of all threads and children.
    pub processor: f64,
    /// From the start of the run.
    pub clock: f64,
    /// While no thread had anything to do.
    asleep: f64,
}

impl Times {
    /// Where the system tells nothing, the clock stands for the processor.
    pub(super) fn advance(&mut self, clock: f64, usage: Option<Usage>) {
        let gap = (clock - self.clock).min(LONGEST_GAP);
        match usage {
            Some(Usage { seconds, is_working, .. }) => {
                self.processor = self.processor.max(seconds);
                self.asleep += if is_working { 0.0 } else { gap };
            }
            None => self.processor += gap,
        }
        self.clock = clock;
    }

    pub(super) fn is_starved(self) -> bool {
        self.clock - self.processor - self.asleep > STARVED_SHARE * self.clock
    }
}

/// Why a run was stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Excess {
    Processor,
    Sleep,
    /// Through no fault of its own.
    Starvation,
    Memory,
}

/// When a run is stopped.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    /// Of processor time.
    pub seconds: f64,
    /// Of processor time and sleep together.
    patience: f64,
    pub megabytes: u64,
}

impl Bounds {
    pub fn of(Limits { seconds, megabytes }: Limits) -> Self {
        Self { seconds, patience: 2.0 * seconds + 1.0, megabytes }
    }

    /// With all times multiplied.
    pub fn scaled(self, factor: f64) -> Self {
        Self { seconds: self.seconds * factor, patience: self.patience * factor, ..self }
    }

    /// With more processor time, but no more sleep.
    pub fn stretched(self, factor: f64) -> Self {
        Self { seconds: self.seconds * factor, ..self }
    }

    pub fn excess(self, times: Times, megabytes: u64) -> Option<Excess> {
        if megabytes > self.megabytes {
            Some(Excess::Memory)
        } else if times.processor > self.seconds {
            Some(Excess::Processor)
        } else if times.processor + times.asleep > self.patience {
            Some(Excess::Sleep)
        } else if times.clock > HOPELESS * self.patience {
            Some(Excess::Starvation)
        } else {
            None
        }
    }
}
