//! The clock of the benchmarks of tensors.

use std::time::Duration;

/// The time for which this thread has run, so that other load on the machine counts for less.
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
pub fn now() -> Duration {
    const CLOCK_THREAD_CPUTIME_ID: i32 = 3;
    unsafe extern "C" {
        safe fn clock_gettime(clock: i32, time: &mut [u64; 2]) -> i32;
    }
    let mut time = [0; 2];
    assert_eq!(clock_gettime(CLOCK_THREAD_CPUTIME_ID, &mut time), 0);
    Duration::new(time[0], time[1] as u32)
}

#[cfg(not(all(target_os = "linux", target_pointer_width = "64")))]
pub fn now() -> Duration {
    std::time::UNIX_EPOCH.elapsed().unwrap()
}
