//! Ascend's layouts, for a tag or an element width that is chosen at run time.

use crate::algebra::{self, Tree};
use crate::base::error::Error;
use crate::dynamic::{DynLayout, DynOperand, ToTree, call};
use crate::notation::functions;

fn holds(truth: Tree) -> bool {
    algebra::number(&truth).value() != 0
}

/// The layouts of [`ascend`](crate::ascend). A tag, side or position is one of the types there, or
/// a [`DynValue`](crate::DynValue) made from one.
impl DynLayout {
    /// [`Ascend::matrix`](super::Ascend::matrix), for elements of `bits` bits.
    ///
    /// ```
    /// use layout_dsl::{DynLayout, DynValue, ascend::{nZ, zN}};
    ///
    /// let transposed = false;
    /// let tag = if transposed { DynValue::new(nZ) } else { DynValue::new(zN) }?;
    /// let matrix = DynLayout::ascend(&tag, 8, 256, 32)?;
    /// assert_eq!(matrix.at((128, 0)), 4096);
    /// assert!(matrix.is_layout(zN, 8)? && !matrix.is_layout(zN, 16)?);
    /// assert!(DynLayout::ascend(&tag, 12, 256, 32).is_err());
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `bits` is not 4, 8, 16, 32 or 64, an extent is negative, or an offset overflows.
    pub fn ascend(
        tag: impl DynOperand,
        bits: usize,
        rows: impl DynOperand,
        cols: impl DynOperand,
    ) -> Result<Self, Error> {
        call(&functions::ascend, [tag.tree(), bits.tree(), rows.tree(), cols.tree()]).map(DynLayout)
    }

    /// [`Ascend::strided`](super::Ascend::strided), for elements of `bits` bits.
    ///
    /// # Errors
    /// As for [`ascend`](Self::ascend), and for the strides that `Ascend::strided` refuses.
    pub fn ascend_strided(
        tag: impl DynOperand,
        bits: usize,
        rows: impl DynOperand,
        cols: impl DynOperand,
        stride: impl DynOperand,
    ) -> Result<Self, Error> {
        call(&functions::ascend_strided, [tag.tree(), bits.tree(), (rows, cols, stride).tree()])
            .map(DynLayout)
    }

    /// See [`mx_scale`](super::mx_scale).
    ///
    /// # Errors
    /// If scales have no such tag, an extent is negative, or an offset overflows.
    pub fn mx_scale(
        tag: impl DynOperand,
        side: impl DynOperand,
        rows: impl DynOperand,
        cols: impl DynOperand,
    ) -> Result<Self, Error> {
        call(&functions::mx_scale, [tag.tree(), side.tree(), rows.tree(), cols.tree()]).map(DynLayout)
    }

    /// [`Ascend::fmap`](super::Ascend::fmap), for elements of `bits` bits.
    ///
    /// # Errors
    /// As for [`ascend`](Self::ascend).
    pub fn fmap(
        bits: usize,
        n: impl DynOperand,
        c1: impl DynOperand,
        h: impl DynOperand,
        w: impl DynOperand,
    ) -> Result<Self, Error> {
        call(&functions::fmap, [bits.tree(), (n, c1, h, w).tree()]).map(DynLayout)
    }

    /// [`Ascend::filter`](super::Ascend::filter), for elements of `bits` bits. The method
    /// [`filter`](Self::filter) is CuTe's.
    ///
    /// # Errors
    /// As for [`ascend`](Self::ascend).
    pub fn convolution_filter(
        bits: usize,
        position: impl DynOperand,
        c1: impl DynOperand,
        kh: impl DynOperand,
        kw: impl DynOperand,
        cout: impl DynOperand,
    ) -> Result<Self, Error> {
        let operands = [bits.tree(), position.tree(), (c1, kh, kw, cout).tree()];
        call(&functions::convolution_filter, operands).map(DynLayout)
    }

    /// [`Ascend::is_layout`](super::Ascend::is_layout), for elements of `bits` bits. Only static
    /// leaves match.
    ///
    /// # Errors
    /// If `tag` is no tag, or has fractals and `bits` is not 4, 8, 16, 32 or 64.
    pub fn is_layout(&self, tag: impl DynOperand, bits: usize) -> Result<bool, Error> {
        call(&functions::is_layout, [tag.tree(), bits.tree(), self.tree()]).map(holds)
    }

    /// [`Ascend::is_mx_scale`](super::Ascend::is_mx_scale), for e8m0 elements. Only static leaves
    /// match.
    ///
    /// # Errors
    /// If scales have no such tag, or `side` is no side.
    pub fn is_mx_scale(&self, tag: impl DynOperand, side: impl DynOperand) -> Result<bool, Error> {
        call(&functions::is_mx_scale, [tag.tree(), side.tree(), self.tree()]).map(holds)
    }
}
