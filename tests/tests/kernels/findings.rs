//! Each mistake that the CPU reports, beside the same kernel without it.

use crate::{Line, line, refused};
use layout_dsl::kernel::*;
use layout_dsl::launch::{Cause, Device, Error, Report};
use layout_dsl::nvptx::SharedMemory;
use layout_dsl::prelude::*;

/// A test of two warps a block. The body has its mistake if `wrong`, on the line that is marked `// here`.
macro_rules! finding {
    ($name:ident, $blocks:literal, $cause:ident, $words:literal, |$source:ident, $target:ident, $staged:ident, $wrong:ident| $body:block) => {
        #[test]
        #[allow(unused_mut, unused_variables)]
        fn $name() {
            #[kernel(threads = 64)]
            unsafe fn subject(
                $source: In<u32, Line>,
                mut $target: Out<u32, Line>,
                wrong: u8,
        #[shared] mut $staged: Smem<u32, Layout!(64:1)>,
            ) {
                let $wrong = wrong == 1;
                $body
            }
            let launch = |wrong| -> Result<Report, Error> {
                let device = Device::cpu();
                let (source, mut target) = (device.upload(&[7; 64])?, device.unwritten(128)?);
                unsafe { subject(&device, $blocks, (&source, line(64)), (&mut target, line(128)), wrong) }
            };
            launch(0).unwrap();
            let error = refused(launch(1), Cause::$cause, $words);
            assert_eq!(launch(1), Err(error.clone()), "it is deterministic");
            assert_eq!(error.line(), Some((file!(), marked_line(stringify!($name)))), "{error}");
        }
    };
}

fn marked_line(test: &str) -> u32 {
    let lines = (1..).zip(include_str!("findings.rs").lines());
    let mut lines = lines.skip_while(|(_, text)| !text.contains(&format!("{{ {test},")));
    lines.find(|(_, text)| text.ends_with("// here")).unwrap().0
}

finding! { read_after_write, 1, Race, "thread 32 reads bytes 0 to 3 of shared memory, which thread 0 wrote at", |source, target, staged, wrong| {
    staged.set(thread(), 1);
    if !wrong { sync_threads() }
    staged.get(if warp() == 0 { thread() } else { lane() }); // here
}}

finding! { write_after_read, 1, Race, "thread 63 writes bytes 252 to 255 of shared memory, which thread 32 read at", |source, target, staged, wrong| {
    staged.set(thread(), 1);
    sync_threads();
    if thread() == 32 { staged.get(63); }
    if !wrong { sync_threads() }
    staged.set(thread(), 2); // here
}}

finding! { lanes_race_too, 1, Race, "with no barrier between", |source, target, staged, wrong| {
    staged.set(thread(), 1);
    if wrong { shuffle(0u32, 0); } else { sync_warp() }
    staged.get(thread() ^ 1); // here
}}

finding! { a_warps_barrier_orders_only_its_lanes, 1, Race, "thread 32", |source, target, staged, wrong| {
    if thread() == 0 { staged.set(0, 1) }
    if wrong { sync_warp() } else { sync_threads() }
    staged.get(0); // here
}}

finding! { two_writers_in_global_memory, 1, Race, "thread 1 writes element 0 of `target`, which thread 0 wrote", |source, target, staged, wrong| {
    target.set(if wrong { thread() / 2 } else { thread() }, 1); // here
}}

finding! { two_blocks, 2, Race, "which thread 0 of block [0, 0, 0] wrote", |source, target, staged, wrong| {
    target.set(thread() + if wrong { 0 } else { 64 * block()[0] }, 1); // here
}}

finding! { an_atomic_and_a_read, 1, Race, "updated", |source, target, staged, wrong| {
    if thread() == 0 { target.set(0, 0) }
    sync_threads();
    target.atomic_add(0, 1);
    if !wrong { sync_threads() }
    if thread() == 63 { target.get(0); } // here
}}

finding! { unwritten_shared_memory, 1, Unwritten, "thread 63 reads bytes 252 to 255 of shared memory", |source, target, staged, wrong| {
    if thread() < 63 || !wrong { staged.set(thread(), 1) }
    staged.get(thread()); // here
}}

