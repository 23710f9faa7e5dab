//! Measuring a layout, and rearranging its modes.

super::functions! {
    /// The number of coordinates of a layout or shape: the product of its extents.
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
