//! Coordinates and slices.

super::functions! {
    /// The offset of a coordinate, static if all that it depends on is. Under coordinate strides it is a
    /// coordinate. A shape in the layout's place counts as column-major.
    ///
    /// As in CuTe, the last mode is unbounded.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(crd2idx(coord!(3, 5), layout!((4,(2,8)):(2,(1,8)))).to_string(), "_23");
    /// ```
    ///
    /// # Refuses
    /// A coordinate that is nested wrongly, a negative one that must be split, or an overflow.
    crd2idx try_crd2idx(coordinate: C, layout: L) -> value;

    /// The coordinate of a 1-D index, nested like the shape, with the leftmost mode fastest.
    ///
    /// **Law:** `crd2idx(idx2crd(i, shape), shape) = i`.
    ///
    /// **Of a layout it takes the shape, and leaves out the strides.** So `index` is no offset. The
    /// coordinate at an offset is [`get_hier_coord`].
    ///
    /// In `layout!`, `idx2crd(offset, shape, stride)` is that coordinate too. As in CuTe it takes any offset that is
    /// not negative, and drops the part that lies in a gap or past the widest stride.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(idx2crd(17, shape!(4, (2, 3))).to_array(), [1, 0, 2]);
    /// ```
    ///
    /// # Refuses
    /// A negative index, or an extent of 0 before the last.
    #[doc(alias("unravel_index"))]
    idx2crd try_idx2crd(index: I, shape: Shape) -> value;

    /// The coordinate at an offset, nested like the shape.
    ///
    /// **Law:** `L(R) = offset`. A broadcast gets the entry 0.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(get_hier_coord(layout!((4,(2,3)):(6,(3,1))), Const::<10>).to_string(), "(_1,(_1,_1))");
    /// assert!(try_get_hier_coord(layout!((4,8):(10,1)), 9).is_err());
    /// ```
    ///
    /// # Refuses
    /// An offset that the layout does not have. It may refuse others if strides are negative, overlap, or do not
    /// divide one another.
    get_hier_coord try_get_hier_coord(layout: L, offset: Offset) -> value;

    /// [`get_hier_coord`], with one index for each top-level mode. A layout of one mode gives an integer.
    ///
    /// **Law:** `L(R) = offset`.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(get_flat_coord(layout!((4,(2,3)):(6,(3,1))), Const::<10>).to_string(), "(_1,_3)");
    /// ```
    ///
    /// # Refuses
    /// What that refuses.
    get_flat_coord try_get_flat_coord(layout: L, offset: Offset) -> value;

    /// Whether each entry of a coordinate is below the size of its mode. A negative entry is.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert!(elem_less((99, 7), shape!(100, 8)));
    /// assert!(!elem_less((0, 8), shape!(100, 8)));
    /// ```
    ///
    /// # Refuses
    /// A coordinate that is nested wrongly.
    elem_less try_elem_less(coordinate: C, shape: Shape) -> truth;

    /// The modes that a coordinate marks `_`, as a tuple. A lone `_` gives the layout itself.
    ///
    /// [`slice_and_offset`] also tells where the slice starts, as does `slice` of a [`Placed`](crate::Placed).
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(slice(coord!(_, 1), layout!((12,2):(1,12))).to_string(), "(_12):(_1)");
    /// ```
    ///
    /// # Refuses
    /// A coordinate that is nested wrongly.
    #[doc(alias("Underscore"))]
    slice try_slice(coordinate: C, layout: L) -> layout;

    /// The offset at which [`slice`](fn@slice) starts.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(slice_offset(coord!(_, 1), layout!((12,2):(1,12))).to_string(), "_12");
    /// ```
    ///
    /// # Refuses
    /// A coordinate that is nested wrongly.
    slice_offset try_slice_offset(coordinate: C, layout: L) -> value;

    /// [`slice`](fn@slice) and [`slice_offset`] together.
    ///
    /// **Law:** `offset + R(c) = L(coordinate)`, where `c` fills in the coordinate's wildcards.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(slice_and_offset(coord!(_, 1), layout!((12,2):(1,12))).to_string(), "12 + (_12):(_1)");
    /// ```
    ///
    /// # Refuses
    /// A coordinate that is nested wrongly.
    slice_and_offset try_slice_and_offset(coordinate: C, layout: L) -> placed;

    /// [`slice`](fn@slice) with the coordinate last, as in the CuTe DSL. It takes a tuple too, as `slice` does in `layout!`.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(slice_(shape!(128, 256, 64), coord!(_, 0, _)).to_string(), "(_128,_64)");
    /// ```
    ///
    /// # Refuses
    /// A coordinate that is nested wrongly.
    slice_ try_slice_(operand: T, coordinate: C) -> value;

    /// The modes of a layout or tuple that a coordinate does not mark `_` or `X`: those that [`slice`](fn@slice) drops.
    ///
    /// **Law:** without a swizzle, `dice(c, L)` at `dice(c, c)` is `slice_offset(c, L)`.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(dice(coord!(1, _, 1), shape!(128, 256, 64)).to_string(), "(_128,_64)");
    /// ```
    ///
    /// # Refuses
    /// A coordinate that is nested wrongly.
    dice try_dice(coordinate: C, operand: T) -> value;

    /// The same layout, moved to start at a coordinate. As in CuTe it keeps its shape, and so runs past the old end;
    /// a [tensor's](crate::tensor::Tensor::domain_offset) gets shorter.
    ///
    /// **Law:** `offset + R(c) = L(coordinate + c)`, leaf by leaf.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(domain_offset((3, 5), layout!((8,8):(8,1))).to_string(), "29 + (_8,_8):(_8,_1)");
    /// ```
    ///
    /// # Refuses
    /// A coordinate that is nested wrongly.
    domain_offset try_domain_offset(coordinate: C, layout: L) -> placed;

    /// The mask of a multicast: a bit for each block of a cluster that differs from `coordinate` only along `mode`.
    ///
    /// **Law:** bit `i` is set exactly if `L` has the offset `i` on that line.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let cluster = layout!((2,4):(1,2));
    /// assert_eq!(make_layout_image_mask(cluster, (1, 3), Const::<1>), 0b1010_1010);
    /// ```
    ///
    /// # Refuses
    /// A coordinate outside the layout, and one that is not static or does not number up to 16 blocks 0, 1, 2, ….
    #[doc(alias("create_tma_multicast_mask"))]
    make_layout_image_mask try_make_layout_image_mask(layout: L, coordinate: C, mode: Mode) -> integer;
}
