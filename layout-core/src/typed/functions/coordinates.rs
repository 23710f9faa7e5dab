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
    /// coordinate at an offset is `idx2crd(full_inverse(L).at(offset), L)`.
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
    #[doc(alias("slice_", "Underscore"))]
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
}
