//! A batch of `wgmma` over partitions.

use super::place::{flat, start};
use super::wgmma::{Instruction, Issued, Words, issue};
use crate::base::error::Why;
use crate::device::atom_of::{AtomOf, is_same};
use crate::device::kernel::{Smem, ThreadSlice};
use crate::device::nvptx::Shared;
use crate::device::nvptx::registers::{gather, is_in_runs, scatter};
use crate::device::ptx::note_caller;
use crate::element::{Element, Plain};
use crate::families::descriptor::fail_for;
use crate::hardware::{Family, Major, MatrixDescriptor};
use crate::search::{Finding, FlatLayout, Flaw, Leaf};
use crate::tensor::{Product, Storage, StorageMut, Tensor, refusal_if};
use crate::typed::engine::fail;
use crate::typed::unroll::{Count, unrolled};
use crate::typed::{Layout, Operand};
use core::marker::PhantomData;

/// The operands in shared memory that one partition can hold.
const MOST_OPERANDS: usize = 64;

/// The descriptors of a partition `(V, MN, K)`.
struct Descriptors {
    /// For a partition at the address 0, in 1-D order.
    bits: [u64; MOST_OPERANDS],
    is_mn_major: bool,
    /// How far into a pattern of the swizzle the partition may start.
    slack: u32,
}

impl Descriptors {
    const NONE: Self = Descriptors { bits: [0; MOST_OPERANDS], is_mn_major: false, slack: 0 };

    const fn of<L: Layout>(rows: usize, depth: usize) -> Finding<Self> {
        let (partition, bits) = (attempt!(flat::<L>()), 256 / depth as i64);
        let (mut operand, count) =
            (attempt!(as_matrix(&partition, rows as i64)), partition.size as usize / (rows * depth));
        if count > MOST_OPERANDS {
            return Err(Flaw::new(Why::BatchLimit, count as i64, MOST_OPERANDS as i64));
        }
        let mut all =
            Descriptors { is_mn_major: operand.unswizzled_at(1) == 1, slack: u32::MAX, ..Self::NONE };
        each!(index, 0..count, {
            operand.start = partition.unswizzled_at((index * rows * depth) as i64);
            let descriptor =
                attempt!(MatrixDescriptor::of(Family::Wgmma, 0, &operand, bits, !all.is_mn_major as i64));
            all.bits[index] = attempt!(descriptor.encode(0)).0;
            let length = if matches!(descriptor.major, Major::MN) { rows as i64 * bits / 8 } else { 32 };
            let slack = descriptor.swizzle.line() - length - descriptor.start % descriptor.swizzle.period();
            all.slack = if slack < 0 {
                0
            } else if (slack as u32) < all.slack {
                slack as u32
            } else {
                all.slack
            };
        });
        Ok(all)
    }

    /// The address field is the lowest, and a block's shared memory is too small for a sum to leave it.
    #[inline(always)]
    fn at(&self, index: usize, start: u32) -> u64 {
        self.bits[index] >> 32 << 32 | u64::from((self.bits[index] as u32).wrapping_add(start))
    }

    /// In a cluster, the upper bits of a shared address are the block's rank.
    #[inline(always)]
    #[track_caller]
    fn start(&self, tensor: &Tensor<impl Storage<Element: Plain>, impl Layout>) -> u32 {
        start(tensor, 16, self.slack) % (1 << 18) / 16
    }
}

/// The first mode of a partition as `(rows, K)`.
const fn as_matrix(partition: &FlatLayout, mut rows: i64) -> Finding<FlatLayout> {
    let (values, mut matrix) = (partition.modes(0, 1).simplest(), FlatLayout::new(partition.swizzle, 0));
    each!(index, 0..values.len, {
        let Leaf { extent, stride } = values.leaves[index];
        let down = if extent < rows { extent } else { rows };
        if extent % down != 0 || rows % down != 0 {
            return Err(Flaw::new(Why::OperandRank, 1, 0));
        }
        matrix.push(Leaf { extent: down, stride }, 0);
        matrix.push(Leaf { extent: extent / down, stride: stride * down }, 1);
        rows /= down;
    });
    Ok(matrix)
}

/// The product of the tiled MMA `P` on three tensors.
struct Batch<P, A, B, C>(PhantomData<(P, A, B, C)>);

/// `Of::COUNTS[WHICH]` turns.
struct Turns<Of, const WHICH: usize>(PhantomData<Of>);

