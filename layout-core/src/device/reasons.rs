// Why an instruction or a launch is refused.

reasons! {
    device:
    NoVectors "this needs runs of {1} neighbouring elements, each starting at a multiple of {1}, and the types show only {0}; a run-time stride can be a `Multiple`"
    NotKnownAligned "the tensor is not known to start at a multiple of {0} bytes; see `assume_aligned`"
    NotACount "expected a tiled copy whose atom is a number of values, as in `make_tiled_copy(8, …)`; one made from `copy_atom` goes to `load_matrices` or `store_matrices`"
    NotIssued "expected a tiled copy or MMA made from an atom that this function's page lists; for an instruction of your own, call the function of this name in `nvptx`"
    AtomVectors "the atom moves {1} neighbouring elements at a time, and the types show runs of only {0}; lay a thread's values along a static stride of 1 and make each run-time stride a `Multiple<{1}>`, or write `make_tiled_copy({0}, …)`"
    AsyncWidth "`cp.async` moves 4, 8 or 16 bytes, and the atom has {0} bits; write `make_tiled_copy({1}, …)`, or call `tiled::copy`"
    AtomBits "the atom is for elements of {0} bits, and these have {1}; write `copy_atom(…, {1})`"
    AtomElements "the tensors must hold the types in the atom's name, which are those of D, A, B and C; a bare `0.0` is an `f64`, so write `0.0f32`"
    OtherPartition "the first mode has {0} elements, where this tiled copy has {1}; partition the tile and retile the fragment with this same tiled copy"
    BrokenRows "each row in shared memory must be {1} neighbouring elements that start at a multiple of {1}, and the runs here have {0}; if the tile's other mode is the contiguous one, swap an `_N` atom for a `_T`, or the reverse"
    RowLeavesWarp "the threads that share a row of C are not neighbours in one warp, so shuffles cannot join them; put the MMA's warps along M, as in `make_tiled_mma(…, (4,1,1))`"
    NotSimulated "this instruction does more than its layouts say, so `simulate` cannot stand in for it; the page of this function says which do"
    InstructionCount "{0} and {1} elements are not the two sides of the same number of instructions"
    NotWgmma "expected a tiled MMA made from an atom of wgmma, such as `SM90_64x128x16_F32F16F16_SS`; the others go to `gemm`"
    OperandPlace "an atom with `_SS` in its name takes A in shared memory, and one with `_RS` in registers; the sums are in registers"
    BatchLimit "an operand has {0} instructions' worth, and a batch takes {1}; slice it along K"
    NotTheTile "the tensor in shared memory, which is the second, must have the layout of the map's tile"
    NotARing "the ring, which is the second, must have the layout of the map's tile, and then a mode of {0} stages that are a multiple of 128 bytes apart; `shared_layout` takes that mode too"
    BlackwellSwizzle "Hopper's TMA lacks this swizzle; use `shared_layout`"
    KernelMapRank "it needs {0} dimensions, and a kernel's tensor map has at most 5; make one leaf of those that are not tiled"
    BoxCount "the tile takes {0} boxes, and the limit is {1}; `shared_layout` gives the fewest"
    CoordinateReach "an extent is {0}, and a kernel's coordinates reach only 2^31"
    StoredLine "the contiguous mode has {0} elements, and must have a multiple of {1}, since TMA stores 16 bytes at a time and would write past its end"
    ThreadCounts "one operand has tensors for {0} threads and another for {1}"
}
