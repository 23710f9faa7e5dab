// Why an operation of the algebra refuses.

reasons! {
    algebra:
    // Operands of the wrong kind
    NotALayout "expected a layout, `shape:stride`; `make_layout` gives a shape its strides"
    NotAShape "expected a shape: an integer, or a tuple of shapes"
    NotACoordinate "expected a coordinate: an integer, or a tuple of coordinates"
    NotATiler "expected a tiler: a layout, an integer, `_`, or a tuple of tilers"
    NotAProjection "expected a projection: a tuple with one entry per mode, `X` for those to drop"
    NotStatic "an index, rank or factor must be static, since it decides the result's type"
    NotAnAtom "expected an atom of the right kind, or a tiled copy or MMA made from one"
    Swizzled "this is not defined for a swizzled layout; `get_nonswizzle_portion` gives the layout under the swizzle"
    CoordinateStrides "this needs integer strides, not coordinate strides such as `1@0`"
    HasStart "a layout that starts at a coordinate cannot be a part of another; use the one inside `starting_at`"
    HasOffset "this would lose the offset of `offset + layout`; use the layout in it: `shape(…):stride(…)`, or in Rust the field `layout`, or a method of `Placed`"
    CoordinateFirst "the coordinate comes first, and the layout second"
    MixedStrides "strides along different axes cannot be added up"
    BadAxis "an axis after `@` must be from 0 to 63, and at most 8 may follow one another"

    // Structure
    NotCongruent "the stride is not nested like the shape; give each extent exactly one stride"
    RankMismatch "a tuple of {0} modes stands where {1} are needed"
    TupleForInteger "a tuple stands where the shape has one integer, {0}"
    TooManyModes "{0} modes are given, but the operand has only {1}"
    EmptyRange "the range {0}..{1} holds no mode; its end is not included"
    RankShrinks "the rank is {1} already, which is more than {0}"
    NotAPair "a mode under `_` must have two parts to be unzipped, and it has {0}; give it a tile"

    // Values
    NegativeExtent "the extent {0} is negative"
    NegativeCoordinate "the coordinate {0} is negative"
    NestedStart "a mode of several leaves cannot start at {0}; tile it and slice instead"
    Empty "a mode of extent 0 has no elements to index"
    DivisionByZero "division by zero"
    NotDivisible "neither of {0} and {1} divides the other"
    NotAMultiple "{0} is not a multiple of {1}"

    // Composition, complement and inverses
    Straddles "a tile of {0} straddles a mode of {1}; use a tile that divides the mode, or a multiple of it"
    UnevenSteps "steps of {0} cross a mode of {1} unevenly; use a stride that divides the mode, or a multiple of it"
    Carries "the tile straddles a mode of {1}: its modes together reach index {0} there, and carry into the next mode"
    MixedSigns "strides of both signs reach across modes, where one would borrow from the next"
    Overlaps "the stride {0} falls inside the {1} offsets that the smaller strides span; modes must not overlap or interleave"
    Aliases "modes overlap at the stride {0}, so an offset cannot be split into coordinates"
    UnitAmongOthers "a run-time extent of 1 has the stride {0}, which the other modes reach; make that extent static, or leave its mode out"
    UnitInTile "a run-time extent of 1 in the tile counts its stride, so that tiles cover {0} elements for {1}; make that extent static, or leave its mode out"
    NotBijective "the offsets must be 0..{1}, each once, and the modes that nest give only 0..{0}; `right_inverse` inverts a part"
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
    BackwardUnitStride "the stride -1 is negative, so the parts of a wide element would lie backwards; only a stride of 1 can be recast"
    NoUnitStride "no mode has the static stride 1, so there is none to hold the parts of an element"

    // Swizzles
    SwizzleOfNegative "a swizzle needs offsets that are not negative, and the lowest is {0}"
    SwizzleSplitsElement "the swizzle moves units of {0}, which are smaller than an element of {1}"
    SwizzleInBytes "this swizzle counts bytes and layouts count elements; convert it with `in_elements`"
    SwizzleScattered "a swizzle passes only through a layout that keeps its two runs of {0} bits whole, and apart from all other offsets"
    SwizzleEscapes "the swizzle takes offsets out of 0..{0}, the run that the layout under it covers"
    TwoSwizzles "a layout holds one swizzle; linear layouts hold any number: `compose(to_linear(inner), reshape_ins(to_linear(outer), (offset), (size)))`"
    OffsetNotZero "the offset after `o` is {0}, and this needs a static 0 there"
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
    ValuesNotShared "all {0} threads of this atom name the same values, so the thread-value layout must have stride 0 across them"
    AtomValues "the atom moves {1} values a thread, which does not divide the {0} that each thread has"

    // Origins. `{name}` is the parameter that the second number stands for.
    OriginRank "the origin has {0} entries, and the layout has {1} modes"
    OriginNotFlat "the origin must be one integer"
    OriginOutside "the origin {0} is not from 0 to the mode's size, {1}"
    TileRank "the tile's extent must be {0} integers, one for each mode"
    StartRank "the tile's start must be {0} integers, one for each mode"
    NegativeTile "the tile's extent {0} is negative"
    NegativeStart "the tile's start {0} is negative"
    TileNesting "the layout must be flat, or have two modes that are each an integer or a pair of integers"
    TileNotABox "the tiler and the coordinate must each be {0} integers, one for each mode"
    ParameterNotInteger "`{name}` must be an integer"
    ParameterNegative "`{name}` is {0}, and must not be negative"
    RowsAndColumns "a mode of the atom's values runs along both rows and columns"
    CrossesThreads "some element belongs to one thread as C and to another as A; it must go through shared memory or a shuffle"

    // Tensors
    RepeatedMode "mode {0} is named twice, which would reach past the tensor"
    SizeMismatch "one has {0} elements and the other {1}"
    FragmentLimit "a fragment of {0} elements is past the limit of {1}"
    FragmentShape "the operands must be (V,M,K), (V,N,K) and (V,M,N), with the atom's V; one mode has {0} where {1} are needed"

    // Ascend
    NotATag "`tag` must be Vector, RowMajor, ColumnMajor, zN, nZ, zZ, nN, L0C, Weight4BitnZ or zNUnAlign"
    NotAScaleTag "the `tag` of scales must be RowMajor, ColumnMajor, zZ or nN"
    NotASide "`side` must be A or B"
    NotAPosition "`position` must be GM or L1"
    ElementBits "`bits` is {0}, and must be 4, 8, 16, 32 or 64"
    BitsNotStatic "`bits` must be a static integer, since it decides the fractal's shape"

    // Shared memory
    NotWholePatterns "the major mode has {0} bits and the other {1} elements, and they must be multiples of 128 and of 8"

    // Limits
    RankLimit "a tuple of {0} modes is past the limit of {1}"
    DepthLimit "a depth of {0} is past the limit of {1}"
    NotFixed "this needs a static value, and it depends on a run-time leaf; Rust's integers are run-time, so write static ones in `shape!` or `layout!`"
}
