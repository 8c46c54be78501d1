//! A program with all that it starts: measured together, and killed together.
//!
//! Each program gets a process group. On Linux this process also adopts orphans, so those that leave the group
//! are found too, and `/proc` gives time and memory.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, Once, PoisonError, RwLock};

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};

use super::usage::{self, Usage, children};

/// The heads of the families that are running.
static HEADS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
/// Read-locked from starting a head to listing it, so that it is never taken for an orphan.
static STARTING: RwLock<()> = RwLock::new(());

fn heads() -> MutexGuard<'static, Vec<Pid>> {
    HEADS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct Family {
    pub head: Child,
    group: Pid,
}

impl Family {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        static PREPARED: Once = Once::new();
        PREPARED.call_once(prepare);
        let _starting = STARTING.read();
        let head = command.process_group(0).spawn()?;
        let group = Pid::from_child(&head);
        heads().push(group);
        Ok(Self { head, group })
    }

    /// What the family has used, where the system tells.
    pub fn usage(&self) -> Option<Usage> {
        let mut members = vec![self.group];
        members.extend(
            orphans().into_iter().filter(|&orphan| family_of(orphan).is_none_or(|head| head == self.group)),
        );
        usage::with_descendants(members)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let _ = process::kill_process_group(self.group, Signal::KILL);
        let _ = self.head.kill();
        let _ = self.head.wait();
        heads().retain(|&head| head != self.group);
        if orphans().is_empty() {
            return;
        }
        let _nothing_starting = STARTING.write();
        // Killing an orphan makes orphans of its children.
        loop {
            let strays: Vec<Pid> =
                orphans().into_iter().filter(|&orphan| family_of(orphan).is_none()).collect();
            let killed: Vec<Pid> = strays
                .into_iter()
                .filter(|&stray| process::kill_process(stray, Signal::KILL).is_ok())
                .collect();
            if killed.is_empty() {
                return;
            }
            for stray in killed {
                let _ = process::waitpid(Some(stray), WaitOptions::empty());
            }
        }
    }
}

/// Children inherit these settings. Each is an improvement that the system may refuse.
fn prepare() {
    #[cfg(target_os = "linux")]
    let _ = process::set_child_subreaper(Some(process::getpid()));
    // Judges bound the stack only by the memory limit, and a crash should leave no core file.
    for (resource, bytes) in [(Resource::Stack, 512 << 20), (Resource::Core, 0)] {
        let maximum = process::getrlimit(resource).maximum;
        let _ = process::setrlimit(
            resource,
            Rlimit { current: Some(maximum.unwrap_or(bytes).min(bytes)), maximum },
        );
    }
}

/// The children of this process that it did not start. Those it had before the first family are not its own.
fn orphans() -> Vec<Pid> {
    let (mut found, own_group) = (children(process::getpid()), process::getpgrp());
    found.retain(|child| !heads().contains(child) && process::getpgid(Some(*child)) != Ok(own_group));
    found
}

/// The running family whose group holds `member`.
fn family_of(member: Pid) -> Option<Pid> {
    process::getpgid(Some(member)).ok().filter(|group| heads().contains(group))
}
