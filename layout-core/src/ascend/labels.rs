//! Ascend's words, as types and in the notation.

#![allow(non_camel_case_types)]

#[cfg(feature = "types")]
use crate::{
    typed::{Value, notated},
    types::{Form, Lower, Open, blank, twin},
};

/// The arrangement of a matrix, such as [`zN`]. The trait is sealed.
///
/// The small letter is the order inside a fractal, and the capital the order of the fractals: z is
/// row-major and n column-major.
#[cfg(feature = "types")]
#[diagnostic::on_unimplemented(message = "`{Self}` is not an Ascend tag, such as `zN` or `RowMajor`")]
pub trait Tag: Value + Default {}

/// The operand of a product that scales belong to: [`A`] or [`B`]. The trait is sealed.
#[cfg(feature = "types")]
#[diagnostic::on_unimplemented(message = "`{Self}` is not the side of a product, `A` or `B`")]
pub trait Side: Value + Default {}

/// Where a filter lies: [`GM`] or [`L1`]. The trait is sealed.
#[cfg(feature = "types")]
#[diagnostic::on_unimplemented(message = "`{Self}` is not the position of a filter, `GM` or `L1`")]
pub trait Position: Value + Default {}

/// A row is `word: Trait = variant in the algebra`.
macro_rules! labels {
    ($($(#[$doc:meta])* $word:ident: $Trait:ident = $variant:ident;)*) => {
        #[cfg(feature = "alloc")]
        impl crate::algebra::Label {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in the notation, and that of its type.
            pub const fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($word),)*
                }
            }
        }

        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Default)]
            pub struct $word;

            #[cfg(feature = "types")]
            const _: () = {
                #[diagnostic::do_not_recommend]
                impl Lower for $word {
                    type Tree = twin::Record<twin::Labelled<twin::$variant>, twin::Wild>;
                    type Gate = Open;
                    const FORM: Form = Form::Name(stringify!($word));

                    #[inline(always)]
                    fn lower(self) -> Self::Tree {
                        blank()
                    }
                }

                impl crate::types::LabelExt for twin::$variant {
                    type Public = $word;
                }

                impl $Trait for $word {}

                #[cfg(feature = "alloc")]
                impl crate::dynamic::ToTree for $word {
                    #[inline]
                    fn tree(&self) -> crate::values::Result<crate::algebra::Tree> {
                        Ok(crate::algebra::Label::$variant.tree())
                    }
                }

                notated!([] $word;);
            };
        )*
    };
}
labels! {
    /// One dense row: `(c):(1)`. The number of rows is ignored.
    Vector: Tag = Vector;
    /// `(r,c):(c,1)`. Each row of 4-bit elements starts on a byte.
    RowMajor: Tag = RowMajor;
    /// `(r,c):(1,r)`. Each column of 4-bit elements starts on a byte.
    ColumnMajor: Tag = ColumnMajor;
    /// Row-major fractals that follow one another down the columns.
    zN: Tag = Zn;
    /// Column-major fractals that follow one another along the rows.
    nZ: Tag = Nz;
    /// Row-major fractals that follow one another along the rows.
    zZ: Tag = Zz;
    /// Column-major fractals that follow one another down the columns.
    nN: Tag = Nn;
    /// The accumulator buffer: [`zN`] with fractals of 16×16, whatever the element.
    L0C: Tag = Accumulator;
    /// Weights of 4 bits: [`nZ`] with fractals of 32×16, whatever the element.
    Weight4BitnZ: Tag = PackedWeights;
    /// [`zN`] with its rows left unpadded.
    zNUnAlign: Tag = ZnUnaligned;
    /// The left operand, M×K: pairs of scales run along a row.
    A: Side = SideA;
    /// The right operand, K×N: pairs of scales run down a column.
    B: Side = SideB;
    /// Global memory, or any other place but L1: the output channels are not padded.
    GM: Position = InGlobalMemory;
    /// The L1 buffer: the output channels are padded to a multiple of 16.
    L1: Position = InL1;
}

#[cfg(feature = "alloc")]
impl crate::algebra::Label {
    pub(crate) fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|label| label.word() == word)
    }

    pub(crate) fn tree(self) -> crate::algebra::Tree {
        use crate::algebra::{Kind, Tree};
        Tree::Record(Kind::Labelled(self), Tree::Wild.into())
    }
}
