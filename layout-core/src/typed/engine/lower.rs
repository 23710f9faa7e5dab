//! From public operands to the trees that the algebra works on.

use super::twin::{Bit, Cons, Leaf, Nat, Nil, Node, Pos, Run, Tree};
use super::{Form, Gate, NatExt, Open, Word, blank, unless_static};
use crate::typed::Dyn;
use typenum::{UInt, UTerm};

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
    type Tree: Tree;
    type Gate: Gate;
    const FORM: Form;
    fn lower(self) -> Self::Tree;
    /// Hands over each run-time leaf, in the order of printing.
    #[inline(always)]
    fn visit(&mut self, _: &mut impl Visitor) {}
}

pub trait Visitor {
    fn leaf<W: Word>(&mut self, leaf: &mut Dyn<W>);

    /// The last leaf stood in for an integer that does not fit in one.
    #[inline(always)]
    fn saturated(&mut self) {}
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
    fn run(self) -> Run<Self::Word>;
    fn from_word(word: Self::Word) -> Self;
}

macro_rules! primitives {
    ($($word:ty: $($primitive:ty)*;)*) => {$($(
        #[diagnostic::do_not_recommend]
        impl Primitive for $primitive {
            type Word = $word;

            #[inline(always)]
            fn run(self) -> Run<$word> {
                Run { word: self as $word, overflowed: <$word>::try_from(self).is_err() }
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
    type Tree = Leaf<Run<P::Word>>;
    type Gate = Open;
    const FORM: Form = Form::RunTime;

    #[inline(always)]
    fn lower(self) -> Self::Tree {
        Leaf(self.run())
    }

    #[inline(always)]
    fn visit(&mut self, visitor: &mut impl Visitor) {
        let Run { word, overflowed } = self.run();
        // One that does not fit is refused, and shows as the largest that would.
        let mut leaf = Dyn(if overflowed { Word::wrap(i64::MAX) } else { word });
        visitor.leaf(&mut leaf);
        if overflowed {
            visitor.saturated();
        } else {
            *self = P::from_word(leaf.0);
        }
    }
}

macro_rules! typenums {
    ($([$($generics:tt)*] $unsigned:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Lower for $unsigned {
            type Tree = Leaf<Pos<<Self as NatExt>::Trimmed>>;
            type Gate = Open;
            const FORM: Form = Form::Static(<Self as NatExt>::VALUE);

            #[inline(always)]
            fn lower(self) -> Self::Tree {
                blank()
            }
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
    fn push<Head: Lower>(self, head: Head) -> Self::Push<Head>;
}

macro_rules! cons {
    (type) => { Nil };
    (type $head:ident $($tail:ident)*) => { Cons<$head::Tree, cons!(type $($tail)*)> };
    (gate) => { Open };
    (gate $head:ident $($tail:ident)*) => { <$head::Gate as Gate>::And<cons!(gate $($tail)*)> };
    (value) => { Nil };
    (value $head:ident $($tail:ident)*) => { Cons($head.lower(), cons!(value $($tail)*)) };
}

macro_rules! tuples {
    ([$($T:ident)*] $($more:ident)*) => {
        #[allow(non_snake_case, unused_variables)]
        #[diagnostic::do_not_recommend]
        impl<$($T: Lower),*> Lower for ($($T,)*) {
            type Tree = Node<cons!(type $($T)*)>;
            type Gate = cons!(gate $($T)*);
            const FORM: Form = Form::Tuple(&[$($T::FORM),*]);

            #[inline(always)]
            fn lower(self) -> Self::Tree {
                #[inline(always)]
                fn each<$($T: Lower),*>(($($T,)*): ($($T,)*)) -> <($($T,)*) as Lower>::Tree {
                    Node(cons!(value $($T)*))
                }
                (const { unless_static(each::<$($T),*>) })(self)
            }

            #[inline(always)]
            fn visit(&mut self, visitor: &mut impl Visitor) {
                let ($($T,)*) = self;
                $($T.visit(visitor);)*
            }
        }
        tuples!(@grow [$($T)*] $($more)*);
    };
    (@grow [$($T:ident)*] $next:ident $($more:ident)*) => {
        #[allow(non_snake_case)]
        impl<$($T: Lower),*> Tuple for ($($T,)*) {
            type Push<Head: Lower> = (Head, $($T,)*);

            #[inline(always)]
            fn push<Head: Lower>(self, head: Head) -> Self::Push<Head> {
                let ($($T,)*) = self;
                (head, $($T,)*)
            }
        }
        tuples!([$($T)* $next] $($more)*);
    };
    // A result with more modes is refused before it is raised.
    (@grow [$($T:ident)*]) => {
        impl<$($T: Lower),*> Tuple for ($($T,)*) {
            type Push<Head: Lower> = Self;

            fn push<Head: Lower>(self, _: Head) -> Self {
                unreachable!()
            }
        }
    };
}
tuples!([] T0 T1 T2 T3 T4 T5 T6 T7 T8 T9 T10 T11 T12 T13 T14 T15);
