//! `vectors/atoms.tsv`, through the atoms' associated types.

use layout_dsl::atom::{self, CopyAtom, MmaAtom};
use layout_dsl::prelude::*;
use std::collections::HashMap;

type Parts = Vec<(String, String)>;

fn named<const N: usize>(atom: &str, parts: [(&str, String); N]) -> Parts {
    parts.map(|(part, value)| (format!("atom({atom},{part})"), value)).into()
}

macro_rules! printed {
    ($atom:ident as $Trait:ident: $($part:literal $field:ident),*) => {
        named(<atom::$atom as $Trait>::NAME, [$(($part, <atom::$atom as $Trait>::$field::default().to_string())),*])
    };
}

macro_rules! all_parts {
    ([$($mma:ident)*] [$($copy:ident)*]) => {[
        $(printed!($mma as MmaAtom: "THR" Threads, "A" A, "B" B, "C" C),)*
        $({
            let (m, n, k) = <atom::$mma as MmaAtom>::Shape::default();
            named(stringify!($mma), [("SHAPE", format!("({m},{n},{k})"))])
        },)*
        $(printed!($copy as CopyAtom: "SRC" Source, "DST" Destination, "REF" Reference),)*
        $({
            let threads = <atom::$copy as CopyAtom>::Reference::default().extent::<0>();
            named(stringify!($copy), [("THR", layout!(threads:1).to_string())])
        },)*
    ]};
}

#[test]
#[cfg_attr(miri, ignore = "it reads a file")]
fn the_types_print_as_the_vectors_say() {
    let parts = all_parts! {[
        SM70_8x8x4_F16F16F16F16_TN SM70_8x8x4_F16F16F16F16_NT SM70_8x8x4_F32F16F16F32_TN
        SM70_8x8x4_F32F16F16F32_NT SM70_8x8x4_F32F16F16F32_NN SM70_8x8x4_F32F16F16F32_TT
        SM75_16x8x8_F32F16F16F32_TN SM75_8x8x16_S32S8S8S32_TN SM80_16x8x8_F16F16F16F16_TN
        SM80_16x8x16_F16F16F16F16_TN SM80_16x8x8_F32F16F16F32_TN SM80_16x8x16_F32F16F16F32_TN
        SM80_16x8x8_F32BF16BF16F32_TN SM80_16x8x16_F32BF16BF16F32_TN SM80_16x8x4_F32TF32TF32F32_TN
        SM80_16x8x8_F32TF32TF32F32_TN SM80_8x8x4_F64F64F64F64_TN SM80_16x8x16_S32S8S8S32_TN
        SM80_16x8x32_S32S8S8S32_TN SM89_16x8x32_F32E4M3E4M3F32_TN SM89_16x8x32_F32E5M2E5M2F32_TN
        SM90_16x8x8_F64F64F64F64_TN SM120_16x8x32_TN SM90_64x8x16_F32F16F16_SS SM90_64x8x16_F32F16F16_RS
        SM90_64x64x16_F32F16F16_SS SM90_64x64x16_F32F16F16_RS SM90_64x128x16_F32F16F16_SS
        SM90_64x128x16_F32F16F16_RS SM90_64x256x16_F32F16F16_SS SM90_64x256x16_F32F16F16_RS
    ] [
        SM75_U32x1_LDSM_N SM75_U32x2_LDSM_N SM75_U32x4_LDSM_N SM75_U16x2_LDSM_T SM75_U16x4_LDSM_T
        SM75_U16x8_LDSM_T SM90_U32x1_STSM_N SM90_U32x2_STSM_N SM90_U32x4_STSM_N SM90_U16x2_STSM_T
        SM90_U16x4_STSM_T SM90_U16x8_STSM_T
    ]};
    let found: HashMap<_, _> = parts.into_iter().flatten().collect();
    let mut vectors = layout_tests::vectors::read("atoms");
    // The shared-memory atoms are layouts, which `vectors_macro` checks as types.
    vectors.retain(|vector| !vector.expression.starts_with("atom(Layout_"));
    assert_eq!(vectors.len(), found.len());
    for vector in vectors {
        assert_eq!(found.get(&vector.expression), Some(&vector.expected), "{}", vector.expression);
    }
}

#[test]
fn a_users_atom_is_checked() {
    use layout_dsl::{Minus, Strided, Why, try_copy_atom, try_make_tiled_mma};
    use std::marker::PhantomData;

    #[derive(Clone, Copy)]
    struct With<L>(PhantomData<L>);
    type Pair = Layout!((2, 1):(1, 0));

    impl<L: Layout> MmaAtom for With<L> {
        const NAME: &'static str = "With";
        type Shape = (Const<2>, Const<1>, Const<1>);
        type Threads = Layout!(2:1);
        type A = Pair;
        type B = Layout!((2, 1):(0, 0));
        type C = L;
    }
    impl<L: Layout> CopyAtom for With<L> {
        const NAME: &'static str = "With";
        type Source = L;
        type Destination = Pair;
        type Reference = Pair;
    }
    fn refusal<L: Layout>() -> Option<Why> {
        let atom = With::<L>(PhantomData);
        let why = try_make_tiled_mma(atom, Wild, Wild).err().map(|error| error.why());
        assert_eq!(try_copy_atom(atom, Const::<1>).err().map(|error| error.why()), why);
        why
    }
    assert_eq!(refusal::<Pair>(), None);
    assert_eq!(refusal::<Layout!(2:1)>(), Some(Why::AtomRank));
    assert_eq!(refusal::<Layout!((4, 1):(1, 0))>(), Some(Why::AtomLanes));
    assert_eq!(refusal::<Layout!((2, 0):(1, 0))>(), Some(Why::AtomNotStatic));
    assert_eq!(refusal::<Layout!((2, u32):(1, 0))>(), Some(Why::AtomNotStatic));
    type Negative = Strided<(Const<2>, Minus<Const<1>>), (Const<1>, Const<1>)>;
    assert_eq!(refusal::<Negative>(), Some(Why::NegativeExtent));
}
