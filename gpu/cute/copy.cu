// The CuTe twin of gpu/src/kernels/copy.rs.
#include <cute/tensor.hpp>
using namespace cute;

using Block = Shape<_128, _64>;
using Smem = decltype(tile_to_shape(composition(Swizzle<3, 3, 3>{}, Layout<Shape<_8, _32>, Stride<_32, _1>>{}), Block{}));
template <class Op>
using Tiled = decltype(make_tiled_copy(Copy_Atom<Op, half_t>{}, Layout<Shape<_32, _4>, Stride<_4, _1>>{}, Layout<Shape<_1, _8>>{}));
extern __shared__ __align__(128) half_t smem[];

template <class T, class Index>
__device__ auto my_tile(T* p, Index ld) {
  auto whole = make_tensor(make_gmem_ptr(p), make_shape(int(gridDim.y) * 128, int(gridDim.x) * 64), make_stride(ld, _1{}));
  return local_tile(whole, Block{}, make_coord(int(blockIdx.y), int(blockIdx.x)));
}

template <class Index>
__device__ auto load_tile(half_t const* src, Index ld) {
  auto s = make_tensor(make_smem_ptr(smem), Smem{});
  Tiled<SM80_CP_ASYNC_CACHEGLOBAL<uint128_t>> in;
  auto me = in.get_slice(threadIdx.x);
  cute::copy(in, me.partition_S(my_tile(src, ld)), me.partition_D(s));
  cp_async_fence();
  cp_async_wait<0>();
  __syncthreads();
  return s;
}

template <class Index>
__device__ void copy_tile(half_t const* src, half_t* dst, Index ld) {
  auto s = load_tile(src, ld);
  Tiled<UniversalCopy<uint128_t>> out;
  auto me = out.get_slice(threadIdx.x);
  cute::copy(out, me.partition_S(s), me.partition_D(my_tile(dst, ld)));
}

extern "C" __global__ void cute_copy(half_t const* src, half_t* dst, int ld) { copy_tile(src, dst, ld); }
