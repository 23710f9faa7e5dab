//! An operation on typed operands, as far as its outcome's type.

use super::outcome::{Outcome, TreeResultExt};
use super::twin::{Nat, Tree, TreeResult, Wild};
use super::{Form, LeafCount, Lower, RecordForm, StaticRefusal, TreeOf};
use crate::base::error::Fault;

pub trait Operation: Copy + Send + Sync + 'static {
    const NAME: &'static str;
    /// Whether its last operand is a tuple of all the further ones.
    const PACKS: bool = false;
    type Out<A: Tree, B: Tree, C: Tree, D: Tree>: TreeResult;
}

/// The operands after the first, as a tuple.
pub trait Arguments: Lower {
    /// `O` on `A` and these, whose run-time leaves count from `First`.
    type Out<O: Operation, A: Tree, First: Nat>: TreeResult;
}

impl Arguments for () {
    type Out<O: Operation, A: Tree, First: Nat> = O::Out<A, Wild, Wild, Wild>;
}

impl<B: Lower> Arguments for (B,) {
    type Out<O: Operation, A: Tree, First: Nat> = O::Out<A, B::Tree<First>, Wild, Wild>;
}

impl<B: Lower, C: Lower> Arguments for (B, C) {
    type Out<O: Operation, A: Tree, First: Nat> = O::Out<A, B::Tree<First>, C::Tree<B::After<First>>, Wild>;
}

impl<B: Lower, C: Lower, D: Lower> Arguments for (B, C, D) {
    type Out<O: Operation, A: Tree, First: Nat> =
        O::Out<A, B::Tree<First>, C::Tree<B::After<First>>, D::Tree<C::After<B::After<First>>>>;
}

/// An operand's gate is `Open` once its type has no parameter left, and stays an unresolved
/// projection until then. Without it, an operation on a partly generic operand unfolds halfway
/// into an enormous type, and two of those in a row hang rustc.
///
/// `Invalid` is its own gate, and hands itself on.
pub trait Gate {
    /// What made the operand invalid.
    const REFUSAL: Option<StaticRefusal>;
    /// The same, if the call that takes the operand must report it.
    const UNREPORTED: Option<StaticRefusal> = None;
    /// The gate of a type that is only named, as an atom names its layouts. No call has made a value
    /// of it, so none has reported its refusal.
    type Named: Gate;
    type And<G: Gate>: Gate;
    type Run<O: Operation, A: Lower, R: Arguments>: Outcome;
}

pub struct Open;

impl Gate for Open {
    const REFUSAL: Option<StaticRefusal> = None;
    type Named = Self;
    type And<G: Gate> = G;
    type Run<O: Operation, A: Lower, R: Arguments> =
        <R::Out<O, TreeOf<A>, LeafCount<A>> as TreeResultExt>::Finished<O, A, R>;
}

pub type GateOf<A, R> = <<A as Lower>::Gate as Gate>::And<<R as Lower>::Gate>;
pub type OutcomeOf<O, A, R> = <GateOf<A, R> as Gate>::Run<O, A, R>;

pub const fn refusal_of<O: Operation, A: Lower, R: Arguments>(fault: Fault) -> StaticRefusal {
    let operands =
        const { &[A::FORM, if O::PACKS { Form::Record(RecordForm::Packed, &[R::FORM]) } else { R::FORM }] };
    StaticRefusal { operation: O::NAME, operands, fault }
}
