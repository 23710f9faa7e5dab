//! Making layouts, and comparing and dividing shapes.

super::functions! {
    /// The layout `shape:stride`.
    ///
    /// With [`LayoutLeft`](crate::LayoutLeft) or [`LayoutRight`](crate::LayoutRight) for the stride it is
    /// dense, and a static extent of 1 gets the stride 0. Two layouts become the two modes of one.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(make_layout(shape!(2, 3), LayoutRight).to_string(), "(_2,_3):(_3,_1)");
    /// assert!(try_make_layout((-2, 3), (1, 2)).is_err());
    /// ```
    ///
    /// # Refuses
    /// A stride that is not nested like the shape, a negative extent, or a size or offset past 64 bits.
    #[doc(alias("row_major", "column_major", "col_major", "GenRowMajor", "GenColMajor"))]
    make_layout try_make_layout(shape: Shape, stride: Stride) -> layout = make_layout(shape: Shape, (stride,): (Stride,));

    /// The dense layout whose strides grow with `order`.
    ///
    /// **Law:** it is a bijection onto `0..size`. Run-time entries of `order` count as largest.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let result = make_ordered_layout(shape!(2, 3, 4), coord!(1, 2, 0));
    /// assert_eq!(result.to_string(), "(_2,_3,_4):(_4,_8,_1)");
    /// ```
    ///
    /// # Refuses
    /// An order with another rank than the shape.
    make_ordered_layout try_make_ordered_layout(shape: Shape, order: Order) -> layout;

    /// The dense layout with the same shape, the same order of strides, and the same broadcasts.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(make_layout_like(layout!((4,8):(100,2))).to_string(), "(_4,_8):(_8,_1)");
    /// ```
    ///
    /// # Refuses
    /// Coordinate strides.
    #[doc(alias("compact_order"))]
    make_layout_like try_make_layout_like(layout: L) -> layout;

    /// The dense layout for registers that hold a thread's share. Mode 0 comes first and keeps its broadcasts, and the
    /// others follow in the order of their strides.
    ///
    /// **Law:** it has the operand's sizes, and its offsets are 0, 1, 2, …. For a shape, a single mode or a run-time
    /// extent, it is column-major.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(make_fragment_like(layout!((8,4,2):(1,1024,64))).to_string(), "(_8,_4,_2):(_1,_16,_8)");
    /// ```
    ///
    /// # Refuses
    /// Coordinate strides.
    make_fragment_like try_make_fragment_like(operand: T) -> layout;

    /// The layout that maps each coordinate to itself, through coordinate strides such as `1@0`.
    ///
    /// Tile it as you tile the data, and [`crd2idx`](fn@crate::crd2idx) tells which element a place holds.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let tiles = zipped_divide(make_identity_layout(shape!(8, 8)), shape!(2, 4));
    /// assert_eq!(crd2idx(((1, 0), (3, 1)), tiles).to_array(), [7, 4]);
    /// ```
    ///
    /// # Refuses
    /// A negative extent, or a depth above 8.
    make_identity_layout try_make_identity_layout(shape: Shape) -> layout;

    /// The coordinate layout that starts at `start`: what a tile of a coordinate tensor holds.
    ///
    /// **Law:** `R(c) = start + L(c)`. Slices and tiles of it take their offsets into the start.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let tile = starting_at(coord!(32, 8), make_identity_layout(shape!(4, 4)));
    /// assert_eq!(crd2idx((1, 2), tile).to_array(), [33, 10]);
    /// ```
    ///
    /// # Refuses
    /// A start that is nested unlike the strides' axes, and a layout that has a swizzle or a start.
    starting_at try_starting_at(start: Start, layout: L) -> layout;

    /// The swizzle of elements that does what a [`ByteSwizzle`](crate::ByteSwizzle) does to their addresses.
    ///
    /// **Law:** `R(i)·bytes = swizzle(i·bytes)`.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(in_elements(layout!(ByteSw<3,4,3>), Const::<16>).to_string(), "Sw<3,3,3>");
    /// ```
    ///
    /// # Refuses
    /// A width that is no static power of two, or a swizzle that would split an element.
    in_elements try_in_elements(swizzle: Sw, element_bits: Bits) -> value;

    /// Whether every coordinate of the shape `a` is one of the shape `b`, and their sizes are equal.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert!(compatible(shape!(6, 4), shape!((2, 3), 4)));
    /// assert!(!compatible(shape!((2, 3), 4), shape!(6, 4)));
    /// ```
    compatible try_compatible(a: A, b: B) -> truth;

    /// Whether two tuples or layouts are nested alike.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert!(congruent(shape!(6, (1, 4)), (0, (5, 5))));
    /// ```
    congruent try_congruent(a: A, b: B) -> truth;

    /// Whether `a` is nested like `b`, but for integers that stand for whole tuples: whether it could be a coordinate of `b`.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert!(weakly_congruent((1, 1), shape!(4, (2, 3))));
    /// assert!(!weakly_congruent(shape!(4, (2, 3)), (1, 1)));
    /// ```
    weakly_congruent try_weakly_congruent(a: A, b: B) -> truth;

    /// Whether a tiler divides a shape with no remainder. A tuple goes mode by mode.
    ///
    /// **Law:** the tiles that [`ceil_div`] counts hold as many elements as the shape.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert!(evenly_divides(shape!(128, 96), shape!(64, 32)));
    /// assert!(!evenly_divides(shape!(2, 8), shape!(16,)));
    /// ```
    ///
    /// # Refuses
    /// What [`ceil_div`] refuses.
    evenly_divides try_evenly_divides(shape: Shape, tiler: T) -> truth;

    /// The greatest common divisor of two integers, which is not negative.
    ///
    /// **Law:** it divides both, and so does every other common divisor divide it.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(gcd(Const::<224>, Const::<64>).to_string(), "_32");
    /// ```
    gcd try_gcd(a: A, b: B) -> integer;

    /// The least common multiple of two integers, which is not negative.
    ///
    /// **Law:** `gcd(a, b)·lcm(a, b) = |a·b|`.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(lcm(6, Const::<15>).to_string(), "30");
    /// ```
    ///
    /// # Refuses
    /// A result past 64 bits.
    lcm try_lcm(a: A, b: B) -> integer;

    /// Divides a shape mode by mode and rounds up: the number of tiles along each.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(ceil_div(shape!(100, 64), shape!(32, 8)).to_string(), "(_4,_8)");
    /// ```
    ///
    /// # Refuses
    /// A divisor of 0, a negative extent, or more divisors than modes.
    ceil_div try_ceil_div(a: A, b: B) -> value;

    /// Takes `b` out of the shape `a`: mode by mode for a tuple, and from the left for an integer.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(shape_div(shape!(4, 6), Const::<8>).to_string(), "(_1,_3)");
    /// ```
    ///
    /// # Refuses
    /// A pair of which neither divides the other, or tuples of different ranks.
    shape_div try_shape_div(a: A, b: B) -> value;
}
