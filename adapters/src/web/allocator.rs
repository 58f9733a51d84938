//! Giving memory back to the system.
//!
//! glibc keeps what a thread has freed for that thread, large blocks too once it has seen some. As
//! heavy requests run on any of many threads, the server would grow to many times what it holds.
//! Other allocators need no telling.

/// Has every large block go back as soon as it is freed.
pub(super) fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    glibc::mallopt(glibc::M_MMAP_THRESHOLD, 1 << 20);
}

/// Returns the pages that small blocks have left. It takes some milliseconds.
pub(super) fn trim() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    glibc::malloc_trim(0);
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the standard library has no such functions")]
mod glibc {
    use std::ffi::c_int;

    pub(super) const M_MMAP_THRESHOLD: c_int = -3;

    // SAFETY: these are the declarations of <malloc.h>. Neither takes a pointer, nor touches a block
    // that is in use.
    unsafe extern "C" {
        pub(super) safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
        pub(super) safe fn malloc_trim(padding: usize) -> c_int;
    }
}
