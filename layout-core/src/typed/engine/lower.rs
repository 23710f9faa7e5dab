//! From public operands to the trees that the algebra works on.

use super::twin::{Bit, Cons, Input, Leaf, Nat, Nil, Node, Pos, Run, Tree, nat_increment};
use super::{Form, Gate, NatExt, Open, Word};
use crate::typed::Dyn;
use typenum::{B1, UInt, UTerm};

/// Seals `Operand`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an integer, shape, coordinate, tiler or layout",
    label = "not an operand of the layout algebra",
    note = "a tuple holds at most 16 operands",
    note = "`Const<N>` must be `Static`: add that bound, or for a constant of any value write `const {{ N }}`",
    note = "a copy instruction needs the bits of an element: `layout!(copy_atom(NAME, bits))`",
    note = "a `DynLayout` has its own methods, and `to_typed` makes it typed"
)]
pub trait Lower: Copy + Send + Sync + 'static {
    /// Its run-time leaves are the inputs from `First` on, in the order of `visit`.
    type Tree<First: Nat>: Tree;
    /// The number of the next input after those.
    type After<First: Nat>: Nat;
    type Gate: Gate;
    const FORM: Form;

    /// Hands over each run-time leaf, in the order of printing.
    #[inline(always)]
    fn visit(&mut self, _: &mut impl Visitor) {}

    /// The value of an integer, or the offset that a layout keeps under its swizzle. All else gives 0.
    #[inline(always)]
    fn number(self) -> i64 {
        const { if let Form::Static(value) = Self::FORM { value } else { 0 } }
    }
}

pub type TreeOf<T> = <T as Lower>::Tree<UTerm>;
/// How many run-time leaves `T` has.
pub type LeafCount<T> = <T as Lower>::After<UTerm>;

/// The tree of a run-time leaf that is input `N`, and the number of the next.
pub type InputLeaf<W, N> = Leaf<Run<W, Input<N>>>;
pub type NextInput<N> = nat_increment<N, B1>;

/// Visits the fields `Type place`, and compiles nothing for those that are static.
macro_rules! visit_each {
    ($visitor:ident $(, $T:ident $place:expr)*) => {$(
        if const { size_of::<$T>() != 0 } {
            $place.visit($visitor);
        }
    )*};
}
pub(crate) use visit_each;

pub trait Visitor {
    fn leaf<W: Word>(&mut self, leaf: &mut Dyn<W>);

    /// The last leaf stood in for an integer that does not fit in one.
    #[inline(always)]
    fn saturated(&mut self) {}

    #[inline(always)]
    fn primitive<P: Primitive>(&mut self, integer: &mut P) {
        let (word, overflowed) = integer.to_word();
        // One that does not fit is refused, and shows as the largest that would.
        let mut leaf = Dyn(if overflowed { Word::wrap(i64::MAX) } else { word });
        self.leaf(&mut leaf);
        if overflowed {
            self.saturated();
        } else {
            *integer = P::from_word(leaf.0);
        }
    }
}

/// An operand whose run-time leaves all come from `visitor`.
#[inline(always)]
pub fn filled<T: Lower>(visitor: &mut impl Visitor) -> T {
    // SAFETY: an operand's only bytes are its run-time leaves, and all-zero bytes are a `Word`.
    let mut operand: T = unsafe { core::mem::zeroed() };
    operand.visit(visitor);
    operand
}

/// One impl serves all of these, so that an unsuffixed literal does not stop type inference.
pub trait Primitive: Copy + Send + Sync + 'static {
    type Word: Word;
    /// The word, and whether it has wrapped.
    fn to_word(self) -> (Self::Word, bool);
    fn from_word(word: Self::Word) -> Self;
}

macro_rules! primitives {
    ($($word:ty: $($primitive:ty)*;)*) => {$($(
        #[diagnostic::do_not_recommend]
        impl Primitive for $primitive {
            type Word = $word;

            #[inline(always)]
            fn to_word(self) -> ($word, bool) {
                // Unoptimised, `try_from` would be two calls in each access.
                let word = self as $word;
                (word, word as Self != self || (word > 0) != (self > 0))
            }

            #[inline(always)]
            fn from_word(word: $word) -> Self {
                word as Self
            }
        }
    )*)*};
}
primitives! {
    u32: u8 u16 u32;
    i32: i8 i16 i32;
    i64: u64 u128 usize i64 i128 isize;
}

#[diagnostic::do_not_recommend]
impl<P: Primitive> Lower for P {
    type Tree<First: Nat> = InputLeaf<P::Word, First>;
    type After<First: Nat> = NextInput<First>;
    type Gate = Open;
    const FORM: Form = Form::RunTime;

    #[inline(always)]
    fn visit(&mut self, visitor: &mut impl Visitor) {
        visitor.primitive(self);
    }

    #[inline(always)]
    fn number(self) -> i64 {
        self.to_word().0.widen()
    }
}

macro_rules! typenums {
    ($([$($generics:tt)*] $unsigned:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Lower for $unsigned {
            type Tree<First: Nat> = Leaf<Pos<<Self as NatExt>::Trimmed>>;
            type After<First: Nat> = First;
            type Gate = Open;
            const FORM: Form = Form::Static(<Self as NatExt>::VALUE);
        }
    )*};
}
typenums! {
    [] UTerm;
    [High: Nat, Low: Bit] UInt<High, Low>;
}

/// A native tuple that can grow at the front.
pub trait Tuple: Lower {
    type Push<Head: Lower>: Tuple;
}

macro_rules! cons {
    (tree $first:ty;) => { Nil };
    (tree $first:ty; $head:ident $($tail:ident)*) => { Cons<$head::Tree<$first>, cons!(tree $head::After<$first>; $($tail)*)> };
    (after $first:ty;) => { $first };
    (after $first:ty; $head:ident $($tail:ident)*) => { cons!(after $head::After<$first>; $($tail)*) };
    (gate) => { Open };
    (gate $head:ident $($tail:ident)*) => { <$head::Gate as Gate>::And<cons!(gate $($tail)*)> };
}

macro_rules! tuples {
    ([$($T:ident)*] $($more:ident)*) => {
        #[allow(non_snake_case, unused_variables)]
        #[diagnostic::do_not_recommend]
        impl<$($T: Lower),*> Lower for ($($T,)*) {
            type Tree<First: Nat> = Node<cons!(tree First; $($T)*)>;
            type After<First: Nat> = cons!(after First; $($T)*);
            type Gate = cons!(gate $($T)*);
            const FORM: Form = Form::Tuple(&[$($T::FORM),*]);

            #[inline(always)]
            fn visit(&mut self, visitor: &mut impl Visitor) {
                let ($($T,)*) = self;
                visit_each!(visitor $(, $T $T)*);
            }
        }
        tuples!(@grow [$($T)*] $($more)*);
    };
    (@grow [$($T:ident)*] $next:ident $($more:ident)*) => {
        impl<$($T: Lower),*> Tuple for ($($T,)*) {
            type Push<Head: Lower> = (Head, $($T,)*);
        }
        tuples!([$($T)* $next] $($more)*);
    };
    // A result with more modes is refused before it is raised.
    (@grow [$($T:ident)*]) => {
        impl<$($T: Lower),*> Tuple for ($($T,)*) {
            type Push<Head: Lower> = Self;
        }
    };
}
tuples!([] T0 T1 T2 T3 T4 T5 T6 T7 T8 T9 T10 T11 T12 T13 T14 T15);
