//! Where a thread is, and waiting for the others.

#[cfg(target_arch = "nvptx64")]
use core::arch::nvptx::*;

macro_rules! on_three_axes {
    ($($(#[$doc:meta])* $name:ident = [$($register:ident)*], |$place:pat_param| $on_cpu:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name() -> [u32; 3] {
            on_cpu!({
                let $place = cpu::place();
                $on_cpu
            });
            #[cfg(target_arch = "nvptx64")]
            // SAFETY: it reads special registers.
            unsafe { [$($register()),*] }
        }
    )*};
}
on_three_axes! {
    /// The thread's index in its block, along x, y and z.
    #[doc(alias = "threadIdx")]
    thread_index = [_thread_idx_x _thread_idx_y _thread_idx_z], |(thread, ..)| thread;
    /// The block's index in the grid, along x, y and z.
    #[doc(alias("blockIdx", "block_idx"))]
    block = [_block_idx_x _block_idx_y _block_idx_z], |(_, block, _)| block;
    /// The threads of a block, along x, y and z. In a `#[kernel]` the optimiser knows them.
    #[doc(alias("blockDim", "block_dim"))]
    block_size = [_block_dim_x _block_dim_y _block_dim_z], |(.., launch)| launch.threads;
    /// The blocks of the grid, along x, y and z.
    #[doc(alias("gridDim", "grid_dim"))]
    grid_size = [_grid_dim_x _grid_dim_y _grid_dim_z], |(.., launch)| launch.grid;
}

/// The thread's number in its block, with x fastest.
///
/// The optimiser knows it to be below the kernel's `threads`, so a partition's check of it costs nothing.
#[doc(alias("threadIdx", "thread_idx"))]
#[inline(always)]
pub fn thread() -> u32 {
    let ([x, y, z], [width, height, _]) = (thread_index(), block_size());
    x + width * (y + height * z)
}

/// The thread's number in its warp of 32.
#[doc(alias("laneid", "lane_idx"))]
#[inline(always)]
pub fn lane() -> u32 {
    thread() % 32
}

/// The warp's number in its block.
#[doc(alias = "warp_idx")]
#[inline(always)]
pub fn warp() -> u32 {
    thread() / 32
}

/// Waits for the whole block. What any thread did before it is then ordered before what any does after.
#[doc(alias("__syncthreads", "bar.sync", "barrier"))]
#[inline(always)]
#[track_caller]
pub fn sync_threads() {
    crate::device::ptx::note_caller();
    on_cpu!(cpu::barrier());
    #[cfg(target_arch = "nvptx64")]
    // SAFETY: the launch's promise.
    unsafe {
        _syncthreads()
    }
}

/// The same for the thread's warp.
#[doc = concat!("It needs ", needs!(warp_sync), ".")]
#[doc(alias("__syncwarp", "bar.warp.sync"))]
#[inline(always)]
#[track_caller]
pub fn sync_warp() {
    crate::device::ptx::note_caller();
    on_cpu!(cpu::sync_warp());
    // SAFETY: the launch's promise.
    unsafe { ptx!(needs!(warp_sync), "bar.warp.sync -1;", options(nostack)) }
}
