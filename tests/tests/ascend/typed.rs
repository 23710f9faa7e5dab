use crate::{Random, parse};
use layout_dsl::ascend::*;
use layout_dsl::element::{E8M0, Element, F16, U4};
use layout_dsl::{DynValue, Why, prelude::*};

fn run_time(n: u32) -> DynValue {
    DynValue::run_time(n.into())
}

/// Generic code needs no bound on any result.
fn check_matrix<T: Element, Order: Tag + layout_dsl::DynOperand>(tag: Order) {
    let mut random = Random(8);
    for _ in 0..50 {
        let [r, c, extent, start, i, j] = [200, 200, 70, 220, 70, 32].map(|end| 1 + random.below(end) as u32);
        let typed = Ascend::<T>::matrix(tag, r, c);
        let dynamic = DynLayout::ascend(tag, T::BITS, run_time(r), run_time(c)).unwrap();
        assert_eq!(DynLayout::from(typed), dynamic);
        assert_eq!(format!("{typed:#}"), format!("{dynamic:#}"));
        assert_eq!(typed.at((i, j)), dynamic.at((i, j)));
        assert_eq!(dynamic.to_typed(), Ok(typed));
        assert!(has_tag::<T, Order, _>(typed) && dynamic.is_layout(tag, T::BITS).unwrap());

        let tile = typed.tile_layout(shape!(extent, 32), coord!(start, 16));
        assert_eq!(DynLayout::from(tile), dynamic.tile_layout((run_time(extent), 32), (run_time(start), 16)));
    }
}

fn has_tag<T: Element, Order: Tag, L: Layout>(_: L) -> bool {
    const { Ascend::<T>::is_layout::<Order, L>() }
}

#[test]
fn matrices_agree_with_dyn_layout() {
    check_matrix::<U4, _>(RowMajor);
    check_matrix::<f32, _>(ColumnMajor);
    check_matrix::<F16, _>(zN);
    check_matrix::<i8, _>(nZ);
    check_matrix::<U4, _>(zZ);
    check_matrix::<f64, _>(nN);
    check_matrix::<f32, _>(L0C);
    check_matrix::<U4, _>(Weight4BitnZ);
    check_matrix::<F16, _>(zNUnAlign);
}

#[test]
fn scales_and_convolutions_agree_with_dyn_layout() {
    let mut random = Random(9);
    for _ in 0..50 {
        let [a, b, c] = [40; 3].map(|end| random.below(end) as u32);
        let [x, y, z] = [a, b, c].map(run_time);
        let three = Const::<3>;
        assert_eq!(Ok(mx_scale(RowMajor, B, a, b).into()), DynLayout::mx_scale(RowMajor, B, &x, &y));
        assert_eq!(Ok(Ascend::<U4>::fmap(a, b, three, c).into()), DynLayout::fmap(4, &x, &y, 3, &z));
        let filter = Ascend::<F16>::filter(L1, a, three, b, c);
        assert_eq!(Ok(filter.into()), DynLayout::convolution_filter(16, L1, &x, 3, &y, &z));
        assert_eq!(filter, layout!(filter(16, L1, a, 3, b, c)));
    }
}

#[test]
fn the_element_type_sets_the_fractal() {
    assert_eq!(Ascend::<i8>::matrix(zN, 256, 32).at((128, 0)), 4096);
    assert_eq!(Ascend::<F16>::matrix(zZ, 32, 32).at((17, 3)), 531);
    assert_eq!(Ascend::<u128>::try_matrix(zN, 4, 4).unwrap_err().why(), Why::ElementBits);
}

#[test]
fn only_run_time_leaves_and_a_real_origin_take_space() {
    let whole: Layout!(((16,2),(16,4)):((16,256),(1,512))) =
        Ascend::<F16>::matrix(zN, Const::<32>, Const::<64>);
    let padded: Layout!(ascend(zN, 16, 100, 70)) = Ascend::<F16>::matrix(zN, Const::<100>, Const::<70>);
    assert_eq!([size_of_val(&whole), size_of_val(&padded)], [0, 0]);
    let _: Layout!((u32,u32):(u32,1)) = Ascend::<F16>::matrix(RowMajor, 100u32, 70u32);
    // The origin, two counts of fractals, and one 64-bit stride.
    assert_eq!(size_of::<Matrix<F16, zN, u32, u32>>(), 24);
}

#[test]
fn the_words_are_keywords_only_where_they_are_expected() {
    const A: usize = 48;
    const GM: usize = 6;
    assert_eq!(DynLayout::from(layout!(mx_scale(zZ, A, A, GM))), parse("mx_scale(zZ,A,48,6)"));
    assert_eq!(DynLayout::from(layout!(filter(8, GM, GM, 1, 1, A))), parse("filter(8,GM,6,1,1,48)"));

    fn square<T: Element, Order: Tag>(tag: Order, n: u32) -> Layout!(ascend({ Order }, T::Bits, u32, u32)) {
        layout!(ascend({ tag }, { T::Bits::default() }, n, n))
    }
    assert_eq!(square::<i8, _>(nZ, 40), Ascend::<i8>::matrix(nZ, 40u32, 40u32));
}

#[test]
fn predicates_are_constants() {
    type Tile = Layout!(tile_layout(ascend(zN, 16, u32, u32), (64, 32), (u32, u32)));
    type Scales = MxScale<nN, B, u32, u32>;
    const FOUND: [bool; 7] = [
        Ascend::<F16>::is_layout::<zN, Tile>(),
        Ascend::<i8>::is_layout::<zN, Tile>(),
        Ascend::<F16>::is_layout::<zZ, Tile>(),
        Ascend::<E8M0>::is_mx_scale::<nN, B, Scales>(),
        Ascend::<E8M0>::is_mx_scale::<zZ, B, Scales>(),
        Ascend::<u8>::is_mx_scale::<nN, B, Scales>(),
        layout!(is_layout(zN, 16, ascend(L0C, 32, 40, 40))),
    ];
    assert_eq!(FOUND, [true, false, false, true, false, false, true]);
}

#[test]
fn a_refusal_reads_the_same_in_each_form() {
    let typed = Ascend::<F16>::try_matrix(zN, -4, Const::<8>).unwrap_err();
    assert_eq!(typed.to_string(), "ascend(zN, 16, {-4}, 8): `rows` is -4, and must not be negative");
    assert_eq!(DynLayout::ascend(zN, 16, DynValue::run_time(-4), 8), Err(typed));
    let typed = Ascend::<F16>::try_filter(GM, 1, 2, -3, 4).unwrap_err();
    assert_eq!(
        typed.to_string(),
        "filter(16, GM, {1}, {2}, {-3}, {4}): `kw` is -3, and must not be negative"
    );
}
