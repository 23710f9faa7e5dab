//! What a launch takes, and what it refuses before anything runs.

use crate::{Line, line, refused};
use layout_dsl::element::Plain;
use layout_dsl::kernel::*;
use layout_dsl::launch::{Argument, Cause, Device};
use layout_dsl::prelude::*;

#[kernel(threads = 4)]
unsafe fn add(source: In<u32, Line>, mut target: Out<u32, Line>, grid: u32) {
    target.set(thread(), source.get(thread()) + grid);
}

#[test]
fn parts_of_buffers_are_read_and_written() {
    let device = Device::cpu();
    let (source, mut target) = (device.upload(&Vec::from_iter(0..12)).unwrap(), device.zeros(9).unwrap());
    unsafe { add(&device, 1, (source.part(8..), line(4)), (target.part_mut(4..=7), line(4)), 100) }.unwrap();
    assert_eq!(target.download().unwrap(), [0, 0, 0, 0, 108, 109, 110, 111, 0]);
}

#[test]
fn a_bad_buffer_is_refused_by_name() {
    let device = Device::cpu();
    let (source, mut target) = (device.zeros(8).unwrap(), device.unwritten(4).unwrap());
    refused(
        unsafe { add(&device, 1, (&source, line(9)), (&mut target, line(4)), 0) },
        Cause::Argument,
        "`source` of `add`: ",
    );
    refused(
        unsafe { add(&device, 1, (&source, line(4)), (&mut target, line(5)), 0) },
        Cause::Argument,
        "`target` of `add`: ",
    );
    refused(
        unsafe { add(&device, 1, (source.part(1..), line(4)), (&mut target, line(4)), 0) },
        Cause::Argument,
        "multiple of 16",
    );
    refused(target.download(), Cause::Unwritten, "element 0 of this buffer of 4");
    refused(device.zeros::<u64>(usize::MAX / 4), Cause::Limit, "no room");
    refused(device.zeros::<u8>(usize::MAX / 4), Cause::Limit, "no room");
}

#[test]
fn narrow_offsets_are_proved() {
    #[kernel(threads = 1)]
    unsafe fn last(source: NarrowIn<u8, Layout!((3, 2):(u32, 1))>) {
        assert_eq!(source.get((2, 1)), 4);
    }
    let device = Device::cpu();
    let source = device.upload(&[1, 2, 3, 4]).unwrap();
    let launch = |pitch: u32| unsafe { last(&device, 1, (&source, layout!((3, 2):(pitch, 1)))) };
    launch(1).unwrap();
    refused(launch(u32::MAX), Cause::Argument, "`source` of `last`: Narrow::new");

    #[kernel(threads = 1)]
    unsafe fn mark(mut target: NarrowOut<u8, Layout!((2, 2):(u32, 1))>) {
        target.set((1, 1), 9);
    }
    let mut target = device.zeros(4).unwrap();
    let mut launch = |pitch: u32| unsafe { mark(&device, 1, (&mut target, layout!((2, 2):(pitch, 1)))) };
    launch(2).unwrap();
    // The last offset that fits, for which only the buffer is too short, and the first that does not.
    refused(launch(u32::MAX - 1), Cause::Argument, "`target` of `mark`: Argument::for_buffer");
    refused(launch(u32::MAX), Cause::Argument, "`target` of `mark`: Narrow::new");
    assert_eq!(target.download().unwrap(), [0, 0, 0, 9]);
}

#[test]
fn narrow_tensors_do_what_others_do() {
    type Rows = Layout!((2, 4):(layout_dsl::Multiple<4>, 1));

    #[kernel(threads = 2)]
    unsafe fn bump(
        source: NarrowIn<u32, Rows>,
        target: NarrowOut<u32, Rows>,
        #[shared] staged: Smem<u32, Layout!((2, 4):(4, 1))>,
    ) {
        let by = get_slice(layout!(make_tiled_copy(4, (2, 1), (1, 4))), thread());
        unsafe {
            layout_dsl::tiled::copy_async(by.tiled, &by.partition_S(source), &mut by.partition_D(staged))
        };
        commit_copies();
        wait_for_copies(0);
        by.copy(&by.partition_S(staged), &mut by.partition_D(target));
        sync_threads();
        target.atomic_add((1, 3), 100);
    }
    let device = Device::cpu();
    let (source, mut target) = (device.upload(&Vec::from_iter(1..=8)).unwrap(), device.zeros(12).unwrap());
    let rows = |pitch: u32| layout!((2, 4):({ layout_dsl::Multiple::<4>::new(pitch).unwrap() }, 1));
    unsafe { bump(&device, 1, (&source, rows(4)), (&mut target, rows(8))) }.unwrap();
    assert_eq!(target.download().unwrap(), [1, 2, 3, 4, 0, 0, 0, 0, 5, 6, 7, 208]);
}

