//! TMA's loads and stores.

// On a CPU, all that `ptx!` gives is alike.
#![allow(clippy::if_same_then_else)]

use super::maps::{Corner, Plan, Table, TmaIn, TmaOut};
use super::place::Stages;
#[cfg(target_arch = "nvptx64")]
use super::spelled;
use super::{Barrier, cluster_size, rank_in_cluster};
use crate::device::atom_of::is_same;
use crate::device::kernel::Smem;
use crate::device::ptx::note_caller;
use crate::element::Plain;
use crate::hardware::MAP_RANK;
use crate::typed::Layout;
use crate::typed::engine::ensure;
use crate::typed::unroll::{Count, unrolled};
use core::marker::PhantomData;

/// `ptx!` for each rank, with that many coordinates between two pieces of text.
macro_rules! by_rank {
    ($rank:expr, $at:ident, $($rest:tt)*) => {
        match $rank {
            1 => by_rank!(@ "1d" "{0}" $at [0] $($rest)*),
            2 => by_rank!(@ "2d" "{0}, {1}" $at [0 1] $($rest)*),
            3 => by_rank!(@ "3d" "{0}, {1}, {2}" $at [0 1 2] $($rest)*),
            4 => by_rank!(@ "4d" "{0}, {1}, {2}, {3}" $at [0 1 2 3] $($rest)*),
            _ => by_rank!(@ "5d" "{0}, {1}, {2}, {3}, {4}" $at [0 1 2 3 4] $($rest)*),
        }
    };
    (@ $rank:literal $list:literal $at:ident [$($dim:tt)*] $needs:ident $name:literal, $before:literal, $after:literal, $($operands:tt)*) => {
        ptx!(
            needs!($needs),
            concat!($name, ".async.bulk.tensor.", $rank, $before, " [{map}, {{", $list, "}}]", $after),
            $(in(reg32) $at[$dim],)* $($operands)*, options(nostack)
        )
    };
}

struct Copies<P>(PhantomData<P>);

impl<T: Plain, G: Layout, Tile: Layout, const BLOCKS: usize> Count for Copies<Plan<T, G, Tile, BLOCKS>> {
    const COUNT: usize = Plan::<T, G, Tile, BLOCKS>::TABLE.copies;
}

/// The shared address and the coordinates of a box, from those of its tile.
#[inline(always)]
fn moved((address, at): (u32, [u32; MAP_RANK]), table: &Table, index: usize) -> (u32, [u32; MAP_RANK]) {
    let (bytes, by) = table.corners[index];
    (address + bytes, [at[0] + by[0], at[1] + by[1], at[2] + by[2], at[3] + by[3], at[4] + by[4]])
}