trait Counted {
    /// The repeats of M times those of N, the steps along K, the words of one instruction's sums, and those of all A.
    const COUNTS: [usize; 4];
}

impl<Of: Counted, const WHICH: usize> Count for Turns<Of, WHICH> {
    const COUNT: usize = Of::COUNTS[WHICH];
}

macro_rules! batches {
    ($(impl $($Trait:ident)? { $($item:tt)* })*) => {$(
        impl<P: Operand, SA, A: Layout, SB, B: Layout, SC, C: Layout> $($Trait for)? Batch<P, Tensor<SA, A>, Tensor<SB, B>, Tensor<SC, C>>
        where
            SA: Storage<Element: Plain>,
            SB: Storage<Element: Plain>,
            SC: StorageMut<Element: Plain>,
        { $($item)* }
    )*};
}
batches! {
    impl Issued {
        const INSTRUCTION: Instruction = if let Some(found) = Instruction::of::<P>() { found } else { Instruction::NONE };
        const IS_MN_MAJOR: [bool; 2] = [Self::DESCRIPTORS[0].is_mn_major, Self::DESCRIPTORS[1].is_mn_major];
    }

    impl Counted {
        const COUNTS: [usize; 4] = match Self::refusal() {
            Some(_) => [0; 4],
            None => {
                let [m, n, k] = Self::REPEATS;
                [m * n, k, Self::INSTRUCTION.words(), if SA::IS_SHARED { 0 } else { 4 * m * k }]
            }
        };
    }

    impl {
        const REPEATS: [usize; 3] = {
            type Of<P, A, B, C> = Product<AtomOf<P>, A, B, C>;
            [Of::<P, A, B, C>::M as usize, Of::<P, A, B, C>::N as usize, Of::<P, A, B, C>::K as usize]
        };

        const FOUND: [Finding<Descriptors>; 2] = match (Self::refusal(), Self::INSTRUCTION) {
            (Some(_), _) => [Ok(Descriptors::NONE), Ok(Descriptors::NONE)],
            (None, Instruction { n, k, .. }) => {
                [if SA::IS_SHARED { Descriptors::of::<A>(64, k) } else { Ok(Descriptors::NONE) }, Descriptors::of::<B>(n, k)]
            }
        };
        const DESCRIPTORS: &[Descriptors; 2] = &match Self::FOUND {
            [Ok(a), Ok(b)] => [a, b],
            _ => [Descriptors::NONE; 2],
        };

        const fn refusal() -> Option<crate::typed::engine::StaticRefusal> {
            const fn holds<S: Storage<Element: Plain>>(format: &str, bytes: usize) -> bool {
                is_same(<S::Element as Element>::FORMAT, format) && size_of::<S::Element>() == bytes
            }
            let Instruction { formats, k, sum_bytes, has_a_in_registers, .. } = Self::INSTRUCTION;
            let (why, numbers) = if Instruction::of::<P>().is_none() {
                (Why::NotWgmma, [0; 2])
            } else if !(holds::<SC>(formats[0], sum_bytes) && holds::<SA>(formats[1], 32 / k) && holds::<SB>(formats[2], 32 / k)) {
                (Why::AtomElements, [0; 2])
            } else if SA::IS_SHARED == has_a_in_registers || SC::IS_SHARED {
                (Why::OperandPlace, [0; 2])
            } else if has_a_in_registers && 4 * Self::REPEATS[0] * Self::REPEATS[2] > 128 {
                (Why::BatchLimit, [(Self::REPEATS[0] * Self::REPEATS[2]) as i64, 32])
            } else {
                return Product::<AtomOf<P>, A, B, C>::refusal();
            };
            refusal_if::<(P,)>(true, "start_gemm", why, numbers)
        }

        #[track_caller]
        const fn check() {
            fail(Self::refusal());
            match Self::FOUND {
                [Err(flaw), _] => fail_for::<(A,)>("start_gemm", Some(flaw)),
                [_, Err(flaw)] => fail_for::<(B,)>("start_gemm", Some(flaw)),
                _ => {}
            }
        }

        /// The fence, the instructions and the commit. It gives the batch's number on a CPU.
        ///
        /// # Safety
        /// `check` must pass, and unless they are pending the sums be pinned.
        #[inline(always)]
        #[track_caller]
        unsafe fn start(a: &Tensor<SA, A>, b: &Tensor<SB, B>, c: &mut Tensor<SC, C>, keep: bool) -> usize {
            let ([of_a, of_b], [rows, columns, _], mut words_a) = (Self::DESCRIPTORS, Self::REPEATS, [0; 128]);
            let (start_a, start_b) = (if SA::IS_SHARED { of_a.start(a) } else { 0 }, of_b.start(b));
            assert!(SA::IS_SHARED || a.start.in_registers.get(), "an atom with `_RS` in its name takes A from a fragment");
            note_caller();
            // SAFETY: the shapes have been checked, and the launch's promise.
            unsafe {
                unrolled::<Turns<Self, 3>>(#[inline(always)] |word| words_a[word as usize] = pinned(word_of(a, word)));
                fence();
                unrolled::<Turns<Self, 0>>(#[inline(always)] |block| {
                    let (m, n, mut sums): (_, _, Words) = (block as usize % rows, block as usize / rows, [0; 128]);
                    let index = |word: u32| (block * Self::COUNTS[2] as u32 + word) * in_word::<SC>();
                    unrolled::<Turns<Self, 2>>(#[inline(always)] |word| sums[word as usize] = gather(c, index(word)));
                    unrolled::<Turns<Self, 1>>(#[inline(always)] |k| {
                        let (in_a, in_b) = (m + rows * k as usize, n + columns * k as usize);
                        let word = |n: usize| words_a[(4 * in_a + n) % 128];
                        issue::<Self>(&mut sums, (of_a.at(in_a, start_a), [word(0), word(1), word(2), word(3)], of_b.at(in_b, start_b), keep || k > 0));
                    });
                    unrolled::<Turns<Self, 2>>(#[inline(always)] |word| scatter(c, index(word), sums[word as usize]));
                });
            }
            commit()
        }
    }
}

#[inline(always)]
const fn in_word<S: Storage>() -> u32 {
    (32 / S::BITS) as u32
}

/// `gather` chooses its way by what the tensor knows of its start. The optimiser learns that too late for a fragment
/// that is carried round a loop, and would keep each element in a register of its own.
///
/// # Safety
/// It must be a fragment or a view of one, and have that word.
#[inline(always)]
unsafe fn word_of<S: Storage<Element: Plain>, L: Layout>(fragment: &Tensor<S, L>, word: u32) -> u32 {
    // SAFETY: the caller's promise.
    unsafe {
        match const { S::BITS < 32 && is_in_runs::<S, L, 4>() } {
            true => fragment.storage.load_register(fragment.cursor().at(word * in_word::<S>())),
            false => gather(fragment, word * in_word::<S>()),
        }
    }
}

/// Keeps what gives or uses `word` from moving across the instructions on either side.
#[inline(always)]
fn pinned(mut word: u32) -> u32 {
    #[cfg(target_arch = "nvptx64")]
    // SAFETY: it is a comment.
    unsafe {
        core::arch::asm!("// {}", inout(reg32) word, options(nostack))
    };
    word
}

#[inline(always)]
fn pin<S: StorageMut<Element: Plain>, L: Layout>(sums: &mut Tensor<S, L>) {
    struct WordsOf<S, L>(PhantomData<(S, L)>);
    impl<S: Storage, L: Layout> Count for WordsOf<S, L> {
        const COUNT: usize = if let Some(size) = L::STATIC_SIZE { size as usize * S::BITS / 32 } else { 0 };
    }
    if cfg!(target_arch = "nvptx64") {
        // SAFETY: these are whole words of the tensor.
        unrolled::<WordsOf<S, L>>(
            #[inline(always)]
            |word| unsafe {
                scatter(sums, word * in_word::<S>(), pinned(gather(sums, word * in_word::<S>())))
            },
        );
    }
}

#[inline(always)]
fn fence() {
    on_cpu!();
    // SAFETY: the launch's promise.
    unsafe { ptx!(needs!(wgmma), "wgmma.fence.sync.aligned;", options(nostack)) }
}

#[inline(always)]
fn commit() -> usize {
    on_cpu!(cpu::wgmma::commit());
    // SAFETY: the launch's promise.
    unsafe { ptx!(needs!(wgmma), "wgmma.commit_group.sync.aligned;", options(nostack)) };
    0
}

/// Waits for all but the last `LATER` batches, which must not include `batch`.
#[inline(always)]
#[track_caller]
#[cfg_attr(target_arch = "nvptx64", allow(unused_variables))] // only the executor reads `batch`
fn wait<const LATER: usize>(batch: usize) {
    note_caller();
    on_cpu!(assert!(cpu::wgmma::wait(LATER, batch), "`wait_before` needs a batch that was started later"));
    // SAFETY: the launch's promise.
    unsafe { ptx!(needs!(wgmma), "wgmma.wait_group.sync.aligned {};", const LATER, options(nostack)) }
}

/// Sums that the tensor cores own until [`wait`](Self::wait). It borrows them, and an A in registers, so that
/// nothing can touch them before. Dropping it waits too.
#[must_use = "it waits as soon as it is dropped"]
pub struct Pending<'a, S: StorageMut<Element: Plain>, L: Layout> {
    sums: &'a mut Tensor<S, L>,
    /// Only a CPU counts them.
    batch: usize,
}

