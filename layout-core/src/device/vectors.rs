//! Copies in vectors of exactly the length that a tiled copy's atom says.

use super::atom_of::{AtomOf, Kind};
use crate::base::error::Why;
use crate::tensor::walk::Walk;
use crate::tensor::{
    Between, Edge, Mover, Recast, Registers, Storage, StorageMut, Tensor, note_caller, refusal_if, transfer,
};
use crate::typed::engine::{Leaves, StaticRefusal};
use crate::typed::{Layout, Operand};
use core::marker::PhantomData;

/// A storage whose alignment can be tested: a view that tells its address, or a fragment.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not tell its address, so its alignment cannot be tested",
    note = "in generic code, add the bound `Recast<u8>`; a packed tensor has `bytes()`"
)]
pub trait Located: Storage {
    fn location(&self) -> usize;
}

#[diagnostic::do_not_recommend]
impl<S: Recast<u8>> Located for S {
    #[inline(always)]
    fn location(&self) -> usize {
        self.addr()
    }
}

/// Registers need no alignment, and taking their address would put them on the stack.
impl<T: Copy, L: Layout> Located for Registers<T, L> {
    #[inline(always)]
    fn location(&self) -> usize {
        0
    }
}

/// The vectors of the tiled copy `C` between two tensors.
pub struct Vectors<C, Source, Target>(PhantomData<(C, Source, Target)>);

/// `$function` with the constant `$BYTES` equal to `$bytes`, which stable Rust cannot pass as one.
macro_rules! of_width {
    ($bytes:expr, $BYTES:ident => $function:expr) => {
        of_width!($bytes, $BYTES => $function, 16 8 4 2 1)
    };
    ($bytes:expr, $BYTES:ident => $function:expr, $($width:literal)*) => {
        match $bytes {
            $($width => {
                const $BYTES: usize = $width;
                $function
            })*
            _ => unreachable!(),
        }
    };
}

/// The bytes of a vector. An element that is no vector goes alone, as it does under a limit of 1.
const fn width<C: Operand, S: Storage>() -> usize {
    match AtomOf::<C>::KIND {
        Kind::Count(values) => match (values as usize).saturating_mul(S::BITS) {
            bits @ (16 | 32 | 64 | 128) => bits / 8,
            _ => 1,
        },
        _ => 1,
    }
}

impl<C: Operand, R: Storage, A: Layout, E: Edge, W: Storage, B: Layout, F: Edge>
    Vectors<C, Tensor<R, A, E>, Tensor<W, B, F>>
{
    /// Why they cannot be moved by an instruction that takes at least `least_bits`.
    pub const fn refusal(operation: &'static str, least_bits: i64) -> Option<StaticRefusal> {
        let Kind::Count(values) = AtomOf::<C>::KIND else {
            return refusal_if::<(C,)>(true, operation, Why::NotACount, [0; 2]);
        };
        let (bits, run) = (R::BITS as i64, of_width!(width::<C, R>(), BYTES => Self::run::<BYTES>()));
        let total = values.saturating_mul(bits);
        let (why, numbers) = match (A::STATIC_SIZE, B::STATIC_SIZE) {
            (Some(a), Some(b)) if a != b => (Why::SizeMismatch, [a, b]),
            _ if (values > 1 || least_bits > 0) && (total > 128 || total.count_ones() != 1) => {
                (Why::AccessWidth, [values, bits])
            }
            _ if total < least_bits => (Why::AsyncWidth, [total, least_bits / bits]),
            _ if run < values => (Why::AtomVectors, [run, values]),
            _ => return None,
        };
        refusal_if::<(A, B)>(true, operation, why, numbers)
    }

    /// How many of the first values `transfer::<BYTES>` moves together.
    const fn run<const BYTES: usize>() -> i64 {
        let run = Walk::<A, B, Between<R, W, BYTES>>::RUN;
        let follows_edges = (!E::IS_RAGGED || run.is_in_digits_of(Leaves::of::<E::Coordinates>().as_slice()))
            && (!F::IS_RAGGED || run.is_in_digits_of(Leaves::of::<F::Coordinates>().as_slice()));
        let mut length = if follows_edges { run.length() } else { 1 };
        while run.index_of(length - 1) != length as i64 - 1 {
            length /= 2;
        }
        length as i64
    }
}

/// Copies in vectors as wide as `C`'s atom, if `Vectors` has no refusal.
#[inline(always)]
#[track_caller]
pub fn by_atom<'a, C: Operand, R: Located, A: Layout, E: Edge, W, B: Layout, F: Edge, M>(
    operation: &'static str,
    source: &'a Tensor<R, A, E>,
    target: &mut Tensor<W, B, F>,
    fill: Option<R::Element>,
    mover: M,
) where
    W: Located + StorageMut<Element = R::Element>,
    M: Mover<R::View<'a>, W>,
{
    // A function pointer forgets its caller, so all that can panic comes first.
    source.common_size(operation, target);
    note_caller::<R, W>();
    let (bytes, mut view) = (const { width::<C, R>() }, source.view());
    // SAFETY: these are their addresses, and only a fragment gives none.
    unsafe {
        view.require_vectors(operation, source.storage.location(), bytes);
        target.require_vectors(operation, target.storage.location(), bytes);
    }
    #[allow(clippy::type_complexity)]
    let transfer: fn(&Tensor<R::View<'a>, A, E>, &mut Tensor<W, B, F>, Option<R::Element>, M) =
        const { of_width!(width::<C, R>(), BYTES => transfer::<BYTES, _, _, _, _, _, _>) };
    transfer(&view, target, fill, mover);
}
