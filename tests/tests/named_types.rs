//! A user can name a type that no operation would give: a refused result, an atom's layouts, or parts
//! put together by hand. No value of one may come to exist. `ui-tests` has the calls that fail the build.

use layout_dsl::atom::{CopyAtom, MmaAtom};
use layout_dsl::result::Composition;
use layout_dsl::typenum::{self, B0, B1, UInt, UTerm};
use layout_dsl::{ByteSwizzle, Error, Minus, Strided, Swizzle, Swizzled, Why, WithOrigin, prelude::*};
use std::marker::PhantomData;

type Refused = Composition<Layout!((4,6):(6,1)), Layout!(6:1)>;
type Lanes = Layout!(4:1);
type Values = Layout!((4,1):(1,0));
type Square = (Const<2>, Const<2>, Const<1>);

#[derive(Clone, Copy)]
struct Atom<Fields>(PhantomData<Fields>);

impl<S: Operand, T: Layout, A: Layout, B: Layout, C: Layout> MmaAtom for Atom<(S, T, A, B, C)> {
    const NAME: &'static str = "Atom";
    type Shape = S;
    type Threads = T;
    type A = A;
    type B = B;
    type C = C;
}

impl<S: Layout, D: Layout, R: Layout> CopyAtom for Atom<(S, D, R)> {
    const NAME: &'static str = "Atom";
    type Source = S;
    type Destination = D;
    type Reference = R;
}

fn mma<Fields>() -> Option<Why>
where
    Atom<Fields>: MmaAtom,
{
    try_make_tiled_mma(Atom::<Fields>(PhantomData), Wild, Wild).err().map(|error| error.why())
}

fn copier<Fields>() -> Option<Why>
where
    Atom<Fields>: CopyAtom,
{
    try_copy_atom(Atom::<Fields>(PhantomData), Const::<1>).err().map(|error| error.why())
}

/// The verdict on `L` in each place where an atom has a layout of (thread, value).
fn in_each_place<L: Layout>() -> [Option<Why>; 6] {
    [
        mma::<(Square, Lanes, L, Values, Values)>(),
        mma::<(Square, Lanes, Values, L, Values)>(),
        mma::<(Square, Lanes, Values, Values, L)>(),
        copier::<(L, Values, Values)>(),
        copier::<(Values, L, Values)>(),
        copier::<(Values, Values, L)>(),
    ]
}

#[test]
fn each_layout_of_an_atom_is_checked() {
    assert_eq!(in_each_place::<Values>(), [None; 6]);
    assert_eq!(in_each_place::<Refused>(), [Some(Why::Straddles); 6]);
    assert_eq!(in_each_place::<Strided<(Const<4>, Refused), Square>>(), [Some(Why::Straddles); 6]);
    assert_eq!(in_each_place::<Layout!((4,1):(u32,0))>(), [Some(Why::AtomNotStatic); 6]);
    // These run-time leaves bear on no offset.
    assert_eq!(in_each_place::<Layout!((4,1):(1,u32))>(), [Some(Why::AtomNotStatic); 6]);
    assert_eq!(in_each_place::<Layout!(with_origin(Values, (u32, 1)))>(), [Some(Why::AtomNotStatic); 6]);
}

#[test]
fn the_shape_and_threads_of_an_atom_are_checked() {
    fn with<S: Operand, T: Layout>() -> Option<Why> {
        mma::<(S, T, Values, Values, Values)>()
    }
    assert_eq!(with::<Refused, Lanes>(), Some(Why::Straddles));
    assert_eq!(with::<Square, Refused>(), Some(Why::Straddles));
    assert_eq!(with::<(u32, Const<2>, Const<1>), Lanes>(), Some(Why::AtomNotStatic));
    assert_eq!(with::<(Const<0>, u32, Const<1>), Lanes>(), Some(Why::AtomNotStatic));
    assert_eq!(with::<Square, Layout!(u32:1)>(), Some(Why::AtomNotStatic));
    assert_eq!(with::<Lanes, Lanes>(), Some(Why::NotAShape));
}

#[test]
fn a_tiled_mma_has_no_room_for_a_run_time_leaf() {
    let atom = Atom::<(Square, Lanes, Values, Values, Values)>(PhantomData);
    let idle_stride = layout!((2, 1):(1, {7}));
    assert_eq!(try_make_tiled_mma(atom, Wild, (idle_stride,)).unwrap_err().why(), Why::NotFixed);
    let origin = layout!(with_origin(2:1, {1}));
    assert_eq!(try_make_tiled_mma(atom, Wild, (origin,)).unwrap_err().why(), Why::NotFixed);
}

