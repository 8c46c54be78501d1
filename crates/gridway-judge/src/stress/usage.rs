//! What the system tells of running processes. Only Linux tells anything.

#[cfg(target_os = "linux")]
use procfs::process::Process;
use rustix::process::Pid;

use crate::Limits;

/// The time and memory that these processes and all below them have used.
#[cfg(target_os = "linux")]
pub(super) fn with_descendants(mut members: Vec<Pid>) -> Option<Limits> {
    let (mut ticks, mut resident, mut peak) = (0, 0, None);
    while let Some(member) = members.pop() {
        let Ok(process) = Process::new(member.as_raw_nonzero().get()) else { continue };
        let (Ok(stat), Ok(status)) = (process.stat(), process.status()) else { continue };
        // Its own times, and its dead children's.
        ticks += (stat.utime + stat.stime).saturating_add_signed(stat.cutime + stat.cstime);
        resident += status.vmrss.unwrap_or(0);
        peak = peak.max(Some(status.vmhwm.unwrap_or(0)));
        members.extend(children(member));
    }
    Some(Limits {
        seconds: ticks as f64 / procfs::ticks_per_second() as f64,
        megabytes: peak?.max(resident) >> 10,
    })
}

#[cfg(target_os = "linux")]
pub(super) fn children(parent: Pid) -> Vec<Pid> {
    let threads = Process::new(parent.as_raw_nonzero().get()).and_then(|process| process.tasks());
    let ids =
        threads.into_iter().flatten().flatten().flat_map(|thread| thread.children().unwrap_or_default());
    ids.filter_map(|id| Pid::from_raw(id.try_into().ok()?)).collect()
}

#[cfg(not(target_os = "linux"))]
pub(super) fn with_descendants(_: Vec<Pid>) -> Option<Limits> {
    None
}

#[cfg(not(target_os = "linux"))]
pub(super) fn children(_: Pid) -> Vec<Pid> {
    Vec::new()
}
