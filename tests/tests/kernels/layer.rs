//! What kernels are written with.

use crate::{Line, line};
use layout_dsl::kernel::*;
use layout_dsl::launch::Device;
use layout_dsl::prelude::*;

#[test]
fn each_thread_of_each_block_runs_once() {
    #[kernel(threads = (4, 3, 5))]
    unsafe fn number(mut target: Out<u32, Line>) {
        let ([x, y, z], [a, b, c]) = (thread_index(), block());
        assert_eq!((block_size(), grid_size()), ([4, 3, 5], [2, 3, 2]));
        assert_eq!((thread(), 32 * warp() + lane()), (x + 4 * y + 12 * z, thread()));
        let index = thread() + 60 * (a + 2 * b + 6 * c);
        target.set(index, index);
    }
    let device = Device::cpu();
    let mut target = device.unwritten(720).unwrap();
    unsafe { number(&device, (2, 3, 2), (&mut target, line(720))) }.unwrap();
    assert!(target.download().unwrap().into_iter().eq(0..720));
}

#[test]
fn shuffles_and_votes_stay_in_their_warp() {
    #[kernel(threads = 64)]
    unsafe fn exchange() {
        let (me, first) = (u64::from(thread()) << 32, u64::from(32 * warp()));
        let of = |lane: u32| (first + u64::from(lane)) << 32;
        for by in 0..32 {
            assert_eq!([shuffle(me, by + 32), shuffle_xor(me, by)], [of(by), of(lane() ^ by)]);
            assert_eq!(shuffle_up(me, by), of(lane().checked_sub(by).unwrap_or(lane())));
            assert_eq!(shuffle_down(me, by), of(if lane() + by < 32 { lane() + by } else { lane() }));
            assert_eq!(ballot(lane() < by), (1 << by) - 1);
        }
        assert_eq!([any(thread() == 40), all(thread() < 40)], [warp() == 1, warp() == 0]);
    }
    unsafe { exchange(&Device::cpu(), 1) }.unwrap();
}

#[test]
fn reductions_reach_every_thread() {
    #[kernel(threads = N, instances(<32>, <96>, <1024>))]
    unsafe fn reduce<const N: u32>() {
        assert_eq!(reduce_warp(thread(), u32::max), 32 * warp() + 31);
        for turn in 0..2 {
            assert_eq!(reduce_block(thread() + turn, |a, b| a + b), N * (N - 1) / 2 + N * turn);
        }
    }
    let device = Device::cpu();
    unsafe { reduce::<32>(&device, 1).and(reduce::<96>(&device, 2)).and(reduce::<1024>(&device, 1)) }
        .unwrap();
}

#[test]
fn a_row_is_reduced_over_the_lanes_that_share_it() {
    #[kernel(threads = 64)]
    unsafe fn rows() {
        let mma = get_slice(layout!(make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (2, 1))), thread());
        let places = mma.partition_C(Tensor::coordinates(shape!(32, 16))).rows_and_columns(mma.tiled);
        for row in 0..2 {
            let mine =
                (0..4).map(|column| places.coordinate((row, column))).map(|[m, n]| 1000 * m + n).sum::<i64>();
            let [m, _] = places.coordinate((row, 0));
            assert_eq!(mma.reduce_row(mine, |a, b| a + b), 16_000 * m + 120);
        }
    }
    unsafe { rows(&Device::cpu(), 1) }.unwrap();
}

#[test]
fn atomics_of_all_blocks_add_up() {
    #[kernel(threads = 32)]
    unsafe fn count(totals: Out<i32, Line>, #[shared] mut tally: Smem<f32, Layout!(1:1)>) {
        let me = (32 * block()[0] + thread()) as i32;
        assert_eq!(totals.atomic_add(0, 1), me);
        totals.atomic_min(1, -me);
        totals.atomic_max(2, me);
        totals.atomic_xor(3, me + 1);
        totals.atomic_compare_exchange(4, 0, me + 5);
        if thread() == 0 {
            tally.set(0, 0.0);
        }
        sync_warp();
        tally.atomic_add(0, 0.5);
        sync_warp();
        assert_eq!(tally.get(0), 16.0);
    }
    let device = Device::cpu();
    let mut totals = device.zeros(5).unwrap();
    unsafe { count(&device, 3, (&mut totals, line(5))) }.unwrap();
    assert_eq!(totals.download().unwrap(), [96, -95, 95, 96, 5]);
}

#[test]
fn functions_flush_as_their_pages_say() {
    assert_eq!([exp2(3.0), log2(8.0), rsqrt(4.0), recip(4.0), sqrt(9.0)], [8.0, 3.0, 0.5, 0.25, 3.0]);
    assert_eq!([exp2(-130.0), log2(1e-40), recip(1e-40)], [0.0, f32::NEG_INFINITY, f32::INFINITY]);
    assert_eq!([floor(-0.5), ceil(0.5), round_ties_even(2.5)], [-1.0, 1.0, 2.0]);
    let near_one = 1.0 + f32::EPSILON;
    assert_eq!(fma(near_one, near_one, -(near_one * near_one)), f32::EPSILON * f32::EPSILON);
}
