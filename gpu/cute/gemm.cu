// The CuTe twin of gpu/src/kernels/gemm.rs: same tiles, stages and schedule. Past the last tile it
// fetches that one again where ours fetches nothing, since that makes it quicker.
#include <cute/tensor.hpp>
using namespace cute;

extern "C" __global__ void cute_gemm(half_t const* a, half_t const* b, half_t* c, int n, int k) {
  extern __shared__ __align__(128) half_t smem[];
  int m = gridDim.y * 128, row = blockIdx.y, column = blockIdx.x, tiles = k / 64;
  auto matrix = [](auto* p, int rows, int cols) {
    return make_tensor(make_gmem_ptr(p), make_shape(rows, cols), make_stride(cols, _1{}));
  };
  auto ga = local_tile(matrix(a, m, k), Shape<_128, _64>{}, make_coord(row, _));
  auto gb = local_tile(matrix(b, n, k), Shape<_128, _64>{}, make_coord(column, _));
  auto gc = local_tile(matrix(c, m, n), Shape<_128, _128>{}, make_coord(row, column));
  auto staged = tile_to_shape(composition(Swizzle<3, 3, 3>{}, Layout<Shape<_8, _64>, Stride<_64, _1>>{}), Shape<_128, _64, _3>{});
  auto sa = make_tensor(make_smem_ptr(smem), staged);
  auto sb = make_tensor(make_smem_ptr(smem + cosize(staged)), staged);

  auto g2s = make_tiled_copy(Copy_Atom<SM80_CP_ASYNC_CACHEGLOBAL<uint128_t>, half_t>{},
                             Layout<Shape<_16, _8>, Stride<_8, _1>>{}, Layout<Shape<_1, _8>>{});
  auto loader = g2s.get_slice(threadIdx.x);
  auto fetch = [&](int tile, int stage) {
    copy(g2s, loader.partition_S(ga)(_, _, _, tile), loader.partition_D(sa)(_, _, _, stage));
    copy(g2s, loader.partition_S(gb)(_, _, _, tile), loader.partition_D(sb)(_, _, _, stage));
    cp_async_fence();
  };

  auto mma = make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN{}, Layout<Shape<_2, _2>>{}, Tile<_32, _32, _16>{});
  auto me = mma.get_slice(threadIdx.x);
  auto fa = me.partition_fragment_A(sa(_, _, 0));
  auto fb = me.partition_fragment_B(sb(_, _, 0));
  auto acc = me.partition_fragment_C(gc);
  auto s2a = make_tiled_copy_A(Copy_Atom<SM75_U32x4_LDSM_N, half_t>{}, mma);
  auto s2b = make_tiled_copy_B(Copy_Atom<SM75_U32x4_LDSM_N, half_t>{}, mma);
  auto from_a = s2a.get_slice(threadIdx.x).partition_S(sa);
  auto from_b = s2b.get_slice(threadIdx.x).partition_S(sb);
  auto to_a = s2a.get_slice(threadIdx.x).retile_D(fa);
  auto to_b = s2b.get_slice(threadIdx.x).retile_D(fb);
  auto fragments = [&](auto step, int stage) {
    copy(s2a, from_a(_, _, step, stage), to_a(_, _, step));
    copy(s2b, from_b(_, _, step, stage), to_b(_, _, step));
  };

  clear(acc);
  fetch(0, 0);
  fetch(1, 1);
  cp_async_wait<1>();
  __syncthreads();
  int read = 0, write = 2;
  fragments(_0{}, read);
#pragma unroll 1
  for (int tile = 0; tile < tiles; ++tile) {
    for_each(make_int_sequence<4>{}, [&](auto step) {
      if (step == 3) {
        cp_async_wait<1>();
        __syncthreads();
        write = read;
        read = read == 2 ? 0 : read + 1;
      }
      fragments((step + _1{}) % _4{}, read);
      if (step == 0) fetch(cute::min(tile + 2, tiles - 1), write);
      gemm(mma, fa(_, _, step), fb(_, _, step), acc);
    });
  }
  cp_async_wait<0>();

  auto out = me.partition_C(gc);
#pragma unroll
  for (int i = 0; i < size(acc); i += 2) reinterpret_cast<__half2&>(out(i)) = __floats2half2_rn(acc(i), acc(i + 1));
}
