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
    /// A block that is not three positive integers, another `major`, or a problem of another rank.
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
    /// A block that is not three positive integers, another `major`, or a problem of another rank.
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
    /// A vector other than a static 16, 32 or 64, or a problem that is not of rank 3 or 4.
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
    /// A vector other than a static 16, 32 or 64, or a problem that is not of rank 3 or 4.
    #[doc(alias("tile_atom_to_shape_SFB"))]
    block_scaled_sfb try_block_scaled_sfb(vector: Vector, problem: Problem) -> layout;

    /// From an element `(m, n, batch)` of the output D to its scale.
    ///
    /// `vector` values share a scale: along N if `major` is a static 1, and along M if it is 0. The notation
    /// says `K` or `MN`.
    ///
    /// **Law:** with `K` it is the SFA of a GEMM that takes D as its A. With `MN` it is the same for D's
    /// transpose, with the first two modes swapped.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let by_rows = layout!(block_scaled_sfd(32, K, (130,160,64)));
    /// assert_eq!(by_rows, layout!(block_scaled_sfa(32, (130,8,160))));
    /// let by_columns = layout!(block_scaled_sfd(32, MN, (160,130,64)));
    /// assert_eq!(by_columns.at((32, 33, 0)), by_rows.at((33, 32, 0)));
    /// ```
    ///
    /// # Refuses
    /// A vector other than a static 16, 32 or 64, another `major`, or a problem that is not of rank 3 or 4.
    #[doc(alias("tile_atom_to_shape_SFD"))]
    block_scaled_sfd try_block_scaled_sfd(vector: Vector, major: Major, problem: Problem) -> layout;

    /// The 512 scales that the block-scaled layouts repeat: 128 rows by 4 runs of `vector` values if `major`
    /// is a static 1 or `K`, and the transpose if it is 0 or `MN`.
    ///
    /// **Law:** value `k` of row `r` has its scale at `16·(r % 32) + 4·(r / 32) + k / vector`.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// assert_eq!(layout!(block_scaled_atom(32, K)), layout!(((32,4),(32,4)):((16,4),(0,1))));
    /// assert_eq!(layout!(block_scaled_atom(16, MN)), layout!(((16,4),(32,4)):((0,1),(16,4))));
    /// ```
    ///
    /// # Refuses
    /// A vector other than a static 16, 32 or 64, or another `major`.
    #[doc(alias("SfAtom", "SfKMajorAtom", "SfMNMajorAtom", "Sm1xxBlockScaledBasicChunk"))]
    block_scaled_atom try_block_scaled_atom(vector: Vector, major: Major) -> layout;

    /// One stage of A's scales in shared memory: from `((row, k), 0, step)` to a byte, where `k` is within
    /// one MMA and `step` counts MMAs along K.
    ///
    /// `mma` is the instruction's `(m, n, k)`, and `tile` that of the stage. An `m` of 128 stands for an MMA of
    /// one block of threads. One of 256 stands for a pair, each of which holds half the tile's rows.
    ///
    /// **Law:** it is whole [atoms](fn@block_scaled_atom) with no gap, repeated down the rows and then along K.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let stage = layout!(block_scaled_smem_sfa(32, (256,128,32), (256,128,256)));
    /// assert_eq!(stage.cosize(), 128 * 8);
    /// assert_eq!(stage.at(((33, 0), 0, 5)), 512 + 16 + 4 + 1);
    /// ```
    ///
    /// # Refuses
    /// Run-time operands; a vector other than 16, 32 or 64; an MMA with another `m`, or whose `k` does not hold
    /// 1, 2 or 4 scales; or a tile whose rows are not whole MMAs, or whose `k` is not whole atoms.
    #[doc(alias("deduce_smem_layoutSFA", "make_smem_layout_sfa"))]
    block_scaled_smem_sfa try_block_scaled_smem_sfa(vector: Vector, mma: Mma, tile: Tile) -> layout;

    /// [`block_scaled_smem_sfa`](fn@block_scaled_smem_sfa) for B. Each block holds the scales of the tile's
    /// whole `n`, rounded up to a multiple of 128.
    #[doc(alias("deduce_smem_layoutSFB", "make_smem_layout_sfb"))]
    block_scaled_smem_sfb try_block_scaled_smem_sfb(vector: Vector, mma: Mma, tile: Tile) -> layout;

    /// The scales of [`block_scaled_smem_sfa`](fn@block_scaled_smem_sfa) in tensor memory: from
    /// `(((row, replica), k), 0, step)` to a byte, which is `262144·lane + 4·column + byte in the column`.
    ///
    /// **Law:** the atom at `512·a` in shared memory fills the 4 columns from `4·a`. Its line `i` of 16 bytes
    /// lies in lane `i + 32·replica`, for each of 4 replicas.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let stage = layout!(block_scaled_tmem_sfa(32, (256,128,32), (256,128,256)));
    /// assert_eq!(stage.at((((33, 2), 0), 0, 5)), 262144 * (1 + 64) + 4 * 5 + 1);
    /// ```
    ///
    /// # Refuses
    /// What `block_scaled_smem_sfa` does, and scales that take more than the 512 columns.
    #[doc(alias("FrgTypeSFA", "tmem_sf_frg", "make_tmem_layout_sfa"))]
    block_scaled_tmem_sfa try_block_scaled_tmem_sfa(vector: Vector, mma: Mma, tile: Tile) -> layout;

    /// [`block_scaled_tmem_sfa`](fn@block_scaled_tmem_sfa) for the scales of
    /// [`block_scaled_smem_sfb`](fn@block_scaled_smem_sfb).
    #[doc(alias("FrgTypeSFB", "make_tmem_layout_sfb"))]
    block_scaled_tmem_sfb try_block_scaled_tmem_sfb(vector: Vector, mma: Mma, tile: Tile) -> layout;

    /// One stage of A's blockwise scales in shared memory: from an element `(m, k)` of a `tile`, `(m, n, k)`,
    /// to its scale.
    ///
    /// **Law:** it is the first two modes of [`blockwise_sfa`](fn@blockwise_sfa), with the tile as the problem.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let stage = layout!(blockwise_smem_sfa((1,128,128), MN, (64,128,256)));
    /// assert_eq!(stage, layout!(((1,64),(128,2)):((0,1),(0,64))));
    /// ```
    ///
    /// # Refuses
    /// What `blockwise_sfa` does, and a tile that is not three static, positive extents.
    #[doc(alias("smem_atom_layoutSFA"))]
    blockwise_smem_sfa try_blockwise_smem_sfa(block: Block, major: Major, tile: Tile) -> layout;

    /// [`blockwise_smem_sfa`](fn@blockwise_smem_sfa) for an element `(n, k)` of B.
    #[doc(alias("smem_atom_layoutSFB"))]
    blockwise_smem_sfb try_blockwise_smem_sfb(block: Block, major: Major, tile: Tile) -> layout;
}
