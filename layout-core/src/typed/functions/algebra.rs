//! Composition, complements, inverses and recasting.

super::functions! {
    /// `outer ∘ tiler`: the layout that picks from `outer` the elements that `tiler` names.
    ///
    /// **Law:** `R(c) = outer(tiler(c))` at every coordinate `c` of `tiler`, the last mode of `outer` being
    /// unbounded and `outer(-i)` being `-outer(i)`.
    ///
    /// A tuple of tilers composes mode by mode, and drops the modes that it does not reach. An integer `n`
    /// stands for `n:1`, and `_` keeps a mode. A [`Swizzle`](crate::Swizzle) for `outer` swizzles a layout.
    /// A swizzle or a swizzled layout for `tiler` gives a layout under another swizzle.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let result = composition(layout!((6,2):(8,2)), layout!((4,3):(3,1)));
    /// assert_eq!(result.to_string(), "((_2,_2),_3):((_24,_2),_8)");
    /// assert!(try_composition(layout!((4,6,8):(2,3,5)), layout!(6:3)).is_err());
    /// ```
    ///
    /// # Refuses
    /// A tile that straddles a mode of `outer`, steps that cross one unevenly, or modes of `tiler` that
    /// together carry into the next. With run-time leaves the structure is fixed before the values are
    /// known, so it refuses more. Also two swizzles, and one whose bits `outer` would scatter.
    #[doc(alias("compose", "make_composed_layout"))]
    composition try_composition(outer: A, tiler: T) -> layout;

    /// The same offsets under another shape: the [`composition`] with its column-major layout.
    ///
    /// **Law:** `R(i) = L(i)`.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(with_shape(layout!((4,4):(4,1)), shape!(8, 2)).to_string(), "((_4,_2),_2):((_4,_1),_2)");
    /// ```
    ///
    /// # Refuses
    /// What that composition refuses.
    with_shape try_with_shape(layout: L, shape: Shape) -> layout;

    /// The layout that repeats `layout` through the offsets it leaves out, until it covers `target`: a
    /// size, a shape, or `Wild` for the layout's own cosize.
    ///
    /// **Law:** `R` is increasing, and `L(i) + R(j)` never repeats, broadcasts aside. If each stride of `L` is
    /// a multiple of what the smaller ones span, those sums are `0..n` for an `n` of at least the target's
    /// size. Otherwise a hole that no whole repeat fills is left empty.
    ///
    /// As in CuTe, a run-time extent of 1 counts as a mode, so its stride shapes the result where that of
    /// a static one does not.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(complement(layout!(4:2), Const::<24>).to_string(), "(_2,_3):(_1,_8)");
    /// ```
    ///
    /// # Refuses
    /// Modes that overlap or interleave, a negative stride, several run-time strides, a swizzle, or a
    /// shape whose modes the repeats would not cover.
    complement try_complement(layout: L, target: Target) -> layout;

    /// From offsets back to 1-D indices, for as long as the offsets run 0, 1, 2, … without a gap.
    ///
    /// **Law:** `L(R(i)) = i` for every `i` below `size(R)`.
    ///
    /// **It may leave modes out, and does not say so:** those after a gap, and those whose stride is 0,
    /// negative or a run-time value. To invert the whole layout or be refused, use [`full_inverse`].
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(right_inverse(layout!((4,8):(8,1))).to_string(), "(_8,_4):(_4,_1)");
    ///
    /// let (m, k) = (4u32, 8u32);
    /// assert_eq!(right_inverse(layout!((m,k):(k,1))).size(), 8); // one row of the 32 elements
    /// ```
    ///
    /// # Refuses
    /// An empty layout, or coordinate strides. Under a swizzle: an offset other than a static 0, and an
    /// inverse that is not `Sw o layout`.
    right_inverse try_right_inverse(layout: L) -> layout;

    /// From each offset of a bijection onto `0..size` back to its 1-D index.
    ///
    /// **Law:** `size(R) = size(L)`, and `R(L(i)) = L(R(i)) = i` for every `i` below it. Run-time strides
    /// are put in order by their values. [`idx2crd`](fn@crate::idx2crd) makes the index a coordinate.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let (m, k) = (4u32, 8u32);
    /// let matrix = layout!((m,k):(k,1));
    /// assert_eq!(idx2crd(full_inverse(matrix).at(21), matrix).to_array(), [2, 5]);
    /// assert!(try_full_inverse(layout!((m,k):(9,1))).is_err());
    /// ```
    ///
    /// # Refuses
    /// A layout that skips or repeats an offset, and what [`right_inverse`] refuses.
    #[doc(alias("inverse"))]
    full_inverse try_full_inverse(layout: L) -> layout;

    /// The 1-D indices that move only along broadcasts, which are the static strides of 0.
    ///
    /// **Law:** `L(R(i)) = L(0)`, and `size(R)·size(filter_zeros(L)) = size(L)`.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(nullspace(layout!((2,4,3):(0,1,0))).to_string(), "(_2,_3):(_1,_8)");
    /// ```
    ///
    /// # Refuses
    /// An empty layout.
    nullspace try_nullspace(layout: L) -> layout;

    /// From every offset of the layout back to a 1-D index that has it.
    ///
    /// **Law:** `L(R(L(i))) = L(i)`, so that `R(L(i)) = i` if `L` is injective. If modes overlap, an
    /// index may lie past `size(L)`, on its unbounded last mode.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let spaced = layout!((4,2):(2,16));
    /// assert!((0..8).all(|i| left_inverse(spaced).at(spaced.at(i)) == i));
    /// ```
    ///
    /// # Refuses
    /// Strides that are negative, not static or do not divide one another, and overlaps in any mode but
    /// the last. A run-time extent of 1 whose stride the other modes reach. Under a swizzle, what
    /// [`right_inverse`] refuses.
    left_inverse try_left_inverse(layout: L) -> layout;

    /// The 1-D indices of the longest static run that is contiguous in both layouts.
    ///
    /// **Law:** for every `i` below `size(R)`, `R(i)` is an index of both and `A(R(i)) = B(R(i)) = i`, before
    /// any swizzle, unless a layout is empty. A swizzle cuts the run to what it keeps together, even if both
    /// layouts have the same one.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(max_common_layout(layout!((4,8):(8,1)), layout!((4,8):(16,1))).to_string(), "_8:_4");
    /// ```
    ///
    /// # Refuses
    /// Coordinate strides, and an `a` whose size turns out at run time to be too small for the run.
    max_common_layout try_max_common_layout(a: A, b: B) -> layout;

    /// The size of [`max_common_layout`]: how many elements a copy could move at once.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(max_common_vector(layout!((4,8):(8,1)), layout!((4,8):(16,1))), 8);
    /// ```
    ///
    /// # Refuses
    /// As [`max_common_layout`] does.
    max_common_vector try_max_common_vector(a: A, b: B) -> integer;

    /// The layout under a swizzle, without the offset between the two. Any other layout stays as it is.
    ///
    /// **Law:** `L` is `get_swizzle_portion(L) o offset o R`. The offset is 0 unless `L` was given one or
    /// is a slice or a tile.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let tile = layout!(Sw<3,3,3> o (8,64):(64,1));
    /// assert_eq!(get_nonswizzle_portion(tile).to_string(), "(_8,_64):(_64,_1)");
    /// ```
    get_nonswizzle_portion try_get_nonswizzle_portion(layout: L) -> layout;

    /// The swizzle of a layout. If it has none, that is `Sw<0,4,3>`, which changes nothing.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(get_swizzle_portion(layout!(Sw<3,3,3> o (8,64):(64,1))).to_string(), "Sw<3,3,3>");
    /// ```
    get_swizzle_portion try_get_swizzle_portion(layout: L) -> value;

    /// The same memory in elements that are `factor` times as wide.
    ///
    /// **Law:** the offsets of `R` are those of `L`, divided by `factor` and rounded down. A negative
    /// stride is treated as its magnitude, and keeps its sign.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(upcast(layout!((8,16):(16,1)), Const::<4>).to_string(), "(_8,_4):(_4,_1)");
    /// ```
    ///
    /// # Refuses
    /// A factor that is not static and positive, a stride that neither divides it nor is a multiple of
    /// it, a run-time stride that is no multiple of it, and small strides that together reach past one
    /// wide element.
    upcast try_upcast(layout: L, factor: N) -> layout;

    /// The same memory in elements that are `factor` times as narrow.
    ///
    /// **Law:** the offsets of `R` are `factor·L(i) + j` for each `j` below `factor`.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(downcast(layout!((8,4):(4,1)), Const::<4>).to_string(), "(_8,_16):(_16,_1)");
    /// ```
    ///
    /// # Refuses
    /// A factor that is not static and positive, or a layout with no static stride of 1.
    downcast try_downcast(layout: L, factor: N) -> layout;

    /// The same memory in elements of `to_bits`, for a layout of elements of `from_bits`. Neither need divide the other.
    ///
    /// **Law:** it is [`upcast`] to the least common multiple of the widths, and [`downcast`] from there.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let result = recast_layout(layout!((4,64):(64,1)), Const::<6>, Const::<8>);
    /// assert_eq!(result.to_string(), "(_4,_48):(_48,_1)");
    /// ```
    ///
    /// # Refuses
    /// Widths that are not static and positive, and what those two refuse. If neither width divides the
    /// other, also a layout that is not made of whole common multiples.
    recast_layout try_recast_layout(layout: L, from_bits: From, to_bits: To) -> layout;
}