impl<P: Operand> ThreadSlice<P> {
    /// Starts `sums = A·Bᵀ`, plus the old sums if `keep`, as one batch of `wgmma`. The whole warpgroup must call it.
    #[doc = concat!("It needs ", needs!(wgmma), ".")]
    ///
    /// `b` is this thread's `partition_B` of shared memory, `(V, N)` or `(V, N, K)`. `a` is its `partition_A` for an
    /// atom with `_SS` in its name, and a view of its fragment for one with `_RS`. The layouts give the major modes
    /// and the descriptors. The build fails for one that the hardware cannot read, and names one that would do.
    ///
    /// # Panics
    /// If a run-time offset puts an operand where no descriptor can start, or an A for registers is in memory.
    #[doc(alias("wgmma", "wgmma.mma_async", "warpgroup_arrive", "warpgroup_commit_batch"))]
    #[inline(always)]
    #[track_caller]
    pub fn start_gemm<'a, SA, A: Layout, T: Plain, B: Layout, SC, C: Layout>(
        self,
        a: Tensor<SA, A>,
        b: Smem<T, B>,
        sums: &'a mut Tensor<SC, C>,
        keep: bool,
    ) -> Pending<'a, SC, C>
    where
        SA: Storage<Element: Plain> + 'a,
        SC: StorageMut<Element: Plain>,
    {
        const { Batch::<P, Tensor<SA, A>, Tensor<Shared<T>, B>, Tensor<SC, C>>::check() };
        pin(sums);
        // SAFETY: both have just been done.
        let batch = unsafe { Batch::<P, _, _, _>::start(&a, &b, sums, keep) };
        Pending { sums, batch }
    }
}

