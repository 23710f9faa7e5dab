//! Bank conflicts and coalescing, against their formulas.

use crate::{Line, line};
use layout_dsl::kernel::*;
use layout_dsl::launch::{Device, Space};
use layout_dsl::prelude::*;

const FIRST_ACCESS: u32 = line!() + 4;

#[kernel(threads = 64)]
unsafe fn strided(source: In<u32, Line>, stride: u32, #[shared] mut staged: Smem<u32, Layout!(4096:1)>) {
    let value = source.get(lane() * stride);
    staged.set(thread() * stride, value);
}

#[test]
fn each_stride_costs_what_it_must() {
    let device = Device::cpu();
    let source = device.zeros(4096).unwrap();
    for stride in 1..=64u32 {
        let report = unsafe { strided(&device, 3, (&source, line(4096)), stride) }.unwrap();
        let rows = report
            .traffic
            .iter()
            .map(|row| (row.line, row.space, row.writes, row.requests, row.transactions, row.ideal));
        let (sectors, ways) = (u64::from((31 * stride / 8 + 1).min(32)), 1 << stride.trailing_zeros().min(5));
        let due = [
            (FIRST_ACCESS, Space::Global, false, 6, 6 * sectors, 24),
            (FIRST_ACCESS + 1, Space::Shared, true, 6, 6 * ways, 6),
        ];
        assert_eq!(Vec::from_iter(rows), due, "stride {stride}");
        assert_eq!((report.uncoalesced_sectors(), report.bank_conflicts()), (6 * sectors - 24, 6 * ways - 6));
    }
}

#[test]
fn a_swizzle_cures_ldmatrix() {
    #[kernel(threads = 32, instances(<0>, <1>, <2>, <3>))]
    unsafe fn load<const BITS: usize>(#[shared] staged: Smem<u16, Layout!(Sw<BITS,3,3> o (16,64):(64,1))>)
    where
        Const<BITS>: Static,
    {
        let mma = get_slice(layout!(make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN)), thread());
        let by = get_slice(
            make_tiled_copy_A(copy_atom(layout_dsl::atom::SM75_U32x4_LDSM_N, Const::<16>), mma.tiled),
            thread(),
        );
        let fill = get_slice(layout!(make_tiled_copy(8, (4,8):(8,1), (1,8))), thread());
        fill.copy(&fragment(shape!(32), 1), &mut fill.partition_D(staged));
        sync_warp();
        let mut values = mma.partition_fragment_A(shape!(16, 64), 0);
        by.load_matrices(&by.partition_S(staged), &mut values.view_mut().retile_D(by.tiled));
    }
    let device = Device::cpu();
    let reports = unsafe {
        [load::<0>(&device, 1), load::<1>(&device, 1), load::<2>(&device, 1), load::<3>(&device, 1)]
    };
    assert_eq!(
        reports.map(|report| report.unwrap().bank_conflicts()),
        [8, 4, 2, 1].map(|ways| 16 * (ways - 1))
    );
}
