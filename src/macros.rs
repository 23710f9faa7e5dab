//! The macros. Each hands `$crate` on, so that they work under any name for this crate.

/// Any expression of the notation, as a typed value.
///
/// What is literal is computed while the macro expands, and a mistake in it fails `cargo check`.
/// The rest becomes typed operations. A bare shape is the compact column-major layout.
///
/// | in the macro | means |
/// |---|---|
/// | `128`, `_128`, `const { VOCAB * 2 }` | a static integer of any value; no generic parameter inside |
/// | `BM`, `tile::BM` | a `usize` constant or const generic parameter in the table of [`Static`](crate::Static); outside `Layout!`, also a `u32` constant |
/// | `m`, `self.n`, `{ any Rust }`, `{37}`, `37u32` | a Rust value: a run-time integer, or any other operand |
/// | `BM / 8`, `m + 1` | arithmetic, static if both sides are, and otherwise a checked `i64` |
/// | `SMEM`, where a function takes a layout | the Rust constant of that name |
///
/// ```
/// use layout_dsl::prelude::*;
///
/// const BK: usize = 64;
/// const SMEM: Layout!((128, BK):(BK, 1)) = layout!((128, BK):(BK, 1));
/// assert_eq!(size_of_val(&SMEM), 0);
///
/// let rows = 1000u32;
/// let gmem = layout!((rows, BK):(BK + 8, 1));
/// assert_eq!(gmem.to_string(), "(1000,_64):(_72,_1)");
/// assert_eq!(size_of_val(&gmem), 4);
///
/// assert_eq!(layout!((4, 8)).to_string(), "(_4,_8):(_1,_4)");
/// assert_eq!(layout!(size(zipped_divide(SMEM, <8,8>), 1)), 128);
/// ```
///
/// rustfmt rewrites `((4))` to `(4)`, so doubled parentheses are refused: write `((4,),)`.
///
/// # Panics
/// If an operation refuses run-time values. The `try_` functions return the error instead.
#[macro_export]
macro_rules! layout {
    ($($notation:tt)*) => { $crate::__notation!($crate layout $($notation)*) };
}

/// The type of what [`layout!`] gives. A run-time leaf is written as its type.
///
/// Where a function takes a layout, any name is a type. Elsewhere an upper-case name is a
/// constant, and `{T}` is a type. If an operation refuses the types, the result is
/// [`Invalid`](crate::Invalid), whose page shows how to read why.
///
/// ```
/// use layout_dsl::prelude::*;
///
/// type Rows = Layout!((u32, 8):(8, 1));
/// struct Tiled<L: Layout>(Layout!(zipped_divide(L, <4,4>)));
///
/// let rows: Rows = layout!(({100}, 8):(8, 1));
/// let tiled = Tiled::<Rows>(layout!(zipped_divide(rows, <4,4>)));
/// assert_eq!(tiled.0.to_string(), "((_4,_4),(25,_2)):((_8,_1),(_32,_4))");
/// ```
#[macro_export]
macro_rules! Layout {
    ($($notation:tt)*) => { $crate::__notation!($crate Layout $($notation)*) };
}

/// A shape, with the leaves of [`layout!`]. The outer parentheses may be left out.
///
/// ```
/// # use layout_dsl::prelude::*;
/// let n = 5;
/// assert_eq!(shape!(4, (2, n)).to_string(), "(_4,(_2,5))");
/// ```
#[doc(alias("make_shape", "make_stride"))]
#[macro_export]
macro_rules! shape {
    ($($notation:tt)*) => { $crate::__notation!($crate shape $($notation)*) };
}

/// A coordinate, with the leaves of [`layout!`] and `_` for a mode to keep.
///
/// ```
/// # use layout_dsl::prelude::*;
/// let column = 3;
/// assert_eq!(layout!((4, 8)).slice_and_offset(coord!(_, column)).to_string(), "12 + (_4):(_1)");
/// ```
#[doc(alias = "make_coord")]
#[macro_export]
macro_rules! coord {
    ($($notation:tt)*) => { $crate::__notation!($crate coord $($notation)*) };
}

/// A tiler: for each mode a layout, an integer, or `_` to leave it alone.
///
/// A shape is a tiler too: each integer stands for that many neighbouring elements.
///
/// ```
/// # use layout_dsl::prelude::*;
/// let every_other_row = layout!((8, 6):(6, 1)).compose(tiler!(4:2, _));
/// assert_eq!(every_other_row.to_string(), "(_4,_6):(_12,_1)");
/// ```
#[doc(alias = "make_tile")]
#[macro_export]
macro_rules! tiler {
    ($($notation:tt)*) => { $crate::__notation!($crate tiler $($notation)*) };
}

