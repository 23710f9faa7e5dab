// What a search finds wrong. `{a}`, `{b}`, … stand for the parts of a witness.

reasons! {
    search:
    Collides "the coordinates {a} and {b} both have the offset {c}"
    Hole "no coordinate has the offset {0}, and a compact layout has each of 0..{1}"
    OutsideBuffer "it reaches the offset {0}, which is outside 0..{1}"
    SizeDiffers "the sizes differ: {0} and {1}"
    OffsetDiffers "at index {0}, the coordinate {a} of the first has the offset {b}, and the coordinate {c} of the second has {d}"
    NotThreadsAndValues "expected a layout of (thread, value), which has at least 2 modes, not {0}"
    OwnedTwice "(thread, value) {a} and {b} both own the element {c}"
    Unowned "no thread owns the element {a}"
    OwnsOutside "a thread owns the index {0}, which is outside the tile's {1} elements"
    RaggedVectors "vectors of {0} do not divide the {1} elements along which they run"
    NotContiguous "the neighbours {a} and {b} in a vector have the offsets {c} and {d}; the widest vector here is {1}"
    Misaligned "the vector at {a} starts at the offset {b}, which is not a multiple of {c}; the widest vector here is {1}"
    AccessWidth "an access of {0} elements of {1} bits is not one instruction; both must be powers of two, with at most 128 bits in all"
    BankConflict "{0}-way bank conflict: at value {a}, threads {b} and {c} reach different words of bank {1}, at the offsets {d} and {e}; try {f}"
    SearchLimit "a search of {0} steps, which is the limit, did not settle this; check a smaller part of the layout"
}
