// The CuTe twin of gpu/src/kernels/transpose.rs.
#include <cute/tensor.hpp>
using namespace cute;

extern "C" __global__ void cute_transpose(float const* src, float* dst, int ld) {
  extern __shared__ __align__(128) float smem[];
  using Block = Shape<_64, _64>;
  auto whole = make_layout(make_shape(ld, ld), make_stride(ld, _1{}));
  int bx = blockIdx.x, by = blockIdx.y;
  auto from = local_tile(make_tensor(make_gmem_ptr(src), whole), Block{}, make_coord(by, bx));
  auto to = local_tile(make_tensor(make_gmem_ptr(dst), whole), Block{}, make_coord(bx, by));
  auto rows = make_tensor(make_smem_ptr(smem), composition(Swizzle<5, 0, 6>{}, Layout<Block, Stride<_64, _1>>{}));
  auto cols = make_tensor(make_smem_ptr(smem), composition(Swizzle<5, 0, 6>{}, Layout<Block, Stride<_1, _64>>{}));
  auto mine = [](auto t) { return local_partition(t, Layout<Shape<_8, _32>, Stride<_32, _1>>{}, threadIdx.x); };
  copy(mine(from), mine(rows));
  __syncthreads();
  copy(mine(cols), mine(to));
}
