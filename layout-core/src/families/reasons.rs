// Why a layout of one of the families is refused.

reasons! {
    families:
    SizesDiffer "its size is {0} in the first layout and {1} in the second, and they must be equal"
    NotHeld "no thread of the first layout holds this element of the second"
    CrossesBlocks "only another block holds this element, and blocks share no memory"
    ElementBytes "an element must have 1, 2, 4, 8 or 16 bytes, not {0}"
    NoBlockOperation "SPV_INTEL_2d_block_io has no such instruction for elements of {0} bytes"
    BlockWidth "SPV_INTEL_2d_block_io allows no block {0} wide for elements of {1} bytes"
    BlockHeight "SPV_INTEL_2d_block_io allows no block {0} high at this width; the highest is {1}"
    BlockCount "SPV_INTEL_2d_block_io does not allow {0} such blocks at once; the most is {1}"
    TooManyScales "the plain tensor has {0} scales along a mode that has room for {1}"
    GroupBeforeStart "group {0} reaches offset {1}, before its own start"
    TooFewScales "the plain tensor has {0} scales along a mode that needs at least {1}"
}
