//! Every instruction that the CPU emulates, in kernels whose results on a GPU are compared with its own.

use layout_dsl::element::{BF16, E4M3, E5M2, E8M0, F16, Float, Plain};
use layout_dsl::nvptx::MmaInstruction;
use layout_dsl::{atom::*, kernel::*, prelude::*};

/// (thread of the grid, operand or result).
pub type Table = Layout!((u32, u32):(1, u32));

#[inline(always)]
fn index() -> u32 {
    32 * block()[0] + thread()
}

/// A kernel that gives one word for each of its rows, from three words, and the rows' names.
macro_rules! table {
    ($NAMES:ident $kernel:ident($($parameters:tt)*), |$a:ident, $b:ident, $c:ident| $($name:literal = $result:expr;)*) => {
        #[allow(dead_code)]
        pub const $NAMES: &[&str] = &[$($name),*];

        #[kernel(threads = 32)]
        pub unsafe fn $kernel(operands: In<u32, Table>, mut results: Out<u32, Table>, $($parameters)*) {
            let ([$a, $b, $c], mut column) = ([0u32, 1, 2].map(|n| operands.get((index(), n))), 0u32..);
            $(results.set((index(), column.next().unwrap()), $result);)*
        }
    };
}

#[inline(always)]
fn of_bits(function: impl Fn(f32) -> f32, bits: u32) -> u32 {
    function(f32::from_bits(bits)).to_bits()
}

table! { FUNCTIONS functions(), |a, b, c|
    "exp2" = of_bits(exp2, a);
    "exp" = of_bits(exp, a);
    "log2" = of_bits(log2, a);
    "rsqrt" = of_bits(rsqrt, a);
    "recip" = of_bits(recip, a);
    "tanh" = of_bits(tanh, a);
    "sin" = of_bits(sin, a);
    "cos" = of_bits(cos, a);
    "sqrt" = of_bits(sqrt, a);
    "floor" = of_bits(floor, a);
    "ceil" = of_bits(ceil, a);
    "round_ties_even" = of_bits(round_ties_even, a);
    "fma" = of_bits(|a| fma(a, f32::from_bits(b), f32::from_bits(c)), a);
    "to F16" = of_bits(|a| F16::nearest(a).widen(), a);
    "to BF16" = of_bits(|a| BF16::nearest(a).widen(), a);
    "to E4M3" = of_bits(|a| E4M3::nearest(a).widen(), a);
    "to E5M2" = of_bits(|a| E5M2::nearest(a).widen(), a);
    "from F16" = F16(b as u16).widen().to_bits();
    "from BF16" = BF16(b as u16).widen().to_bits();
    "from E4M3" = E4M3(b as u8).widen().to_bits();
    "from E5M2" = E5M2(b as u8).widen().to_bits();
    "from E8M0" = f32::from(E8M0(b as u8)).to_bits();
    "round_to F16" = round_to::<F16, _>(&pair(a, b))[0u32].widen().to_bits();
    "round_to BF16" = round_to::<BF16, _>(&pair(b, a))[1u32].widen().to_bits();
}

#[inline(always)]
fn pair(first: u32, second: u32) -> Tensor<impl Storage<Element = f32>, Layout!(2:1)> {
    let mut pair = fragment(shape!(2), 0.0f32);
    pair.set_array([first, second]);
    pair
}

table! { EXCHANGES exchanges(), |a, b, c|
    "shuffle" = shuffle(a, b);
    "shuffle_xor" = shuffle_xor(a, b);
    "shuffle_up" = shuffle_up(a, b);
    "shuffle_down" = shuffle_down(a, b);
    "shuffle of 8 bytes" = (shuffle(u64::from(a) << 32 | u64::from(c), b) >> 16) as u32;
    "ballot" = ballot(a > c);
    "any" = any(a % 32 == 0).into();
    "all" = all(a % 32 != 0).into();
    "reduce_warp" = reduce_warp(a as f32, |a, b| a + b).to_bits();
}

/// Each thread updates an element of its own in `cells` and in shared memory, by each atomic in turn.
macro_rules! atomics {
    ($kernel:ident<$Bound:ident> $instances:tt $($method:ident($($operand:literal),*))*) => {
        #[kernel(threads = 32, instances $instances)]
        pub unsafe fn $kernel<T: $Bound>(operands: In<T, Table>, mut results: Out<T, Table>, #[shared] mut cells: Smem<T, Layout!(32:1)>) {
            let (operand, mut columns) = (|n: u32| operands.get((index(), n)), (0u32..).map(|column| (index(), column)));
            $(
                let [global, shared, old_global, old_shared] = [(); 4].map(|()| columns.next().unwrap());
                results.set(global, operand(0));
                cells.set(thread(), operand(0));
                results.set(old_global, results.$method(global, $(operand($operand)),*));
                results.set(old_shared, cells.$method(thread(), $(operand($operand)),*));
                results.set(shared, cells.get(thread()));
            )*
        }
    };
}
atomics!(float_atomics<Atomic> (<f32>, <f64>) atomic_add(1) atomic_swap(1));
atomics! { integer_atomics<AtomicInteger> (<u32>, <i32>, <u64>, <i64>)
    atomic_add(1) atomic_swap(1) atomic_min(1) atomic_max(1) atomic_and(1) atomic_or(1) atomic_xor(1)
    atomic_compare_exchange(0, 2) atomic_compare_exchange(1, 2)
}

