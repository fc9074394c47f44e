//! Two hints to the machine. Neither changes what the program computes.
#![allow(unsafe_code, reason = "each has its measured gain beside it")]

/// Starts bringing `value`'s first cache line in, without waiting for it.
/// The processor does not do this by itself across pages, and a page holds only eight tiles.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch of any address is harmless.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// Asks for `items`' allocation to be in 2 MiB pages, if it is large. HashLife reads all over
/// its tables, and runs about a sixth faster with fewer page-table misses.
pub(crate) fn prefer_huge_pages<T>(items: &Vec<T>) {
    let bytes = items.capacity() * size_of::<T>();
    #[cfg(target_os = "linux")]
    if bytes >= 2 << 20 {
        // From the start of the page, so that the mapping is not split and can still grow in place.
        let slack = items.as_ptr().addr() % 4096;
        let start = items.as_ptr().wrapping_byte_sub(slack).cast_mut().cast();
        // SAFETY: this advice changes no contents and no permissions, and may be refused.
        unsafe { libc::madvise(start, bytes + slack, libc::MADV_HUGEPAGE) };
    }
    #[cfg(not(target_os = "linux"))]
    let _ = bytes;
}