/// An `if` on a constant, of which only the branch that is taken has to build.
///
/// rustc evaluates the constants of both branches of a plain `if const { … }`, so an operation that
/// the types refuse fails the build even there. Here it does not.
///
/// ```
/// use layout_dsl::{is_valid, prelude::*, result::Upcast};
///
/// fn in_vectors<L: Layout>(layout: L) -> String {
///     static_if!(is_valid::<Upcast<L, Const<4>>>(), {
///         layout.upcast(Const::<4>).to_string()
///     } else {
///         layout.to_string()
///     })
/// }
/// assert_eq!(in_vectors(layout!((8, 4):(1, 12))), "(_2,_4):(_1,_3)");
/// assert_eq!(in_vectors(layout!((8, 4):(1, 10))), "(_8,_4):(_1,_10)");
/// ```
///
/// Both branches have one type, and `else` may be left out if that is `()`. Each is the body of a
/// closure: `return` and `?` leave the branch, not the function around it.
#[doc(alias("const_expr", "constexpr"))]
#[macro_export]
macro_rules! static_if {
    ($condition:expr, $then:block else $otherwise:block $(,)?) => {
        if const { $condition } {
            (const { $crate::__private::only_if($condition) })($crate::__called_here!(FnOnce(), || $then))
        } else {
            (const { $crate::__private::only_if(!$condition) })($crate::__called_here!(FnOnce(), || $otherwise))
        }
    };
    ($condition:expr, $then:block $(,)?) => { $crate::static_if!($condition, $then else {}) };
}

/// `unroll!(i in count => { … })`: a loop over `0..count` that is certain to unroll.
///
/// `count` is an integer literal, or a static integer such as `Const::<N>` or a tensor's extent. A range
/// of such, `1..4` or `0..N`, may stand in its place. The index is a `u32`, and a constant in each copy of the body, so a fragment that it indexes stays in
/// registers. The body is a closure: `return` ends the turn. For an index that is a type, see
/// [`repeat_static`](crate::unroll::repeat_static).
///
/// ```
/// # use layout_dsl::prelude::*;
/// let mut values = fragment(shape!(2, 4), 0);
/// unroll!(column in values.extent::<1>() => {
///     values.view_mut().slice(coord!(_, column)).fill(column);
/// });
/// assert_eq!(values.get((1, 3)), 3);
/// ```
#[doc(alias("CUTE_UNROLL", "CUTLASS_PRAGMA_UNROLL", "unroll_full"))]
#[macro_export]
macro_rules! unroll {
    ($index:tt in $start:tt .. $end:expr => $body:block) => {{
        let start = $crate::coord!($start);
        $crate::unroll!(turn in $crate::coord!($end - start) => {
            let $index: u32 = turn + $crate::unroll::first_index(start);
            $body
        })
    }};
    ($index:tt in $count:literal => $body:block) => {
        $crate::unroll!($index in $crate::coord!($count) => $body)
    };
    ($index:tt in $count:expr => $body:block) => {
        $crate::unroll::repeat($count, $crate::__called_here!(FnMut(index: u32), #[inline(always)] |$index: u32| $body))
    };
}

/// Runs the assertions of [`validate`](crate::validate), or tests a `bool`, under `cargo check`.
///
/// It stands wherever an item can, and its operands are constants. A failure points at its own line.
///
/// ```
/// use layout_dsl::prelude::*;
///
/// static_assert! {
///     assert_injective(layout!((128, 64):(72, 1)));
///     assert_vectors::<8, 1>(layout!((128, 64):(72, 1)));
/// }
///
/// type Tile = Layout!((128, 64):(72, 1));
/// static_assert!(Tile::SIZE == 8192);
/// static_assert!(Tile::SPAN * 2 <= 48 << 10, "the tile must fit in shared memory");
/// ```
#[doc(alias("CUTE_STATIC_ASSERT", "CUTE_STATIC_ASSERT_V"))]
#[macro_export]
macro_rules! static_assert {
    ($condition:expr, $message:expr $(,)?) => {
        const _: () = $crate::__private::holds::<bool>($condition, $message);
    };
    ($($assertion:expr);* $(;)?) => {$(
        const _: () = {
            #[allow(unused_imports)]
            use $crate::__private::in_constants::*;
            $crate::__private::holds(
                $assertion,
                ::core::concat!("assertion failed: ", ::core::stringify!($assertion)),
            )
        };
    )*};
}

/// A closure that calls `$closure` from the user's line.
///
/// An optimised build inlines our functions into a closure before it evaluates their constants, and a
/// refusal then points at whatever calls the closure. This caller is generic, so it absorbs nothing.
#[doc(hidden)]
#[macro_export]
macro_rules! __called_here {
    ($Call:ident($($x:ident: $T:ty),*), $($closure:tt)*) => {
        ({
            #[inline(always)]
            fn here<R>(mut body: impl ::core::ops::$Call($($T),*) -> R) -> impl ::core::ops::$Call($($T),*) -> R {
                #[inline(always)]
                move |$($x),*| body($($x),*)
            }
            here
        })($($closure)*)
    };
}