#[test]
fn limits_are_those_of_a_gpu() {
    #[kernel(threads = 1, shared = BYTES, instances(<0>, <{ 227 << 10 }>, <{ 228 << 10 }>))]
    unsafe fn fails<const BYTES: usize>() {
        panic!("it ran");
    }
    let device = Device::cpu();
    refused(
        unsafe { fails::<0>(&device, (1, 65_536)) },
        Cause::Limit,
        "65536 blocks along y, and may have 65535",
    );
    refused(unsafe { fails::<0>(&device, (0, 1, 65_536)) }, Cause::Limit, "along z");
    refused(unsafe { fails::<0>(&device, 1 << 31) }, Cause::Limit, "along x");
    refused(unsafe { fails::<{ 228 << 10 }>(&device, 1) }, Cause::Limit, "233472 bytes of shared memory");
    refused(unsafe { fails::<{ 227 << 10 }>(&device, 1) }, Cause::Panic, "it ran");
    unsafe { fails::<0>(&device, (5, 0)) }.unwrap();
}

#[test]
fn only_listed_instances_run() {
    #[kernel(threads = N, instances(<u8, 2>, <f32, 3>))]
    unsafe fn fill<T: Plain, const N: usize>(mut target: Out<T, Line>, value: T) {
        target.set(thread(), value);
    }
    let device = Device::cpu();
    let mut target = device.unwritten(3).unwrap();
    let launch = unsafe { fill::<f32, 2>(&device, 1, (&mut target, line(3)), 1.5) };
    refused(launch, Cause::NotBuilt, "`fill` is not built for <f32, 2>; add that to its `instances(…)`");
    unsafe { fill::<_, 3>(&device, 1, (&mut target, line(3)), 1.5f32) }.unwrap();
    assert_eq!(target.download().unwrap(), [1.5; 3]);
}

#[test]
fn shared_tensors_and_bytes_lie_apart() {
    #[kernel(threads = 1, shared = 3)]
    unsafe fn three(
        #[shared] mut a: Smem<u8, Layout!(129:1)>,
        sizes: Argument<Line>,
        #[shared] mut b: Smem<f64, Layout!(2:1)>,
    ) {
        let mut c = unsafe { layout_dsl::nvptx::SharedMemory::dynamic() }.tensor(layout!(3:1));
        a.fill(1);
        b.fill(2.0);
        c.fill(3u8);
        assert!(a.iter().all(|x| x == 1) && b.iter().all(|x| x == 2.0) && c.iter().all(|x| x == 3));
        assert_eq!(sizes.layout(), line(5));
    }
    unsafe { three(&Device::cpu(), 1, line(5)) }.unwrap();
}

#[test]
fn a_missing_gpu_is_an_error() {
    refused(Device::gpu(1 << 20), Cause::Driver, "driver");
    assert_eq!(Device::cpu().to_string(), "the CPU");
}

#[test]
#[should_panic(expected = "only inside a `#[kernel]`")]
fn there_is_no_thread_outside_a_kernel() {
    thread();
}

/// Other launchers pack these words themselves, as the manual says.
#[test]
fn the_format_of_an_argument_is_fixed() {
    use layout_dsl::{FastDiv, Multiple};
    fn words<const N: usize>(layout: impl Layout) -> [u32; N] {
        let argument = Argument::new(layout);
        assert_eq!((size_of_val(&argument), align_of_val(&argument)), (4 * N, 4));
        unsafe { std::mem::transmute_copy(&argument) }
    }
    let (rows, pitch, back) = (5u32, Multiple::<8>::new(72).unwrap(), -3i64);
    assert_eq!(words(layout!((4, 2))), [0]);
    assert_eq!(
        words(layout!((rows, (2, { 9u32 })):(pitch, (1, back)))),
        [5, 5, 9, 72, -3i32 as u32, u32::MAX]
    );
    assert_eq!(words::<5>(layout!({ FastDiv::new(7).unwrap() }:1))[..2], [4, 7]);
}
