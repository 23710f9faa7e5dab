//! Each mistake with TMA, `wgmma` and clusters that the CPU reports, beside the same kernel without it.

use crate::refused;
use layout_dsl::element::F16;
use layout_dsl::launch::{Cause, Device, Error, Report};
use layout_dsl::nvptx::SharedMemory;
use layout_dsl::{kernel::hopper::*, kernel::*, prelude::*};

type Matrix = Layout!((u32, u32):(u32, 1));
type Tile = Layout!(shared_layout((64, 16), 16, K));
type Source<const BLOCKS: usize = 1> = TmaIn<F16, Matrix, Tile, BLOCKS>;

fn matrix(rows: u32, columns: u32, stride: u32) -> Matrix {
    layout!((rows, columns):(stride, 1))
}

/// A warpgroup and a warp in each block of a cluster. The body has its mistake if `wrong`, and the error names the
/// line that is marked `// here`.
macro_rules! finding {
    ($name:ident, $cluster:literal, $cause:ident, $words:literal, |$source:ident, $target:ident, $staged:ident, $barriers:ident, $wrong:ident| $body:block) => {
        #[test]
        #[allow(unused_mut, unused_variables)]
        fn $name() {
            #[kernel(threads = 160, cluster = $cluster)]
            unsafe fn subject(
                $source: Source<$cluster>,
                $target: TmaOut<F16, Matrix, Tile>,
                wrong: u8,
                #[shared] mut $staged: Smem<F16, Tile>,
                #[shared] $barriers: Barriers<2>,
            ) {
                if thread() == 0 {
                    $barriers.at(0).init(1);
                    $barriers.at(1).init(4);
                }
                sync_cluster();
                let $wrong = wrong == 1;
                $body
            }
            let launch = |wrong| -> Result<Report, Error> {
                let (device, layout) = (Device::cpu(), matrix(64, 16, 16));
                let (source, mut target) = (device.upload(&[F16(0); 1024])?, device.unwritten(1024)?);
                unsafe { subject(&device, $cluster, (&source, layout), (&mut target, layout), wrong) }
            };
            launch(0).unwrap();
            let error = refused(launch(1), Cause::$cause, $words);
            let mut lines = (1..)
                .zip(include_str!("hopper.rs").lines())
                .skip_while(|line| !line.1.contains(concat!("{ ", stringify!($name), ",")));
            assert_eq!(
                error.line(),
                lines.find(|line| line.1.ends_with("// here")).map(|line| (file!(), line.0)),
                "{error}"
            );
        }
    };
}

#[track_caller]
fn fetch<const BLOCKS: usize>(source: Source<BLOCKS>, staged: Smem<F16, Tile>, done: Barrier) {
    if thread() == 128 {
        done.arrive_expecting(Source::<BLOCKS>::BYTES);
        source.tile([0, 0]).load(staged, done);
    }
}

fn mma() -> ThreadSlice<impl Operand> {
    get_slice(layout!(make_tiled_mma(SM90_64x64x16_F32F16F16_SS)), thread())
}

finding! { a_wrong_phase, 1, Deadlock, "for phase 1 of an `mbarrier`, of parity 1", |source, target, staged, barriers, wrong| {
    fetch(source, staged, barriers.at(0));
    barriers.at(0).wait(0);
    barriers.at(0).wait(wrong.into()); // here
}}

finding! { too_many_bytes_expected, 1, Deadlock, "2048 bytes where it expects 4096", |source, target, staged, barriers, wrong| {
    if thread() == 0 {
        barriers.at(0).arrive_expecting(2048 << u32::from(wrong));
        source.tile([0, 0]).load(staged, barriers.at(0));
    }
    barriers.at(0).wait(0); // here
}}

finding! { too_few_bytes_expected, 1, Deadlock, "2048 bytes where it expects 1024", |source, target, staged, barriers, wrong| {
    if thread() == 0 {
        barriers.at(0).arrive_expecting(2048 >> u32::from(wrong));
        source.tile([0, 0]).load(staged, barriers.at(0));
    }
    barriers.at(0).wait(0); // here
}}

finding! { a_read_before_the_load_is_waited_for, 1, InFlight, "without a wait for the load", |source, target, staged, barriers, wrong| {
    fetch(source, staged, barriers.at(0));
    sync_threads();
    barriers.at(u32::from(wrong)).wait(wrong.into());
    staged.get(thread()); // here
}}