impl<T: Plain, G: Layout, Tile: Layout, const BLOCKS: usize> Corner<TmaIn<T, G, Tile, BLOCKS>> {
    /// Starts to load the tile, with zeros past the edge. One thread does that, and `done` must expect its
    /// [`BYTES`](TmaIn::BYTES). [`Filling::load`](super::Filling::load) sees to both.
    ///
    /// The build fails unless `target` has the map's layout `Tile`, at any offset.
    #[doc(alias = "cp.async.bulk.tensor")]
    #[inline(always)]
    #[track_caller]
    pub fn load<L: Layout>(self, target: Smem<T, L>, done: Barrier) {
        const { Stages::<T, Tile, L>::step(0) };
        self.load_at(Stages::<T, Tile, L>::start(&target), done);
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn load_at(self, address: u32, done: Barrier) {
        let (table, mut first) = (Plan::<T, G, Tile, BLOCKS>::TABLE, (address, self.at));
        if BLOCKS > 1 {
            assert!(
                cluster_size() == BLOCKS as u32,
                "a tile is shared by one block, or by the kernel's `cluster`"
            );
            unrolled::<[u32; BLOCKS]>(
                #[inline(always)]
                |rank| {
                    if rank == rank_in_cluster() {
                        first = moved(first, table, rank as usize);
                    }
                },
            );
        }
        note_caller();
        unrolled::<Copies<Plan<T, G, Tile, BLOCKS>>>(
            #[inline(always)]
            |copy| {
                let (to, at) = moved(first, table, copy as usize * BLOCKS);
                on_cpu!(cpu::tma::load(self.map as u32, at, to, done.0, BLOCKS));
                // SAFETY: the box lies in the target, the map keeps it inside its tensor, and the launch's promise.
                unsafe {
                    if BLOCKS == 1 {
                        by_rank!(table.rank, at, hopper "cp", ".shared::cluster.global.mbarrier::complete_tx::bytes [{to}],", ", [{done}];",
                        map = in(reg64) self.map, to = in(reg32) to, done = in(reg32) done.0)
                    } else {
                        by_rank!(table.rank, at, wgmma "cp", ".shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster [{to}],", ", [{done}], {blocks};",
                        map = in(reg64) self.map, to = in(reg32) to, done = in(reg32) done.0, blocks = in(reg16) ((1u32 << BLOCKS) - 1) as u16)
                    }
                }
            },
        );
    }
}

const OPERATIONS: [&str; 4] = ["", "add", "min", "max"];

macro_rules! stores {
    ($($(#[$doc:meta])* $name:ident = $operation:literal $(for $($format:literal)*)?;)*) => {$(
        $(#[$doc])*
        $(#[doc = concat!("The elements must be one of", $(" `", $format, "`",)* ".")])?
        #[inline(always)]
        #[track_caller]
        pub fn $name<L: Layout>(self, source: Smem<T, L>) {
            const {
                Stages::<T, Tile, L>::step(0);
                $(ensure($(is_same(T::FORMAT, $format))||*, concat!("TMA's `", stringify!($name), "` takes only", $(" ", $format),*));)?
            };
            self.send::<$operation>(Stages::<T, Tile, L>::start(&source));
        }
    )*};
}

impl<T: Plain, G: Layout, Tile: Layout> Corner<TmaOut<T, G, Tile>> {
    stores! {
        /// Starts to store what of the tile lies inside the tensor. One thread does that, once those that wrote
        /// `source` have called [`fence_async`] and synced with it, and then calls [`commit_stores`].
        ///
        /// The build fails unless `source` has the map's layout `Tile`, at any offset.
        store = 0;
        /// [`store`](Self::store), which atomically adds each element to the one that is there.
        #[doc(alias = "cp.reduce.async.bulk.tensor")]
        add = 1 for "F16" "BF16" "f32" "u32" "i32" "u64";
        /// [`store`](Self::store), which atomically keeps the lesser of each two elements.
        min = 2 for "F16" "BF16" "u32" "i32" "u64" "i64";
        /// [`store`](Self::store), which atomically keeps the greater of each two elements.
        max = 3 for "F16" "BF16" "u32" "i32" "u64" "i64";
    }

    #[inline(always)]
    #[track_caller]
    fn send<const OPERATION: usize>(self, address: u32) {
        let table = Plan::<T, G, Tile, 1>::TABLE;
        note_caller();
        unrolled::<Copies<Plan<T, G, Tile, 1>>>(
            #[inline(always)]
            |copy| {
                let (from, at) = moved((address, self.at), table, copy as usize);
                on_cpu!(cpu::tma::store(
                    self.map as u32,
                    at,
                    from,
                    (OPERATION > 0).then_some(OPERATIONS[OPERATION])
                ));
                // SAFETY: the box lies in the source, the map keeps it inside its tensor, and the launch's promise.
                unsafe {
                    if OPERATION == 0 {
                        by_rank!(table.rank, at, hopper "cp", ".global.shared::cta.bulk_group", ", [{from}];", map = in(reg64) self.map, from = in(reg32) from)
                    } else {
                        by_rank!(table.rank, at, hopper "cp.reduce", ".global.shared::cta.$spell({operation}).bulk_group", ", [{from}];",
                        map = in(reg64) self.map, from = in(reg32) from, operation = const spelled(OPERATIONS[OPERATION]))
                    }
                }
            },
        );
    }
}

/// Lets TMA and `wgmma` see what this thread has written to shared memory.
#[doc = concat!("It needs ", needs!(hopper), ".")]
#[doc(alias("fence.proxy.async", "tma_store_fence", "fence_view_async_shared"))]
#[inline(always)]
pub fn fence_async() {
    on_cpu!(cpu::signals::fence_async());
    // SAFETY: it only orders.
    unsafe { ptx!(needs!(hopper), "fence.proxy.async.shared::cta;", options(nostack)) }
}

/// Closes a group of the stores that this thread has started.
#[doc = concat!("It needs ", needs!(hopper), ".")]
#[doc(alias = "tma_store_arrive")]
#[inline(always)]
pub fn commit_stores() {
    on_cpu!(cpu::tma::commit_stores());
    // SAFETY: it only counts.
    unsafe { ptx!(needs!(hopper), "cp.async.bulk.commit_group;", options(nostack)) }
}

/// Waits until all but the last `PENDING` groups of this thread's stores have read their shared memory.
#[doc = concat!("It needs ", needs!(hopper), ".")]
#[doc(alias = "tma_store_wait")]
#[inline(always)]
pub fn wait_for_stores<const PENDING: usize>() {
    on_cpu!(cpu::tma::wait_for_stores(PENDING));
    // SAFETY: it only waits.
    unsafe { ptx!(needs!(hopper), "cp.async.bulk.wait_group.read {};", const PENDING, options(nostack)) }
}