finding! { shared_memory_of_the_last_block, 2, Unwritten, "in block [1, 0, 0]", |source, target, staged, wrong| {
    if block()[0] == 0 || !wrong { staged.set(thread(), 1) }
    staged.get(thread()); // here
}}

finding! { unwritten_global_memory, 1, Unwritten, "thread 0 reads element 64 of `target`", |source, target, staged, wrong| {
    target.set(thread(), 1);
    target.get(thread() + if wrong { 64 } else { 0 }); // here
}}

finding! { past_a_buffer, 1, OutOfRange, "thread 63 reads element 64 of `source`, which has 64 elements", |source, target, staged, wrong| {
    unsafe { source.get_unchecked(thread() + u32::from(wrong)) }; // here
}}

finding! { past_shared_memory, 1, OutOfRange, "which has 256 bytes", |source, target, staged, wrong| {
    let mut larger = unsafe { SharedMemory::dynamic() }.tensor(layout!(128:1));
    larger.set(thread() + u32::from(wrong), 1u32); // here
}}

finding! { a_false_alignment, 1, Misaligned, "16 bytes must start at a multiple of 16", |source, target, staged, wrong| {
    let start = source.domain_offset(u32::from(wrong)).compose(shape!(4));
    copy(&unsafe { start.assume_aligned::<16>() }, &mut fragment(shape!(4), 0)); // here
}}

finding! { a_copy_in_flight, 1, InFlight, "before thread 0 has waited for the copy", |source, target, staged, wrong| {
    let by = get_slice(layout!(make_tiled_copy(1, 64, 1)), thread());
    by.copy_async(&by.partition_S(source.local_tile(shape!(64,), 0)), &mut by.partition_D(staged));
    commit_copies();
    wait_for_copies(wrong.into());
    assert_eq!(staged.get(thread()), 7); // here
}}

finding! { a_copy_that_was_not_committed, 1, InFlight, "has waited", |source, target, staged, wrong| {
    let by = get_slice(layout!(make_tiled_copy(1, 64, 1)), thread());
    by.copy_async(&by.partition_S(source.local_tile(shape!(64,), 0)), &mut by.partition_D(staged));
    if !wrong { commit_copies() }
    wait_for_copies(0);
    staged.get(thread()); // here
}}

finding! { a_barrier_before_the_wait, 1, Race, "thread 0 reads bytes 128 to 131 of shared memory, which thread 32 wrote", |source, target, staged, wrong| {
    let by = get_slice(layout!(make_tiled_copy(1, 64, 1)), thread());
    by.copy_async(&by.partition_S(source.local_tile(shape!(64,), 0)), &mut by.partition_D(staged));
    commit_copies();
    sync_threads();
    wait_for_copies(0);
    if !wrong { sync_threads() }
    if warp() == 0 { staged.get(32 + lane()); } // here
}}

finding! { a_missed_barrier, 1, Deadlock, "thread 0 waits at `sync_threads` for thread 40, which has ended", |source, target, staged, wrong| {
    if wrong && thread() == 40 { return }
    sync_threads(); // here
}}

finding! { two_barriers, 1, Deadlock, "for thread 32, which waits at `sync_threads` at", |source, target, staged, wrong| {
    if !wrong || warp() == 0 {
        sync_threads(); // here
        return;
    }
    sync_threads();
}}

finding! { a_missed_shuffle, 1, Deadlock, "thread 0 waits at `shuffle_xor` for thread 16", |source, target, staged, wrong| {
    if !wrong || lane() < 16 { shuffle_xor(1u32, 1); } // here
}}

finding! { waiting_for_what_never_comes, 1, Deadlock, "waits in a loop", |source, target, staged, wrong| {
    if thread() == 0 { target.set(0, 0) }
    sync_threads();
    if thread() == 63 && !wrong { target.atomic_swap(0, 1); }
    if thread() == 0 { while target.atomic_or(0, 0) == 0 {} } // here
}}

finding! { a_failed_assertion, 1, Panic, "thread 9 panicked: no nines", |source, target, staged, wrong| {
    sync_threads();
    assert!(!wrong || thread() != 9, "no nines"); // here
    sync_threads();
}}

finding! { a_coordinate_out_of_range, 1, Panic, "thread 63 panicked", |source, target, staged, wrong| {
    source.get(thread() + u32::from(wrong)); // here
}}