finding! { a_stage_refilled_under_a_product, 1, InFlight, "while it is being read for warp", |source, target, staged, barriers, wrong| {
    fetch(source, staged, barriers.at(0));
    barriers.at(0).wait(0);
    if thread() < 128 {
        let mut sums = mma().partition_fragment_C(shape!(64, 64), 0.0f32);
        let pending = mma().start_gemm(mma().partition_A(staged), mma().partition_B(staged), &mut sums, false);
        let mut pending = Some(pending).filter(|_| wrong);
        if elect() {
            barriers.at(1).arrive();
        }
        sync_group(1, 160);
        sync_group(1, 160);
        drop(pending.take());
    } else {
        sync_group(1, 160);
        if elect() {
            barriers.at(1).wait(0);
            source.tile([0, 0]).load(staged, barriers.at(0)); // here
        }
        sync_group(1, 160);
    }
}}

finding! { a_stage_refilled_before_one_reader_has_released_it, 1, Race, "which thread 64 read", |source, target, staged, barriers, wrong| {
    fetch(source, staged, barriers.at(0));
    barriers.at(0).wait(0);
    if thread() < 128 && lane() == 0 {
        let is_late = wrong && warp() == 2;
        (!is_late).then(|| staged.get(0));
        barriers.at(1).arrive();
        is_late.then(|| staged.get(0));
    } else if thread() == 128 {
        barriers.at(1).wait(0);
        source.tile([0, 0]).load(staged, barriers.at(0)); // here
    }
}}

finding! { a_store_with_no_fence, 1, Race, "with no `fence_async` since", |source, target, staged, barriers, wrong| {
    if thread() == 0 {
        staged.fill(F16(1));
        (!wrong).then(fence_async);
        target.tile([0, 0]).store(staged); // here
        commit_stores();
        wait_for_stores::<0>();
    }
}}

finding! { a_write_under_a_store, 1, InFlight, "while it is being read for thread 0", |source, target, staged, barriers, wrong| {
    if thread() == 0 {
        staged.fill(F16(1));
        fence_async();
        target.tile([0, 0]).store(staged);
        commit_stores();
        if wrong { wait_for_stores::<1>() } else { wait_for_stores::<0>() }
        staged.set(5, F16(2)); // here
    }
}}

finding! { an_end_under_a_store, 1, InFlight, "ends without `wait_for_stores`", |source, target, staged, barriers, wrong| {
    if thread() == 0 {
        staged.fill(F16(1));
        fence_async();
        target.tile([0, 0]).store(staged); // here
        commit_stores();
        (!wrong).then(wait_for_stores::<0>);
    }
}}

finding! { a_multicast_into_a_block_that_is_not_ready, 2, Race, "of the shared memory of block [0, 0, 0]", |source, target, staged, barriers, wrong| {
    if thread() == 0 && rank_in_cluster() == 0 {
        staged.fill(F16(1));
    }
    if wrong { sync_threads() } else { sync_cluster() }
    if thread() == 128 {
        barriers.at(0).arrive_expecting(2048);
        source.tile([0, 0]).load(staged, barriers.at(0)); // here
    }
    barriers.at(0).wait(0);
}}

finding! { a_signal_to_a_block_that_has_ended, 2, OutOfRange, "the block of rank 0, which has ended", |source, target, staged, barriers, wrong| {
    if rank_in_cluster() == 1 {
        sync_threads();
        sync_threads();
        if thread() == 0 {
            barriers.at(0).arrive_in(0); // here
        }
    } else if !wrong {
        barriers.at(0).wait(0);
    }
}}

finding! { a_warp_misses_a_product, 1, Deadlock, "waits at `wgmma` for thread 96, which has ended", |source, target, staged, barriers, wrong| {
    fetch(source, staged, barriers.at(0));
    barriers.at(0).wait(0);
    if thread() < if wrong { 96 } else { 128 } {
        let mut sums = mma().partition_fragment_C(shape!(64, 64), 0.0f32);
        mma().start_gemm(mma().partition_A(staged), mma().partition_B(staged), &mut sums, false).wait(); // here
    }
}}

