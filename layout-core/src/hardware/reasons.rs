// What the hardware cannot read. `{a}` is a layout that would do, in few letters, since an `Error` has little room.

reasons! {
    hardware:
    NoSuchSwizzle "the hardware lacks this swizzle for elements of {0} bits; try {a}"
    OperandRank "expected one instruction's operand, with the two modes (MN, K), and not {0} modes"
    OperandDepth "an instruction takes 256 bits along K, and not {0} elements of {1} bits"
    OperandRows "M or N is {0}, and must be a multiple of {1} up to 256"
    MajorOrWidth "no instruction reads elements of {0} bits in this major mode; try {a}"
    NotCanonical "the hardware would read {b} at the offset {0}, and the layout has it at {1}, both before any swizzle; try {a}"
    DescriptorField "a {b} of {0} elements must be a multiple of 16 bytes in 0..2^18; try {a}"
    OffPattern "under a swizzle, an operand must start on the first line of a pattern of {0} bytes, keep within its lines of {1}, and step by whole patterns; try {a}"
    PastSharedMemory "it ends at byte {0}, and a descriptor reaches only 2^18"
    BufferAddress "the buffer's address is {0}, and must be a multiple of {1} from 0 on"
    MapBits "a tensor map has elements of 8, 16, 32 or 64 bits, and not {0}"
    MapBlocks "1 to 16 blocks can share a tile, and not {0}"
    MapOffset "the global layout must have no swizzle, and neither layout an offset"
    MapTile "the tile must have 1 to {0} modes and the shared layout's {1} elements, which must be some"
    TileStraddles "in mode {0}, a tile of {1} must take whole leaves of the global layout and then divide one"
    SharedStraddles "the shared layout's leaves do not line up with the tile's modes; try {a}"
    NoLine "shared memory must start with a run along a leaf of the global layout that has the stride 1; try {a}"
    BoxLine "a line of the box has {0} bytes, and must be a multiple of 16; try {a}"
    SwizzledLine "a line of the box has {0} bytes, and under this swizzle must have {1}; try {a}"
    BoxStart "a box starts {0} elements into shared memory, and each must start on a multiple of 128 bytes from 0 on; try {a}"
    BoxShare "{0} blocks cannot share a side of {1} evenly"
    MapRank "it needs {0} dimensions, and a tensor map has 5; only modes that are not tiled can be folded into one"
    MapExtent "in mode {a}, the extent {0} must be from 1 to 2^32"
    MapStride "in mode {a}, the stride of {0} elements of {1} bits must be a multiple of 16 bytes in 0..2^40"
}
