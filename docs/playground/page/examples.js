// The examples. Each question's title is its heading in `docs/questions.md`.

/** @import { State } from "./protocol.js" */

/** @type {Record<string, Record<string, Partial<State>>>} */
export const EXAMPLES = {
  Algebra: {
    "Tiles of a matrix": {
      text: `# Edit any line, and point at a cell.
matrix = (8,8):(8,1)
zipped_divide(matrix, <2,4>)`,
    },
    "A nested layout": {
      text: `# shape:stride. Mode 0 runs down the rows.
(4,(2,4)):(2,(1,8))`,
    },
    Composition: {
      text: `# b picks elements of a, by their 1-D index.
a = (6,2):(8,2)
b = (4,3):(3,1)
a o b`,
    },
    "A product": {
      text: `# Try raked_product too.
block = (2,2):(2,1)
blocked_product(block, (3,4):(4,1))`,
    },
    "Pasted from C++": {
      text: `# What CuTe prints works too, and so does the CuTe DSL.
auto tile = cute::Layout<Shape<_4,Shape<_2,_4>>, Stride<_8,Stride<_4,_1>>>{};
cute::coalesce(tile)`,
      line: "2",
    },
  },
  Hardware: {
    "Who owns what in a copy": {
      text: `# 32 threads stand 8×4, and each moves 4 values at once.
copy = make_tiled_copy(4, (8,4):(4,1), (1,4))
tile = (16,16):(16,1)
partition_S(copy, tile, 5)`,
    },
    "Who owns what in an MMA": {
      text: `# Dashes mark the other elements of the thread that you point at.
make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (1,2))`,
    },
    "Bank conflicts, and their cure": {
      text: `# Each thread stores 16 bytes, and neighbours are a row apart.
copy = make_tiled_copy(8, (16,2), (1,8))
shared = (16,64):(64,1)
partition_D(copy, shared, 0)`,
      view: "conflicts",
    },
    "A swizzle": {
      text: `# Without it, each column would lie in the same four banks.
Sw<3,3,3> o (8,64):(64,1)`,
    },
    "A TMA box": {
      text: `global = ({1000},{512}):({512},1)
shared = shared_layout((8,128), 16, K)
tensor_map(global, shared, (8,128), 16)`,
    },
    "Scale factors": {
      text: `# One scale for each 32 values along K, for a problem of (M, N, K).
block_scaled_sfa(32, (128,128,256))`,
    },
    "An Ascend fractal": {
      text: `# 20×12 elements of 32 bits, in fractals of 16×8.
ascend(zN, 32, 20, 12)`,
    },
    "Triton's registers by lanes": {
      text: `tensor<8x16xf16, #ttg.blocked<{sizePerThread = [2, 2],
  threadsPerWarp = [4, 8], warpsPerCTA = [1, 1], order = [1, 0]}>>`,
      view: "hardware",
    },
  },
  Questions: {
    "What is the difference between `make_shape` and `make_tile`?": {
      text: `# A tuple goes by mode, a layout by 1-D index. Click each line.
matrix = (4,8):(8,1)
by_shape = zipped_divide(matrix, make_shape(2, 4))
by_layout = zipped_divide(matrix, (2,4):(1,2))
by_tiler = zipped_divide(matrix, make_tile(2:2, 4:1))`,
    },
    "What does a run-time integer cost?": {
      text: `# {128} is one: it takes 4 or 8 bytes, and prints with no underscore.
# A tile of a run-time matrix has a static shape again.
fixed = (128,64):(64,1)
run_time = ({128},{64}):({64},1)
tile = local_tile(run_time, (4,8), (1,1))`,
    },
    "Why is my partition `((_8,_1),_4,_2)`, and how do I reach a thread's second element?": {
      text: `# (one pass, repeats down, repeats across). The second is V1.
copy = make_tiled_copy(8, (16,8):(8,1), (1,8))
mine = partition_S(copy, (64,128):(128,1), 9)
first_pass = offsets(slice((_,0,0), mine))`,
      line: "3",
    },
    "What is `tile_atom_to_shape` for?": {
      text: `# Where a kernel expects each scale. Row 32 lies next to row 0.
tile_atom_to_shape_SFA(32, (200,64,256))`,
      start: "28,0",
    },
    "Are the scales of an MXFP8 grouped GEMM on SM100 a plain K-major (M, K/32) matrix?": {
      text: `# No. They lie in atoms, and are padded to 128 rows and 4 scales.
plain = (130,5):(5,1)
sfa = block_scaled_sfa(32, (130,64,160))`,
      start: "122,0",
    },
  },
};
