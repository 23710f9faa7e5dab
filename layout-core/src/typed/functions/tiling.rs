//! Dividing a layout into tiles, and repeating one.

super::functions! {
    /// Splits a layout into (element of a tile, tile).
    ///
    /// **Law:** `R = L ∘ (T, complement(T, size(L)))`, so no element is lost, and none is repeated unless
    /// `T` has a stride of 0. The count of tiles in the last mode rounds up: the caller masks what hangs over.
    ///
    /// A tuple of tilers divides mode by mode, and keeps the modes that it does not reach. A shape is such
    /// a tuple, so `(1,8)` and `<1,8>` divide alike.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let result = logical_divide(layout!((8,6):(6,1)), shape!(4, 2));
    /// assert_eq!(result.to_string(), "((_4,_2),(_2,_3)):((_6,_24),(_1,_2))");
    /// ```
    ///
    /// # Refuses
    /// An empty tile, one whose repeats leave holes or overlap, one that straddles an inner mode, and more
    /// tilers than modes.
    logical_divide try_logical_divide(layout: L, tiler: T) -> layout;

    /// [`logical_divide`], arranged as `((tile modes…), (rest modes…))`.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let result = zipped_divide(layout!((8,6):(6,1)), shape!(4, 2));
    /// assert_eq!(result.to_string(), "((_4,_2),(_2,_3)):((_6,_1),(_24,_2))");
    /// ```
    ///
    /// # Refuses
    /// What [`logical_divide`] refuses.
    zipped_divide try_zipped_divide(layout: L, tiler: T) -> layout;

    /// [`logical_divide`], arranged as `((tile modes…), rest modes…)`.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let result = tiled_divide(layout!((8,6):(6,1)), shape!(4, 2));
    /// assert_eq!(result.to_string(), "((_4,_2),_2,_3):((_6,_1),_24,_2)");
    /// ```
    ///
    /// # Refuses
    /// What [`logical_divide`] refuses.
    tiled_divide try_tiled_divide(layout: L, tiler: T) -> layout;

    /// [`logical_divide`], arranged as `(tile modes…, rest modes…)`.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let result = flat_divide(layout!((8,6):(6,1)), shape!(4, 2));
    /// assert_eq!(result.to_string(), "(_4,_2,_2,_3):(_6,_1,_24,_2)");
    /// ```
    ///
    /// # Refuses
    /// What [`logical_divide`] refuses.
    flat_divide try_flat_divide(layout: L, tiler: T) -> layout;

    /// Repeats a block in the pattern of a tiler: (element of the block, copy).
    ///
    /// **Law:** mode 0 is the block, and mode 1 is `complement(block) ∘ T`, so distinct offsets of `T` give
    /// copies that do not overlap. A tuple of tilers repeats mode by mode.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let result = logical_product(layout!((2,2):(4,1)), layout!(6:1));
    /// assert_eq!(result.to_string(), "((_2,_2),(_2,_3)):((_4,_1),(_2,_8))");
    /// ```
    ///
    /// # Refuses
    /// A block that has no [`complement`](fn@crate::complement), or a pattern that does not compose with it.
    logical_product try_logical_product(block: L, tiler: T) -> layout;

    /// [`logical_product`], arranged as `((block modes…), (copy modes…))`.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let result = zipped_product(layout!((2,2):(1,8)), shape!(3, 4));
    /// assert_eq!(result.to_string(), "((_2,_2),(_3,_4)):((_1,_8),(_2,_1))");
    /// ```
    ///
    /// # Refuses
    /// What [`logical_product`] refuses.
    zipped_product try_zipped_product(block: L, tiler: T) -> layout;

    /// [`logical_product`], arranged as `((block modes…), copy modes…)`.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let result = tiled_product(layout!((2,2):(1,2)), layout!((3,4):(1,3)));
    /// assert_eq!(result.to_string(), "((_2,_2),_3,_4):((_1,_2),_4,_12)");
    /// ```
    ///
    /// # Refuses
    /// What [`logical_product`] refuses.
    tiled_product try_tiled_product(block: L, tiler: T) -> layout;

    /// [`logical_product`], arranged as `(block modes…, copy modes…)`.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let result = flat_product(layout!((2,2):(1,2)), layout!((3,4):(1,3)));
    /// assert_eq!(result.to_string(), "(_2,_2,_3,_4):(_1,_2,_4,_12)");
    /// ```
    ///
    /// # Refuses
    /// What [`logical_product`] refuses.
    flat_product try_flat_product(block: L, tiler: T) -> layout;

    /// [`logical_product`] with the rank kept: mode `i` is (block, copies), so each block stays together.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let result = blocked_product(layout!((2,2):(1,2)), layout!((3,4):(1,3)));
    /// assert_eq!(result.to_string(), "((_2,_3),(_2,_4)):((_1,_4),(_2,_12))");
    /// ```
    ///
    /// # Refuses
    /// What [`logical_product`] refuses.
    blocked_product try_blocked_product(block: L, tiler: T) -> layout;

    /// [`logical_product`] with the rank kept: mode `i` is (copies, block), so the blocks interleave.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let result = raked_product(layout!((2,2):(1,2)), layout!((3,4):(1,3)));
    /// assert_eq!(result.to_string(), "((_3,_2),(_4,_2)):((_4,_1),(_12,_2))");
    /// ```
    ///
    /// # Refuses
    /// What [`logical_product`] refuses.
    raked_product try_raked_product(block: L, tiler: T) -> layout;

    /// Repeats a block, column-major, until it fills a shape.
    /// [`Layout::tile_to_shape_by`](crate::Layout::tile_to_shape_by) takes another order.
    ///
    /// **Law:** it is a [`blocked_product`], and each mode has the size that the shape gives it. If the
    /// shape has a run-time entry, or the block a run-time extent, the counts round up.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let result = tile_to_shape(layout!((2,4):(4,1)), shape!(4, 8));
    /// assert_eq!(result.to_string(), "((_2,_2),(_4,_2)):((_4,_8),(_1,_16))");
    /// ```
    ///
    /// # Refuses
    /// A static shape that the block does not divide, or one with fewer modes than the block.
    tile_to_shape try_tile_to_shape(block: L, shape: Shape) -> layout;

    /// [`tile_to_shape`] for an operand that is cut into an MMA's atoms: `((rows, depth), atoms along the rows, atoms
    /// along the depth, stages…)`. In `layout!`, an order may follow.
    ///
    /// **Law:** `R((r, d), i, j, …)` is the repeated block at `(i·rows + r, j·depth + d, …)`.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let result = tile_to_mma_shape(layout!((8,64):(64,1)), shape!((128, 16), 1, 4));
    /// assert_eq!(result.to_string(), "((_128,_16),_1,_4):((_64,_1),_0,_16)");
    /// ```
    ///
    /// # Refuses
    /// A shape of another form, and what `tile_to_shape` and the divide refuse.
    tile_to_mma_shape try_tile_to_mma_shape(block: L, shape: Shape) -> layout;

    /// A tile `(M or N, K)` in shared memory that TMA fills and `wgmma` reads, under the widest swizzle that fits.
    ///
    /// `bits` is the width of an element. `major` names the mode that is contiguous, as it is in global memory:
    /// the notation says `MN` or `K`, for a static 0 or 1. Further modes, such as stages, follow the tile.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let tile = layout!(shared_layout((128, 64), 16, K));
    /// assert_eq!(tile, layout!(tile_to_shape(atom(Layout_K_SW128_Atom, 16), (128, 64))));
    /// ```
    ///
    /// # Refuses
    /// Unless the major mode is a static multiple of 16 bytes, and the other of 8 elements.
    #[doc(alias("ss_smem_selector", "make_smem_layout_atom", "get_smem_layout_atom"))]
    shared_layout try_shared_layout(shape: Shape, bits: Bits, major: Major) -> layout;
}
