//! What a kernel is written with. The same source runs on an NVIDIA GPU and on a CPU.
//!
//! The feature `kernels` turns this on, and `use layout_dsl::kernel::*` also brings the attribute [`#[kernel]`](macro@kernel).
//!
//! ```
//! use layout_dsl::{kernel::*, launch::Device, prelude::*};
//!
//! type Rows = Layout!((u32, 64):(64, 1));
//!
//! #[kernel(threads = 64)]
//! unsafe fn row_sums(rows: In<f32, Rows>, mut sums: Out<f32, Layout!(u32:1)>) {
//!     let [row, ..] = block();
//!     let sum = reduce_block(rows.get((row, thread())), |a, b| a + b);
//!     if thread() == 0 {
//!         sums.set(row, sum);
//!     }
//! }
//!
//! let (device, count) = (Device::cpu(), 3u32);
//! let (rows, mut sums) = (device.upload(&[0.5; 3 * 64])?, device.unwritten(3)?);
//! // SAFETY: each sum has one writer, and all threads reach the reduction.
//! unsafe { row_sums(&device, count, (&rows, layout!((count, 64):(64, 1))), (&mut sums, layout!(count:1))) }?;
//! assert_eq!(sums.download()?, [32.0; 3]);
//! # Ok::<(), layout_dsl::launch::Error>(())
//! ```
//!
//! | for | use |
//! |---|---|
//! | tensors as parameters | [`In`], [`Out`], [`NarrowIn`], [`NarrowOut`], [`Smem`] |
//! | where a thread is | [`thread`], [`lane`], [`warp`], [`block`], and on three axes [`thread_index`], [`block_size`], [`grid_size`] |
//! | waiting | [`sync_threads`], [`sync_warp`], [`commit_copies`], [`wait_for_copies`] |
//! | a warp's values | [`shuffle`], [`shuffle_xor`], [`shuffle_up`], [`shuffle_down`], [`ballot`], [`any`], [`all`] |
//! | reductions | [`reduce_warp`], [`reduce_block`], [`ThreadSlice::reduce_row`] |
//! | tiled copies and MMAs | [`get_slice`] |
//! | atomics | [`Tensor::atomic_add`](crate::tensor::Tensor::atomic_add) and those beside it |
//! | what `core` lacks for `f32` | [`fma`], [`exp2`], [`log2`], [`rsqrt`], [`tanh`] and the like |
//! | TMA, `wgmma` and clusters | [`hopper`] |
//! | an instruction of your own | [`ptx!`], [`across_warp`] |
//!
//! # Safety
//! These functions are safe, since launching a kernel is not. Whoever launches one promises two things:
//!
//! - **No race.** Between a thread's write and another's use of the same element stands a barrier, or
//!   both are atomics. Nothing orders two blocks. The target of an asynchronous copy is left alone until
//!   that has been waited for.
//! - **No divergence.** The whole block reaches each [`sync_threads`], and the whole warp each shuffle,
//!   vote, reduction, `ldmatrix` and MMA, at the same call.
//!
//! A launch on the CPU checks both, for the input that it is given.

#[doc(inline)]
pub use layout_core::kernel::*;

/// Makes a kernel of an `unsafe fn`: an entry for the GPU, one for the CPU, and a launch of the same name.
///
/// The launch takes a [`Device`](crate::launch::Device), a [`Grid`](crate::launch::Grid), and
/// [something](crate::launch::Pass) for each parameter that is not `#[shared]`. It returns a
/// `Result<`[`Report`](crate::launch::Report)`, `[`Error`](crate::launch::Error)`>`.
///
/// ```
/// use layout_dsl::{element::Plain, kernel::*, launch::Device, prelude::*};
///
/// #[kernel(threads = N, instances(<f32, 32>, <u8, 64>))]
/// unsafe fn reverse<T: Plain, const N: usize>(mut line: Out<T, Layout!(N:1)>, #[shared] mut staged: Smem<T, Layout!(N:1)>)
/// where
///     Const<N>: Static,
/// {
///     staged.set(thread(), line.get(thread()));
///     sync_threads();
///     line.set(thread(), staged.get(N as u32 - 1 - thread()));
/// }
///
/// let device = Device::cpu();
/// let mut line = device.upload(&Vec::from_iter(0..64u8))?;
/// // SAFETY: a barrier stands between the writes and the reads, and all threads reach it.
/// unsafe { reverse::<u8, 64>(&device, 1, (&mut line, layout!(64:1))) }?;
/// assert_eq!(line.download()?[..3], [63, 62, 61]);
/// # Ok::<(), layout_dsl::launch::Error>(())
/// ```
///
/// | option | says |
/// |---|---|
/// | `threads = 256`, or `(16, 16)` | the threads of a block. The optimiser and the assembler know them. |
/// | `instances(<f32, 32>, …)` | the generic arguments to build for. Others are refused, on a CPU too. |
/// | `blocks_per_sm = 2` | how many blocks should fit on a multiprocessor, which bounds their registers |
/// | `shared = 16 << 10` | bytes for [`SharedMemory::dynamic`](crate::nvptx::SharedMemory::dynamic), beside the `#[shared]` tensors |
/// | `cluster = 2` | the blocks of a cluster on Hopper, up to 8. They are neighbours along x, and the grid must be whole clusters. |
/// | `crate = layouts` | this crate's name, if you have renamed it |
///
/// Only `threads` is required. A number may be any constant expression, and use the kernel's generics.
///
/// A kernel runs on a CPU wherever it stands. For a GPU, `build.rs` must
/// [compile its module](https://docs.rs/layout-build).
#[doc(alias("__global__", "__launch_bounds__", "jit"))]
#[doc(inline)]
pub use layout_macros::kernel;
