//! Measuring a layout, and rearranging its modes.

super::functions! {
    /// The number of coordinates of a layout or shape: the product of its extents. Of a tiled copy or
    /// MMA, it is the number of threads.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(size(layout!((4,(2,8)):(2,(1,8)))), 64);
    /// ```
    ///
    /// # Refuses
    /// A shape with a negative extent, or one whose size overflows.
    size try_size(operand: T) -> integer = size(operand: T, (): ());

    /// The number of top-level modes of a layout or tuple. An integer has one.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(rank(shape!(4, (2, 8))), 2);
    /// ```
    rank try_rank(operand: T) -> integer = rank(operand: T, (): ());

    /// How deeply a layout or tuple is nested: 0 for an integer, 1 for a flat tuple.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(depth(shape!(4, (2, 8))), 2);
    /// ```
    depth try_depth(operand: T) -> integer = depth(operand: T, (): ());

    /// CuTe's cosize: `1 + Σ (extent − 1)·|stride|`, or 0 for an empty layout. A run-time extent whose stride
    /// is a static 0 is passed over, even if it is 0, so that it cannot make a static cosize a run-time one.
    ///
    /// It ignores a swizzle and the signs of strides, so it is not the memory that a layout needs.
    /// [`Layout::offset_range`](crate::Layout::offset_range) is.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(cosize(layout!((4,2):(1,10))), 14);
    /// ```
    cosize try_cosize(layout: L) -> integer;

    /// The bytes that a buffer needs for this layout, with elements of `bits`.
    ///
    /// **Law:** it is `cosize·bits/8`, rounded up. Under a swizzle it reaches to the end of the last block of offsets
    /// that the swizzle mixes, so every offset lies below it, which CuTe does not promise.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(size_in_bytes(layout!((8,64):(72,1)), Const::<16>).to_string(), "_1136");
    /// ```
    ///
    /// # Refuses
    /// Coordinate strides, and a width that is not positive.
    size_in_bytes try_size_in_bytes(layout: L, bits: Bits) -> integer;

    /// The size of each top-level mode of a layout or shape.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(product_each(shape!(4, (2, 8))).to_string(), "(_4,_16)");
    /// ```
    product_each try_product_each(operand: T) -> value;

    /// The mode at a static index, or at a tuple of indices that descends a level each.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(get(layout!((4,(2,8)):(2,(1,8))), coord!(1, 0)).to_string(), "_2:_1");
    /// ```
    ///
    /// # Refuses
    /// An index past the rank, or one that is not static.
    get try_get(layout: L, path: Path) -> layout;

    /// The top-level modes at a tuple of static indices, in that order.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(select(layout!((2,3,5):(1,2,6)), coord!(2, 0)).to_string(), "(_5,_2):(_6,_1)");
    /// ```
    ///
    /// # Refuses
    /// An index past the rank, or one that is not static.
    #[doc(alias("permute", "transpose"))]
    select try_select(layout: L, indices: Indices) -> layout;

    /// The top-level modes `begin..end`.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(take(layout!((2,3,5):(1,2,6)), Const::<1>, Const::<3>).to_string(), "(_3,_5):(_2,_6)");
    /// ```
    ///
    /// # Refuses
    /// A range that is empty, past the rank, or not static.
    take try_take(layout: L, begin: Begin, end: End) -> layout;

    /// Nests the top-level modes `begin..end` as one. Each 1-D index keeps its offset.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let result = group(layout!((2,3,5):(1,2,6)), Const::<0>, Const::<2>);
    /// assert_eq!(result.to_string(), "((_2,_3),_5):((_1,_2),_6)");
    /// ```
    ///
    /// # Refuses
    /// A range that is empty, past the rank, or not static.
    #[doc(alias("group_modes"))]
    group try_group(layout: L, begin: Begin, end: End) -> layout;

    /// Makes each leaf a top-level mode. Each 1-D index keeps its offset.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(flatten(layout!((4,(2,8)):(2,(1,8)))).to_string(), "(_4,_2,_8):(_2,_1,_8)");
    /// ```
    #[doc(alias("flatten_to_tuple"))]
    flatten try_flatten(layout: L) -> layout;

    /// Adds the layout `mode` as a last top-level mode.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(append(layout!(3:1), layout!(4:3)).to_string(), "(_3,_4):(_1,_3)");
    /// ```
    ///
    /// # Refuses
    /// A swizzled `mode`, or a result that overflows.
    append try_append(layout: L, mode: M) -> layout;

    /// Adds the layout `mode` as a first top-level mode.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(prepend(layout!(3:1), layout!(4:3)).to_string(), "(_4,_3):(_3,_1)");
    /// ```
    ///
    /// # Refuses
    /// A swizzled `mode`, or a result that overflows.
    prepend try_prepend(layout: L, mode: M) -> layout;

    /// Puts the layout `mode` in the place of a top-level mode.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(replace(layout!((3,4):(1,3)), layout!(2:8), Const::<1>).to_string(), "(_3,_2):(_1,_8)");
    /// ```
    ///
    /// # Refuses
    /// An index past the rank or not static, a swizzled `mode`, or a result that overflows.
    replace try_replace(layout: L, mode: M, index: Index) -> layout;

    /// Puts `mode` before a top-level mode of a layout or tuple, or after the last.
    ///
    /// **Law:** `remove(insert(T, mode, i), i)` has the modes of `T`.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(insert(shape!(4, 8), Const::<2>, Const::<1>).to_string(), "(_4,_2,_8)");
    /// ```
    ///
    /// # Refuses
    /// An index past the rank or not static, a swizzled `mode`, or a result that overflows.
    insert try_insert(operand: T, mode: M, index: Index) -> value;

    /// All top-level modes of a layout or tuple but one.
    ///
    /// **Law:** `R(c) = L(c)`, with 0 put in at `index`.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(remove(layout!((2,3,5):(1,2,6)), Const::<1>).to_string(), "(_2,_5):(_1,_6)");
    /// ```
    ///
    /// # Refuses
    /// An index past the rank, or one that is not static.
    remove try_remove(operand: T, index: Index) -> value;

    /// The top-level modes of a layout or tuple, last first.
    ///
    /// **Law:** `R(reverse(c)) = L(c)`.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(reverse(shape!(4, (2, 3), 8)).to_string(), "(_8,(_2,_3),_4)");
    /// ```
    reverse try_reverse(operand: T) -> value;

    /// Adds modes of size 1 to a layout or shape, up to a static `rank`. With `Wild` it adds one.
    ///
    /// **Law:** each 1-D index keeps its offset.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(append_ones(layout!((4,8):(8,1)), Const::<3>).to_string(), "(_4,_8,_1):(_8,_1,_0)");
    /// ```
    ///
    /// # Refuses
    /// A rank below that of the operand.
    append_ones try_append_ones(operand: T, rank: Rank) -> value;

    /// [`append_ones`], with the new modes in front.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(prepend_ones(layout!(8:2), Wild).to_string(), "(_1,_8):(_0,_2)");
    /// ```
    ///
    /// # Refuses
    /// A rank below that of the operand.
    prepend_ones try_prepend_ones(operand: T, rank: Rank) -> value;

    /// A tuple that is nested like a shape or layout, with `item` for each leaf.
    ///
    /// **Law:** for an integer `item`, the result is [`congruent`](fn@crate::congruent) with the operand.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(repeat_like(shape!(4, (2, 3)), Const::<0>).to_string(), "(_0,(_0,_0))");
    /// ```
    repeat_like try_repeat_like(operand: T, item: Item) -> value;

    /// The same function of the 1-D index, with as few leaves as static values allow.
    ///
    /// **Law:** `size(R) = size(L)`, `depth(R) ≤ 1`, and `R(i) = L(i)` for every `i` below the size.
    ///
    /// [`Layout::coalesce_by`](crate::Layout::coalesce_by) takes a profile, and coalesces the mode under
    /// each of its leaves apart.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(coalesce(layout!((2,(1,6)):(1,(6,2)))).to_string(), "_12:_1");
    /// ```
    coalesce try_coalesce(layout: L) -> layout;

    /// Gives an extent of 1 to each leaf whose stride is a static 0.
    ///
    /// **Law:** the set of offsets of a layout that is not empty stays the same.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(filter_zeros(layout!((4,8):(0,1))).to_string(), "(_1,_8):(_0,_1)");
    /// ```
    filter_zeros try_filter_zeros(layout: L) -> layout;

    /// [`filter_zeros`], then [`coalesce`].
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(filter(layout!((4,2,8):(1,0,4))).to_string(), "_32:_1");
    /// ```
    filter try_filter(layout: L) -> layout;
}