finding! { a_wait_for_the_later_of_two_batches, 1, Panic, "needs a batch that was started later", |source, target, staged, barriers, wrong| {
    fetch(source, staged, barriers.at(0));
    barriers.at(0).wait(0);
    if thread() < 128 {
        let [mut a, mut b] = [mma().partition_fragment_C(shape!(64, 64), 0.0f32); 2];
        let mut both = [&mut a, &mut b].map(|sums| mma().start_gemm(mma().partition_A(staged), mma().partition_B(staged), sums, false));
        both.rotate_left(wrong.into());
        let [first, second] = both;
        first.wait_before(&second); // here
    }
}}

finding! { a_numbered_barrier_that_too_few_reach, 1, Deadlock, "barrier 3, to which 128 of 160 threads", |source, target, staged, barriers, wrong| {
    if thread() < 128 {
        sync_group(3, 160); // here
    } else if !wrong {
        arrive_group(3, 160);
    }
}}

#[test]
fn a_tile_must_start_on_the_period_of_its_swizzle() {
    #[kernel(threads = 32, shared = 4096)]
    unsafe fn subject(source: Source, aligns: u8, #[shared] done: Barriers<1>) {
        let (mut memory, tile) =
            (unsafe { SharedMemory::dynamic() }, layout!(shared_layout((64, 16), 16, K)));
        memory.tensor::<u8, _>(layout!(128:1));
        let staged = if aligns == 1 { memory.aligned_tensor(tile) } else { memory.tensor(tile) };
        if elect() {
            done.at(0).init(1);
            done.at(0).arrive_expecting(2048);
            source.tile([0, 0]).load(staged, done.at(0));
            done.at(0).wait(0);
            assert!(staged.select(coord!(1, 0)).iter().eq((0..1024).map(F16)));
        }
    }
    let (device, layout) = (Device::cpu(), matrix(64, 16, 16));
    let source = device.upload(&Vec::from_iter((0..1024).map(F16))).unwrap();
    unsafe { subject(&device, 1, (&source, layout), 1u8) }.unwrap();
    refused(unsafe { subject(&device, 1, (&source, layout), 0u8) }, Cause::Panic, "must start on its period");
}

#[test]
fn the_launch_refuses_what_no_map_can_have() {
    #[kernel(threads = 32, cluster = 2)]
    unsafe fn subject(source: Source, _target: TmaOut<F16, Matrix, Tile>, column: u32) {
        source.tile_from([1, column]);
    }
    let device = Device::cpu();
    let (source, mut target) = (device.zeros(1024).unwrap(), device.zeros(1024).unwrap());
    let mut launch = |grid: u32, skipped, from, to, column: u32| unsafe {
        subject(&device, grid, (source.part(skipped..), from), (&mut target, to), column)
    };
    let good = matrix(8, 16, 16);
    launch(2, 0, matrix(8, 13, 16), good, 8).unwrap();
    refused(launch(3, 0, good, good, 0), Cause::Limit, "not whole clusters of 2");
    refused(
        launch(2, 0, matrix(8, 12, 12), good, 0),
        Cause::Argument,
        "`source` of `subject`: TmaIn(({8},{12}):({12},1)): in mode 0, the stride of 12",
    );
    refused(launch(2, 0, matrix(0, 16, 16), good, 0), Cause::Argument, "in mode 0, the extent 0");
    refused(launch(2, 4, good, good, 0), Cause::Argument, "must be a multiple of 16 bytes");
    refused(launch(2, 0, matrix(65, 16, 16), good, 0), Cause::Argument, "the buffer has 1024 elements");
    refused(launch(2, 0, good, good, 4), Cause::Panic, "a tile must start on 16 bytes");
    refused(launch(2, 0, good, good, i32::MAX as u32 - 7), Cause::Panic, "end by 2^31");

    let words = |why: layout_dsl::Why| why.template().rsplit(['{', '}']).next().unwrap();
    refused(launch(2, 0, good, matrix(8, 13, 16), 0), Cause::Argument, words(layout_dsl::Why::StoredLine));
    refused(
        launch(2, 0, matrix(u32::MAX, 16, 0), good, 0),
        Cause::Argument,
        words(layout_dsl::Why::CoordinateReach),
    );
}
