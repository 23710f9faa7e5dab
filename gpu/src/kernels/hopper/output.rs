//! From the consumers' sums to global memory, by `stmatrix` and TMA.
//!
//! A tile of 128 rows goes in strips of `W` columns. Each warp sends its own 16 rows through its own two buffers,
//! so no barrier joins the warps.

use layout_dsl::{element::Plain, kernel::hopper::*, kernel::*, prelude::*};

/// What a warp stores at once.
pub type Strip<const W: usize> = Layout!(shared_layout((16, W), 16, K));
pub type Staging<T, const W: usize> = Smem<T, Layout!(shared_layout((128, W, 2), 16, K))>;

/// `L` is the layout of a `Staging`.
pub struct Output<T, L> {
    staging: Smem<T, L>,
    thread: u32,
    buffer: u32,
}

impl<T: Plain, L: Layout> Output<T, L> {
    #[inline(always)]
    pub fn new(staging: Smem<T, L>, thread: u32) -> Self {
        Output { staging, thread, buffer: 0 }
    }

    /// Sends one `strip` of a thread's fragment of C. `target` gives the tile for the warp of that number.
    #[inline(always)]
    pub fn write<G: Layout, Tile: Layout>(
        &mut self,
        values: &Tensor<impl Storage<Element = T>, impl Layout>,
        strip: u32,
        target: impl FnOnce(u32) -> Corner<TmaOut<T, G, Tile>>,
    ) {
        let store = layout!(make_tiled_copy_C(
            copy_atom(SM90_U32x4_STSM_N, 16),
            make_tiled_mma(SM90_64x16x16_F32F16F16_SS, (2, 1))
        ));
        let (store, warp) = (get_slice(store, self.thread), self.thread / 32);
        let buffer = self.staging.slice(coord!(_, _, { self.buffer % 2 }));
        let (width, count) = (buffer.extent::<1>(), values.size());
        let strips = values.view().compose(layout!(((8, 1), 1, width / 16, 2 * count / width)));
        self.buffer += 1;

        wait_for_stores::<1>();
        sync_warp();
        store.store_matrices(&strips.slice(coord!(_, _, _, strip)), &mut store.partition_D(buffer));
        fence_async();
        sync_warp();
        if elect() {
            target(warp).store(buffer.local_tile(shape!(16, width), (warp, 0u32)));
            commit_stores();
        }
    }
}

/// Call it after the last `write`, since shared memory goes with the block.
#[inline(always)]
pub fn finish_stores() {
    wait_for_stores::<0>();
}