impl<S: StorageMut<Element: Plain>, L: Layout> Pending<'_, S, L> {
    /// Waits for this batch, and for all others of the warpgroup.
    #[doc(alias = "warpgroup_wait")]
    #[inline(always)]
    #[track_caller]
    pub fn wait(self) {
        self.finish::<0>();
    }

    /// Waits for this batch, while one that was started `later` goes on.
    #[inline(always)]
    #[track_caller]
    pub fn wait_before(self, _later: &Pending<impl StorageMut<Element: Plain>, impl Layout>) {
        self.finish::<1>();
    }

    /// Starts another batch that adds to the same sums, and then waits for all before it. So one is always
    /// running, and the operands of the last are free. Both are in shared memory.
    #[inline(always)]
    #[track_caller]
    pub fn extend<P: Operand, T: Plain, A: Layout, U: Plain, B: Layout>(
        &mut self,
        _mma: ThreadSlice<P>,
        a: Smem<T, A>,
        b: Smem<U, B>,
    ) {
        const { Batch::<P, Smem<T, A>, Smem<U, B>, Tensor<S, L>>::check() };
        // SAFETY: it has just been checked, and the sums are pending.
        let batch = unsafe { Batch::<P, _, _, _>::start(&a, &b, self.sums, true) };
        wait::<1>(core::mem::replace(&mut self.batch, batch));
    }

    #[inline(always)]
    #[track_caller]
    fn finish<const LATER: usize>(self) {
        let mut this = core::mem::ManuallyDrop::new(self);
        wait::<LATER>(this.batch);
        pin(this.sums);
    }
}

impl<S: StorageMut<Element: Plain>, L: Layout> Drop for Pending<'_, S, L> {
    #[inline(always)]
    fn drop(&mut self) {
        // A thread that is being unwound cannot wait for the others.
        #[cfg(not(target_arch = "nvptx64"))]
        if std::thread::panicking() {
            return;
        }
        wait::<0>(self.batch);
        pin(self.sums);
    }
}
