//! Layouts of scale factors.

super::functions! {
    /// From an element `(m, k, batch)` of A to its scale, when each block `(m, n, k)` shares one.
    ///
    /// `major` is a static 0 if neighbouring scales lie along M, and 1 if along K; the notation says `MN` or
    /// `K`. `problem` is `(m, n, k)` or `(m, n, k, batches)`.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let scales = layout!(blockwise_sfa((128,128,128), K, (256,256,512)));
    /// assert_eq!(scales.at((130, 300, 0)), 6);
    /// ```
    ///
    /// # Refuses
    /// A block that is not three positive integers, or a problem of another rank.
    #[doc(alias("tile_atom_to_shape_SFA"))]
    blockwise_sfa try_blockwise_sfa(block: Block, major: Major, problem: Problem) -> layout;

    /// From an element `(n, k, batch)` of B to its scale, when each block `(m, n, k)` shares one.
    ///
    /// `major` is a static 0 if neighbouring scales lie along N, and 1 if along K; the notation says `MN` or
    /// `K`. `problem` is `(m, n, k)` or `(m, n, k, batches)`.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let scales = layout!(blockwise_sfb((128,128,128), K, (256,256,512)));
    /// assert_eq!(scales.at((130, 300, 0)), 6);
    /// ```
    ///
    /// # Refuses
    /// A block that is not three positive integers, or a problem of another rank.
    #[doc(alias("tile_atom_to_shape_SFB"))]
    blockwise_sfb try_blockwise_sfb(block: Block, major: Major, problem: Problem) -> layout;

    /// From an element `(m, k, batch)` of A to its scale, as SM100's block-scaled MMA reads them.
    ///
    /// `vector` values along K share a scale. This is no plain K-major matrix: scales lie in atoms of 128
    /// rows by 4, and the last atoms are padded.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let scales = layout!(block_scaled_sfa(32, (130,130,160)));
    /// assert_eq!(scales.at((33, 32, 0)), 16 + 4 + 1);
    /// assert_eq!(scales.cosize(), 2048);
    /// ```
    ///
    /// # Refuses
    /// A vector other than a static 16 or 32, or a problem that is not of rank 3 or 4.
    #[doc(alias("tile_atom_to_shape_SFA"))]
    block_scaled_sfa try_block_scaled_sfa(vector: Vector, problem: Problem) -> layout;

    /// From an element `(n, k, batch)` of B to its scale, as SM100's block-scaled MMA reads them.
    ///
    /// `vector` values along K share a scale. This is no plain K-major matrix: scales lie in atoms of 128
    /// rows by 4, and the last atoms are padded.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let scales = layout!(block_scaled_sfb(32, (130,130,160)));
    /// assert_eq!(scales.at((33, 32, 0)), 16 + 4 + 1);
    /// assert_eq!(scales.cosize(), 2048);
    /// ```
    ///
    /// # Refuses
    /// A vector other than a static 16 or 32, or a problem that is not of rank 3 or 4.
    #[doc(alias("tile_atom_to_shape_SFB"))]
    block_scaled_sfb try_block_scaled_sfb(vector: Vector, problem: Problem) -> layout;
}
