//! What the system tells of running processes. Only Linux tells anything.

#[cfg(target_os = "linux")]
use procfs::process::Process;
use rustix::process::Pid;

#[derive(Clone, Copy)]
pub(super) struct Usage {
    /// Of processor time.
    pub seconds: f64,
    pub megabytes: u64,
    /// Whether a thread is running, or waits only for a processor or a disk.
    pub is_working: bool,
}

/// The time and memory that these processes and all below them have used.
#[cfg(target_os = "linux")]
pub(super) fn with_descendants(mut members: Vec<Pid>) -> Option<Usage> {
    let (mut ticks, mut resident, mut peak, mut is_working) = (0, 0, None, false);
    while let Some(member) = members.pop() {
        let Ok(process) = Process::new(member.as_raw_nonzero().get()) else { continue };
        let (Ok(stat), Ok(status)) = (process.stat(), process.status()) else { continue };
        // Its own times, and its dead children's.
        ticks += (stat.utime + stat.stime).saturating_add_signed(stat.cutime + stat.cstime);
        resident += status.vmrss.unwrap_or(0);
        peak = peak.max(Some(status.vmhwm.unwrap_or(0)));
        is_working = is_working || has_working_thread(&process);
        members.extend(children(member));
    }
    Some(Usage {
        is_working,
        seconds: ticks as f64 / procfs::ticks_per_second() as f64,
        megabytes: peak?.max(resident) >> 10,
    })
}

#[cfg(target_os = "linux")]
fn has_working_thread(process: &Process) -> bool {
    let mut threads = process.tasks().into_iter().flatten().flatten();
    threads.any(|thread| thread.stat().is_ok_and(|stat| matches!(stat.state, 'R' | 'D')))
}

#[cfg(target_os = "linux")]
pub(super) fn children(parent: Pid) -> Vec<Pid> {
    let threads = Process::new(parent.as_raw_nonzero().get()).and_then(|process| process.tasks());
    let ids =
        threads.into_iter().flatten().flatten().flat_map(|thread| thread.children().unwrap_or_default());
    ids.filter_map(|id| Pid::from_raw(id.try_into().ok()?)).collect()
}

#[cfg(not(target_os = "linux"))]
pub(super) fn with_descendants(_: Vec<Pid>) -> Option<Usage> {
    None
}

#[cfg(not(target_os = "linux"))]
pub(super) fn children(_: Pid) -> Vec<Pid> {
    Vec::new()
}
