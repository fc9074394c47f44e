//! Prefetching and paging hints for the processor and the operating system. None of them changes
//! what the program computes.
#![allow(unsafe_code, reason = "each has its measured gain beside it")]

use std::ops::Range;

/// Starts loading the cache line at `value`, without waiting for it. The processor's own prefetcher
/// stops at page boundaries, and a page holds only eight tiles.
#[inline(always)]
pub(crate) fn prefetch<T>(value: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch of any address is harmless.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(value.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// Prefetches a cache line that is about to be written. Taking a line from another core can cost
/// 200 ns, and an atomic exchange would stall for all of that.
#[inline(always)]
pub(crate) fn prefetch_to_write<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: `prefetchw` changes no memory, and processors that lack it ignore it.
    unsafe {
        std::arch::asm!("prefetchw [{}]", in(reg) value, options(nostack, preserves_flags, readonly));
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

const HUGE_PAGE: usize = 2 << 20;

/// Rounds a large `capacity` up so that, with the allocator's own header, it fills whole huge
/// pages. Only then does Linux keep the huge pages when the allocation is moved.
pub(crate) fn in_huge_pages<T>(capacity: usize) -> usize {
    const SPARE: usize = 64;
    match capacity * size_of::<T>() {
        bytes if bytes < HUGE_PAGE || !cfg!(target_os = "linux") => capacity,
        bytes => ((bytes + SPARE).next_multiple_of(HUGE_PAGE) - SPARE) / size_of::<T>(),
    }
}

/// Raises the `capacity` of a large table that will go on growing to at least 32 MiB. Below that
/// size glibc may put it on the heap, where growing means a copy that takes whole frames. The
/// unused part costs only address space.
pub(crate) fn for_remapping<T>(capacity: usize) -> usize {
    let is_glibc = cfg!(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"));
    let is_large = capacity * size_of::<T>() >= HUGE_PAGE;
    capacity.max(if is_glibc && is_large { (32 << 20) / size_of::<T>() } else { 0 })
}

/// Asks for the allocation of `items` to be in 2 MiB pages, if it is large. HashLife reads all over
/// its tables, and runs about a sixth faster with fewer TLB misses.
pub(crate) fn prefer_huge_pages<T>(items: &Vec<T>) {
    let bytes = items.capacity() * size_of::<T>();
    #[cfg(target_os = "linux")]
    if bytes >= HUGE_PAGE {
        // The advice starts at a page boundary, so that the mapping is not split and can still grow
        // in place.
        let slack = items.as_ptr().addr() % 4096;
        let start = items.as_ptr().wrapping_byte_sub(slack).cast_mut().cast();
        // SAFETY: this advice changes no contents and no permissions, and may be refused.
        unsafe { libc::madvise(start, bytes + slack, libc::MADV_HUGEPAGE) };
    }
    #[cfg(not(target_os = "linux"))]
    let _ = bytes;
}

/// Prefaults the pages under the `spare` range of the unused capacity of `items`, so that writing
/// there later is quick. Page faults are an eighth of HashLife's time, and this lets several
/// threads share them.
pub(crate) fn populate<T>(items: &Vec<T>, spare: Range<usize>) {
    let [start, end] =
        [spare.start, spare.end].map(|index| (items.len() + index).min(items.capacity()));
    #[cfg(target_os = "linux")]
    {
        let first = items.as_ptr().wrapping_add(start);
        let slack = first.addr() % 4096;
        let first = first.wrapping_byte_sub(slack).cast_mut().cast();
        // SAFETY: this advice changes no contents and no permissions, and may be refused.
        unsafe {
            libc::madvise(first, (end - start) * size_of::<T>() + slack, libc::MADV_POPULATE_WRITE)
        };
    }
    #[cfg(not(target_os = "linux"))]
    let _ = (start, end);
}