/// `cp.async` of `N` halves, with zeros past the end of `source`.
#[kernel(threads = 32, instances(<2>, <4>, <8>))]
pub unsafe fn vectors<const N: usize>(
    source: In<u16, Layout!(200:1)>,
    target: Out<u16, Layout!(256:1)>,
    #[shared] staged: Smem<u16, Layout!(256:1)>,
) where
    Const<N>: Static,
{
    let by = get_slice(layout!(make_tiled_copy(N, 32, N:1)), thread());
    by.copy_async(&by.partition_S(source.ragged_tile(shape!(256,), 0u32)), &mut by.partition_D(staged));
    commit_copies();
    wait_for_copies(0);
    by.copy(&by.partition_S(staged), &mut by.partition_D(target));
}

/// A 16×16 tile goes through `stmatrix` to shared memory, and from there both by `ldmatrix` and plainly.
macro_rules! matrices {
    ($($kernel:ident $load:ident $store:ident $strides:tt;)*) => {$(
        #[kernel(threads = 32)]
        pub unsafe fn $kernel(source: In<u16, Layout!((16,16):(16,1))>, target: Out<u16, Layout!((16,16,2):(16,1,256))>, #[shared] staged: Smem<u16, Layout!((16,16):$strides)>) {
            let mma = get_slice(layout!(make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN)), thread());
            let store = get_slice(make_tiled_copy_A(copy_atom($store, Const::<16>), mma.tiled), thread());
            let load = get_slice(make_tiled_copy_A(copy_atom($load, Const::<16>), mma.tiled), thread());
            let [mut given, mut received] = [mma.partition_fragment_A(shape!(16, 16), 0); 2];

            copy(&mma.partition_A(source), &mut given);
            store.store_matrices(&given.view().retile_S(store.tiled), &mut store.partition_D(staged));
            sync_warp();
            load.load_matrices(&load.partition_S(staged), &mut received.view_mut().retile_D(load.tiled));
            copy(&received, &mut mma.partition_A(target.slice(coord!(_, _, 0))));
            copy(&mma.partition_A(staged), &mut mma.partition_A(target.slice(coord!(_, _, 1))));
        }
    )*};
}
matrices! {
    matrices_x1 SM75_U32x1_LDSM_N SM90_U32x1_STSM_N (16, 1);
    matrices_x2 SM75_U32x2_LDSM_N SM90_U32x2_STSM_N (16, 1);
    matrices_x4 SM75_U32x4_LDSM_N SM90_U32x4_STSM_N (16, 1);
    matrices_x1_trans SM75_U16x2_LDSM_T SM90_U16x2_STSM_T (1, 16);
    matrices_x2_trans SM75_U16x4_LDSM_T SM90_U16x4_STSM_T (1, 16);
    matrices_x4_trans SM75_U16x8_LDSM_T SM90_U16x8_STSM_T (1, 16);
}

/// `c += a·bᵀ` in one MMA.
#[kernel(threads = 32, instances(
    <SM80_16x8x16_F32F16F16F32_TN, 16>, <SM80_16x8x16_F32BF16BF16F32_TN, 16>, <SM80_16x8x16_F16F16F16F16_TN, 16>,
    <SM80_16x8x8_F32TF32TF32F32_TN, 8>, <SM80_16x8x32_S32S8S8S32_TN, 32>,
    <SM89_16x8x32_F32E4M3E4M3F32_TN, 32>, <SM89_16x8x32_F32E5M2E5M2F32_TN, 32>,
))]
pub unsafe fn product<I: MmaInstruction<Input: Plain, Sum: Plain> + Default, const K: usize>(
    a: In<I::Input, Layout!((16, K):(K, 1))>,
    b: In<I::Input, Layout!((8, K):(K, 1))>,
    c: Out<I::Sum, Layout!((16, 8):(8, 1))>,
) where
    Const<K>: Static,
{
    let mma = get_slice(make_tiled_mma(I::default(), Wild, Wild), thread());
    mma.gemm(&mma.partition_A(a), &mma.partition_B(b), &mut mma.partition_C(c));
}

/// The line of the panic below.
#[allow(dead_code)]
pub const PANICS_AT: u32 = line!() + 6;

/// Does nothing, unless `place` is past the end of `source`.
#[kernel(threads = 256)]
pub unsafe fn peek(source: In<u32, Table>, mut target: Out<u32, Table>, place: u32) {
    // All threads get here, so all panic at once.
    let value = source.get(place);
    if thread() == 0 && block()[0] == 0 {
        target.set(0u32, value);
    }
}
