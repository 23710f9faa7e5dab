// Why a tensor, or a view of one, is refused.

reasons! {
    tensor:
    BufferTooShort "the layout reaches offset {0}, and the buffer has {1} elements"
    BeforeBuffer "the layout reaches offset {0}, before the buffer; say where offset 0 is, with `Tensor::starting_at`"
    AddressMisaligned "the address must be a multiple of {1} bytes, and it is {0} past one"
    FragmentMisaligned "a view of a fragment is not aligned for elements of {0} bytes; recast the fragment itself"
    NotNarrow "the offsets run from {0} to {1}, which a `u32` does not hold"
    PastEdge "element {0} of this tile lies past the edge of its tensor"
    NestedOnRagged "a ragged tensor takes flat tuples, with an entry for each top-level mode and no `_` in a tiler"
    NoCoordinates "this tensor has no coordinates; call `with_coordinates` before you cut it"
    SharedParts "{1} threads have only {0} distinct shares, so these cannot be mutable"
    SharedBytes "this would cut a byte in two; it needs whole pairs of 4-bit elements"
}
