//! Ascend's words, as types and in the notation.

#![allow(non_camel_case_types)]

use super::engine::twin::{self, Nat};
use super::engine::{Form, Lower, Open};
use super::{Value, notated};

/// The arrangement of a matrix, such as [`zN`]. The trait is sealed.
///
/// The small letter is the order inside a fractal, and the capital the order of the fractals: z is
/// row-major and n column-major.
#[diagnostic::on_unimplemented(message = "`{Self}` is not an Ascend tag, such as `zN` or `RowMajor`")]
pub trait Tag: Value + Default {}

/// The operand of a product that scales belong to: [`A`] or [`B`]. The trait is sealed.
#[diagnostic::on_unimplemented(message = "`{Self}` is not the side of a product, `A` or `B`")]
pub trait Side: Value + Default {}

/// Where a filter lies: [`GM`] or [`L1`]. The trait is sealed.
#[diagnostic::on_unimplemented(message = "`{Self}` is not the position of a filter, `GM` or `L1`")]
pub trait Position: Value + Default {}

/// A row is `word: Trait = variant in the algebra`.
macro_rules! labels {
    ($($(#[$doc:meta])* $word:ident: $Trait:ident = $variant:ident;)*) => {
        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Default)]
            pub struct $word;

            const _: () = {
                #[diagnostic::do_not_recommend]
                impl Lower for $word {
                    type Tree<First: Nat> = twin::Record<twin::Labelled<twin::$variant>, twin::Wild>;
                    type After<First: Nat> = First;
                    type Gate = Open;
                    const FORM: Form = Form::Name(stringify!($word));
                }

                impl crate::typed::engine::LabelExt for twin::$variant {
                    type Public = $word;
                }

                impl $Trait for $word {}

                notated!([] $word;);
            };
        )*
    };
}
crate::tables::with_labels!(labels);
