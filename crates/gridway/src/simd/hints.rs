//! Hints about memory, to the processor and to the system. None changes a result.

use std::mem::MaybeUninit;

const HUGE_PAGE: usize = 2 << 20;
/// For fewer bytes, the system call costs more than the faults that it spares.
const LEAST_TO_POPULATE: usize = 16 << 10;

/// How many cells down a corridor a value is fetched before it is written.
pub(crate) const PREFETCH_AHEAD: usize = 16;

/// Asks for the cache line of `values[index]`, if there is one, ahead of a store that would wait for it.
#[inline(always)]
pub(crate) fn prefetch<T>(values: &[T], index: usize) {
    let _address = values.as_ptr().wrapping_add(index);
    // SAFETY: a prefetch reads nothing and never faults, whatever the address. Every x86-64 has it.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}

/// Asks the system to back a large, untouched allocation with huge pages, which spares most page faults.
#[doc(hidden)]
pub fn prefer_huge_pages<T>(memory: &mut [MaybeUninit<T>]) {
    advise(memory, HUGE_PAGE, Advice::HugePages);
}

/// Maps memory that is about to be filled in one call, which is cheaper than a fault for each page.
pub(crate) fn populate<T>(memory: &mut [MaybeUninit<T>]) {
    advise(memory, LEAST_TO_POPULATE, Advice::Populate);
}

enum Advice {
    HugePages,
    Populate,
}

/// Applies to the whole, aligned `unit`s in `memory`.
fn advise<T>(memory: &mut [MaybeUninit<T>], unit: usize, _advice: Advice) {
    let (start, bytes) = (memory.as_mut_ptr().cast::<u8>(), size_of_val(memory));
    let skipped = start.align_offset(unit);
    let advised = bytes.saturating_sub(skipped) / unit * unit;
    if advised > 0 {
        debug_assert!(skipped + advised <= bytes);
        // SAFETY: the range lies inside `memory`, and neither advice changes contents. Refusal is harmless.
        #[cfg(target_os = "linux")]
        unsafe {
            let advice = match _advice {
                Advice::HugePages => libc::MADV_HUGEPAGE,
                Advice::Populate => libc::MADV_POPULATE_WRITE,
            };
            libc::madvise(start.add(skipped).cast(), advised, advice);
        }
    }
}