fn typed<L: Layout>(text: &str) -> Result<L, Error> {
    text.parse::<DynLayout>().unwrap().to_typed()
}

#[test]
fn to_typed_says_why_no_layout_has_a_type() {
    let error = typed::<Refused>("6:1").unwrap_err().to_string();
    assert!(error.starts_with("composition((4,6):(6,1), 6:1): a tile of 6 straddles"), "{error}");

    fn why<L: Layout>(text: &str) -> Why {
        typed::<L>(text).unwrap_err().why()
    }
    assert_eq!(why::<Strided<Square, Const<1>>>("4:1"), Why::NotCongruent);
    assert_eq!(why::<Strided<Minus<Const<4>>, Const<1>>>("4:1"), Why::NegativeExtent);

    type One = Const<1>;
    assert!(typed::<Swizzled<Swizzle<One, One, One>, Const<0>, Lanes>>("Sw<1,1,1> o 4:1").is_ok());
    assert_eq!(
        why::<Swizzled<ByteSwizzle<One, One, One>, Const<0>, Lanes>>("Sw<1,1,1> o 4:1"),
        Why::NoSuchType
    );

    assert!(typed::<Layout!(with_origin(Lanes, u32))>("with_origin(4:1, 3)").is_ok());
    // As large as its outer leaves' words, so that `Argument` would write the inner origin past them.
    type Twice = WithOrigin<(Const<4>,), WithOrigin<(u32,), Strided<(u16,), (u16,)>>>;
    assert_eq!(why::<Twice>("(4):(1)"), Why::NoSuchType);
}

#[test]
fn what_follows_a_refused_try_still_builds() {
    let picked = layout!((4,6):(6,1)).try_compose(layout!(6:1));
    let used = picked.map(|layout| {
        unroll!(_ in layout.size() => {});
        (layout.size().constant(), DynLayout::from(layout), layout_dsl::linear::to_linear(layout).to_string())
    });
    assert_eq!(used.unwrap_err().why(), Why::Straddles);
}

#[test]
fn leading_zeros_of_a_typenum_count_for_nothing() {
    type Zero = UInt<UTerm, B0>;
    let empty: Layout!((0, 1):(1, 0)) = make_layout((Zero::new(), UInt::<Zero, B1>::new()), LayoutLeft);
    assert_eq!(empty.size(), 0);
    assert_eq!(layout!(4:1).try_logical_divide(Zero::new()).unwrap_err().why(), Why::EmptyTile);
    assert_eq!(size(typenum::U4611686018427387904::new()), 1 << 62);
}

/// No index of such a tensor has an offset, so the type of that is `Invalid`.
#[test]
fn a_statically_empty_tensor_computes_no_offset() {
    let mut data = [7u16; 4];
    let mut empty = Tensor::new(&mut data, layout!((0, 4):(4, 1))).unwrap();
    let registers = fragment(shape!(0, 4), 1u16);
    copy(&registers, &mut empty);
    empty.fill(2);
    assert_eq!(empty.iter().count() + empty.layout().offsets().count(), 0);
    let mut ragged = empty.with_coordinates();
    copy(&registers, &mut ragged);
    ragged.fill(3);
    assert!(ragged.exact().is_ok());
    assert_eq!(data, [7; 4]);
}

#[test]
#[allow(non_upper_case_globals)]
fn a_wgmma_with_a_name_of_its_own_is_a_member_of_its_family() {
    use layout_dsl::atom::{MmaAtom, SM90_64x24x16_F32F16F16_RS, SM90_64xNx16_F32F16F16_RS};
    let atom: SM90_64x24x16_F32F16F16_RS = SM90_64x24x16_F32F16F16_RS;
    let SM90_64x24x16_F32F16F16_RS = SM90_64x24x16_F32F16F16_RS {};
    assert_eq!(format!("{atom:?}"), SM90_64xNx16_F32F16F16_RS::<24>::NAME);
    assert_eq!(layout!(make_tiled_mma({ atom })), layout!(make_tiled_mma(SM90_64x24x16_F32F16F16_RS)));
}
