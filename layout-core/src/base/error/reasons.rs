//! Every reason for a refusal, with its message. Compile-time and run-time errors share them.

macro_rules! reasons {
    ($($name:ident $template:literal)*) => {
        /// Why an operation refused. `{0}` and `{1}` in a message stand for the fault's numbers.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Why {
            $(#[doc = concat!("`", $template, "`")] $name,)*
        }

        impl Why {
            #[doc(hidden)]
            pub const ALL: &[Why] = &[$(Why::$name),*];

            #[doc(hidden)]
            pub const fn template(self) -> &'static str {
                match self {
                    $(Why::$name => $template,)*
                }
            }
        }
    };
}

impl Why {
    /// Whether the text could not be read, so that there is no operation to name.
    pub(crate) const fn is_syntax(self) -> bool {
        self as u8 <= Why::NestingLimit as u8
    }
}

reasons! {
    // Notation. These come first, and `NestingLimit` is the last of them.
    Expected "expected {hint}, not {text}"
    NotAKeyword "expected one of {text}"
    Unclosed "this `{text}` is never closed"
    UnknownName "`{text}` is not a name in the notation"
    MisspeltName "`{text}` is not a name in the notation; did you mean `{hint}`?"
    WrittenOtherwise "`{text}` {hint}"
    OperandCount "`{hint}` takes {text}, not {0}"
    IntegerRange "`{text}` does not fit in 64 bits"
    TextLimit "the text is past the limit of {1} bytes"
    NestingLimit "the expression is nested more than {1} deep"

    // Operands of the wrong kind
    NotALayout "expected a layout, `shape:stride`; `make_layout` gives a shape its strides"
    NotAShape "expected a shape: an integer, or a tuple of shapes"
    NotAnInteger "expected an integer"
    NotACoordinate "expected a coordinate: an integer, or a tuple of coordinates"
    NotATiler "expected a tiler: a layout, an integer, `_`, or a tuple of tilers"
    NotAProjection "expected a projection: a tuple with one entry per mode, `X` for those to drop"
    NotStatic "an index, rank or factor must be static, since it decides the result's type"
    NotAnAtom "expected an atom of the right kind, or a tiled copy or MMA made from one"
    Swizzled "this is not defined for a swizzled layout; apply it to the layout under the swizzle"
    CoordinateStrides "this needs integer strides, not coordinate strides such as `1@0`"
    HasStart "a layout that starts at a coordinate cannot be a part of another; use the one inside `starting_at`"
    HasOffset "this would lose the offset of `offset + layout`; use the layout in it: `shape(…):stride(…)`, or in Rust the field `layout`"
    CoordinateFirst "the coordinate comes first, and the layout second"
    MixedStrides "strides along different axes cannot be added up"
    BadAxis "an axis after `@` must be from 0 to 63, and at most 8 may follow one another"

    // Structure
    NotCongruent "the stride is not nested like the shape; give each extent exactly one stride"
    RankMismatch "a tuple of {0} modes stands where {1} are needed"
    TupleForInteger "a tuple stands where the shape has one integer, {0}"
    TooManyModes "{0} modes are given, but the operand has only {1}"
    NoSuchMode "there is no mode {0}: the rank is {1}"
    EmptyRange "the range {0}..{1} holds no mode; its end is not included"
    RankShrinks "the rank is {1} already, which is more than {0}"
    NotAPair "a mode under `_` must have two parts to be unzipped, and it has {0}; give it a tile"

    // Values
    NegativeExtent "the extent {0} is negative"
    NegativeCoordinate "the coordinate {0} is negative"
    OutOfBounds "the coordinate {0} is outside an extent of {1}"
    NestedStart "a mode of several leaves cannot start at {0}; tile it and slice instead"
    Empty "a mode of extent 0 has no elements to index"
    NotPositive "expected a positive integer, not {0}"
    DivisionByZero "division by zero"
    NotDivisible "neither of {0} and {1} divides the other"
    NotAMultiple "{0} is not a multiple of {1}"
    NotAPowerOfTwo "{0} is not a power of two"
    OperandRange "an integer operand is outside the range of `i64`, so its true value is not shown; did a subtraction wrap?"
    Overflow "a size, stride or offset does not fit in 64 bits"

    // Composition, complement and inverses
    Straddles "a tile of {0} straddles a mode of {1}, so no layout gives those offsets; use a tile that divides the mode, or a multiple of it"
    UnevenSteps "steps of {0} cross a mode of {1} unevenly, so no layout gives those offsets; use a stride that divides the mode, or a multiple of it"
    Carries "the tile straddles a mode of {1}: its modes together reach index {0} there, and no layout gives offsets that carry into the next mode"
    MixedSigns "strides of both signs reach across modes, so no layout gives those offsets"
    Overlaps "the stride {0} falls inside the {1} offsets that the smaller strides span; modes must not overlap or interleave"
    Aliases "modes overlap at the stride {0}, so that no layout leads back from their offsets"
    UnnestedStrides "neither of the strides {0} and {1} divides the other, so an offset cannot be split into coordinates"
    LeavesHoles "the stride {0} is not a multiple of the {1} offsets that the smaller strides span, so tiles would leave holes"
    LosesElements "the tiles cover {0} of {1} elements; use a tile that divides the modes it crosses"
    EmptyTile "a tile must have at least one element"
    StrideNotPositive "the stride {0} is not positive"
    RunTimeStrides "run-time strides cannot be put in order; make them static"
    Remainder "a tile of {0} does not divide an extent of {1}"
    SplitsWideElement "the stride {0} neither divides nor is a multiple of the factor {1}"
    RunTimeStrideSplits "the run-time stride {0} is not a multiple of {1}; if it is a unit stride, make it static"
    SpillsWideElement "the small strides together reach {0}, past one wide element of {1}"
    NoUnitStride "no mode has the static stride 1, so there is none to hold the parts of an element"

    // Swizzles
    SwizzleNegative "a swizzle's bit count and base must not be negative, and one is {0}"
    SwizzleOverlaps "a swizzle of {0} bits needs a shift of at least {0}, not {1}"
    SwizzleTooWide "the swizzle reaches bit {0}, and offsets have 62"
    SwizzleOfNegative "a swizzle needs offsets that are not negative, and the lowest is {0}"
    SwizzleSplitsElement "the swizzle moves units of {0}, which are smaller than an element of {1}"
    SwizzleInBytes "this swizzle counts bytes and layouts count elements; convert it with `in_elements`"
    NotASwizzle "expected a layout or a swizzle, `Sw<bits,base,shift>`"
    NotAByteSwizzle "expected a swizzle of byte addresses, `ByteSw<bits,base,shift>`"

    // Partitions
    NoSuchThread "the thread layout has no thread {0}; threads count from 0"
    ThreadsNotCompact "threads and values must each be numbered 0, 1, 2, … with no gap or repeat, and this numbering breaks off at {0} of {1}"
    ScaleVector "a scale covers 16 or 32 values, not {0}"
    ProblemRank "the problem must be (m,n,k) or (m,n,k,batches), and it has {0} modes"
    AtomThreads "the atom needs a multiple of {1} threads, and there are {0}"
    AtomTile "a tile of {0} is not a multiple of the {1} that the atoms cover together; write `_` for just that"
    AtomLanes "one of the atom's operands is laid out for {0} threads, and the atom has {1}"
    AtomRank "each of an atom's operands is a layout of (thread, value), which has 2 modes, not {0}"
    AtomNotStatic "the layouts of an atom must be static and not empty"
    AtomValues "the atom moves {1} values a thread, which does not divide the {0} that each thread has"

    // Linear layouts
    NotLinear "expected a linear layout; `to_linear` converts a CuTe layout"
    NotADimName "expected the name of a dim"
    NotBases "expected a tuple of bases"
    BadName "a dim's name is a letter and then letters, digits and `_`, at most {0} in all"
    RepeatedName "this name is given twice"
    NoSuchDim "the layout has no such dim"
    MissingName "every dim must be named once, and this one is left out"
    UnmatchedName "only one of the two layouts has this dim"
    EntryCount "expected {1} entries, not {0}"
    NotAPermutation "an order must hold each number from 0 to {0} once"
    BasisOutOfRange "{0} does not fit in an out-dim of size {1}"
    NegativeBasis "the basis {0} is negative"
    NotInjective "the layout is not injective: this basis is zero or an XOR of earlier ones"
    NotSurjective "the layout is not surjective: it reaches {0} of {1} outputs"
    DimTooLarge "its size is {0} in the first layout, and only {1} in the second"
    Unreachable "no input of the second layout gives this output of the first"
    SizeChanges "the sizes multiply to {0}, and must multiply to {1}"
    BasesClash "the bases {0} and {1} share a set bit, so their sum is not their XOR"
    SwizzleOffset "the offset {0} under the swizzle makes the map affine, not linear"
    NoSwizzle "the bases {0} and {1} share a set bit, and no `Sw<B,M,S>` parts all that do"
    NotHardwareDims "the in-dims must be `register`, `lane` and, if any more, `warp` and `block`"
    SizesDiffer "its size is {0} in the first layout and {1} in the second, and they must be equal"
    NotHeld "no thread of the first layout holds this element of the second"
    CrossesBlocks "only another block holds this element, and blocks share no memory"
    ElementBytes "an element must have 1, 2, 4, 8 or 16 bytes, not {0}"
    KWidth "it must be 1, 2 or 4"
    SubgroupSize "it must be {0}"
    BlockTooSmall "a block of {0} elements leaves some of the {1} lanes without one"
    NoBlockOperation "SPV_INTEL_2d_block_io has no such instruction for elements of {0} bytes"
    BlockWidth "SPV_INTEL_2d_block_io allows no block {0} wide for elements of {1} bytes"
    BlockHeight "SPV_INTEL_2d_block_io allows no block {0} high at this width; the highest is {1}"
    BlockCount "SPV_INTEL_2d_block_io does not allow {0} such blocks at once; the most is {1}"
    MalformedText "this was expected at line {0}, column {1}"
    DimLimit "{0} dims are past the limit of {1}"
    BitLimit "sizes that multiply to 2^{0} are past the limit of 2^{1}"

    // Checks. `{a}`, `{b}`, … stand for the parts of a witness.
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
    NeedsStatic "an operand has run-time leaves, so the build cannot settle this; use the `check_` form"

    // Origins. `{name}` is the parameter that the second number stands for.
    OriginRank "the origin has {0} entries, and the layout has {1} modes"
    OriginNotFlat "the origin must be one integer"
    OriginOutside "the origin {0} is not from 0 to the mode's size, {1}"
    TileRank "the tile's extent must be {0} integers, one for each mode"
    StartRank "the tile's start must be {0} integers, one for each mode"
    NegativeTile "the tile's extent {0} is negative"
    NegativeStart "the tile's start {0} is negative"
    TileNesting "the layout must be flat, or have two modes that are each an integer or a pair of integers"
    ParameterNotInteger "`{name}` must be an integer"
    ParameterNegative "`{name}` is {0}, and must not be negative"
    RowsAndColumns "a mode of the atom's values runs along both rows and columns"
    CrossesThreads "some element belongs to one thread as C and to another as A; it must go through shared memory or a shuffle"

    // Tensors
    BufferTooShort "the layout reaches offset {0}, and the buffer has {1} elements"
    BeforeBuffer "the layout reaches offset {0}, before the buffer; say where offset 0 is, with `Tensor::starting_at`"
    AddressMisaligned "the address must be a multiple of {1} bytes, and it is {0} past one"
    FragmentMisaligned "a view of a fragment is not aligned for elements of {0} bytes; recast the fragment itself"
    RepeatedMode "mode {0} is named twice, which would reach past the tensor"
    NotNarrow "the offsets run from {0} to {1}, which a `u32` does not hold"
    PastEdge "element {0} of this tile lies past the edge of its tensor"
    SizeMismatch "one has {0} elements and the other {1}"
    NestedOnRagged "a ragged tensor takes flat tuples, with an entry for each top-level mode and no `_` in a tiler"
    SharedParts "{1} threads have only {0} distinct shares, so these cannot be mutable"
    SharedBytes "this would cut a byte in two; it needs whole pairs of 4-bit elements"
    NoVectors "this needs runs of {1} neighbouring elements, each starting at a multiple of {1}, and the types show only {0}; a run-time stride can be a `Multiple`"
    NotKnownAligned "the tensor is not known to start at a multiple of {0} bytes; see `assume_aligned`"
    InstructionCount "{0} and {1} elements are not the two sides of the same number of instructions"
    TooManyScales "the plain tensor has {0} scales along a mode that has room for {1}"
    TooFewScales "the plain tensor has {0} scales along a mode that needs at least {1}"
    ThreadCounts "one operand has tensors for {0} threads and another for {1}"
    FragmentLimit "a fragment of {0} elements is past the limit of {1}"
    FragmentShape "the operands must be (V,M,K), (V,N,K) and (V,M,N), with the atom's V; one mode has {0} where {1} are needed"
    SwizzledArray "an array has strides, and no strides give a swizzle's offsets; copy to a plain tensor first"
    NoSingleStride "the leaves do not coalesce, so no one stride steps through them; `flatten` gives each an axis"

    // Ascend
    NotATag "`tag` must be Vector, RowMajor, ColumnMajor, zN, nZ, zZ, nN, L0C, Weight4BitnZ or zNUnAlign"
    NotAScaleTag "the `tag` of scales must be RowMajor, ColumnMajor, zZ or nN"
    NotASide "`side` must be A or B"
    NotAPosition "`position` must be GM or L1"
    ElementBits "`bits` is {0}, and must be 4, 8, 16, 32 or 64"
    BitsNotStatic "`bits` must be a static integer, since it decides the fractal's shape"

    // Limits
    SearchLimit "a search of {0} steps, which is the limit, did not settle this; check a smaller part of the layout"
    RankLimit "a tuple of {0} modes is past the limit of {1}"
    LeafLimit "{0} leaves are past the limit of {1}"
    DepthLimit "a depth of {0} is past the limit of {1}"
    ElementLimit "{0} elements are past the limit of {1} that can be listed"
    NotFixed "this needs a static value, and it depends on a run-time leaf; Rust's integers are run-time, so write static ones in `shape!` or `layout!`"
    TypeMismatch "the layout does not have the structure and static values of the type"
    LeafDoesNotFit "a run-time leaf does not fit in the type that would hold it"
}
