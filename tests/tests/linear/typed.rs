//! Static linear layouts against the run-time ones.

use crate::random::inputs;
use layout_dsl::Why;
use layout_dsl::linear::to_linear;
use layout_dsl::prelude::*;

fn agrees<const INS: usize, const OUTS: usize>(layout: impl Linear) {
    let value = DynLinear::from(layout);
    assert_eq!((size_of_val(&layout), layout.to_string()), (0, value.to_string()));
    for input in inputs(&value) {
        let (expected, input) = (value.apply(&input), <[i64; INS]>::try_from(input).unwrap());
        assert_eq!(expected, layout.at::<_, INS, OUTS>(input));
        assert_eq!(expected, layout.at::<_, INS, OUTS>(input.map(|x| x as u32)).map(i64::from));
        assert_eq!(expected, layout.apply::<_, INS, OUTS>(input.map(|x| x as i32)).map(i64::from));
        assert_eq!(expected, std::array::from_fn::<_, OUTS, _>(|dim| layout.at_dim(input, dim)));
    }
}

#[test]
fn the_generated_arithmetic_is_the_map() {
    agrees::<4, 2>(layout!(blocked((1, 4), (8, 4), (4, 1), (1, 0), (64, 32), ((0, 1),))));
    agrees::<4, 2>(layout!(subgroup_2d_block((2, 2), (8, 4), 4, (1, 0), 4, 16, (32, 32))));
    agrees::<2, 2>(layout!(swizzled_shared(8, 2, 4, (1, 0), (16, 32))));
    agrees::<2, 2>(layout!(invert(swizzled_shared(8, 2, 4, (1, 0), (16, 32)))));
    agrees::<3, 1>(layout!(linear(a(30, 29), b(5, 2, 8, 0), c(10, 9, 31), out(x(32)))));
    agrees::<1, 1>(layout!(linear(reversed(32, 16, 8, 4, 2, 1))));
    agrees::<1, 1>(layout!(linear(gray(1, 3, 6, 12, 24, 48))));
    agrees::<2, 1>(layout!(linear(dense(91, 77, 127, 3), none(), out(x(128)))));
    agrees::<1, 0>(layout!(linear(a((), ()))));
    agrees::<0, 1>(layout!(linear(out(x(2)))));
}

#[test]
#[should_panic = "at_dim: the layout has no such out-dim"]
fn an_out_dim_past_the_last_is_refused() {
    layout!(block_io_tile(8, 16, 16)).at_dim([0u32, 0], 2);
}

#[test]
fn the_widest_layout_has_a_type() {
    let wide = layout!(identity_1d(4611686018427387904, a_name_of_thirty_one_characters, x));
    assert_eq!(wide.invert().at([u64::MAX / 4]), [u64::MAX / 4]);
    assert_eq!(layout!(identity_1d(4294967296, i, x)).at([u32::MAX]), [u32::MAX]);
}

#[test]
fn an_input_outside_its_dim_is_refused() {
    let layout = layout!(block_io_tile(8, 16, 16));
    for (input, numbers) in [([8, 0], [8, 8]), ([0, -1], [-1, 16])] {
        let error = layout.try_apply::<i32, 2, 2>(input).unwrap_err();
        assert_eq!((error.why(), error.numbers()), (Why::OutOfBounds, numbers));
        assert_eq!(Err(error), layout.to_dyn().try_apply(&input.map(i64::from)));
    }
}

#[test]
fn generic_code_runs_the_operations_at_compile_time() {
    fn check(a: impl Linear, b: impl Linear) {
        let (x, y) = (a.to_dyn(), b.to_dyn());
        assert_eq!(a.product(b).to_dyn(), x * y);
        assert_eq!(a.compose(b.invert()).to_dyn(), x.compose(&y.invert()));
        assert_eq!(a.pseudoinvert().to_dyn(), x.pseudoinvert());
        assert_eq!(a.invert_and_compose(b).to_dyn(), x.invert_and_compose(&y));

        let lanes = layout!(sublayout(invert_and_compose(a, b), (lane), (offset)));
        assert_eq!(size_of_val(&lanes), 0);
        assert_eq!(lanes.to_dyn(), x.invert_and_compose(&y).sublayout(&["lane"], &["offset"]));
        assert_eq!(layout!(sublayout(invert_and_compose(x, { &y }), (lane), (offset))), lanes.to_dyn());
        assert!(layout!(is_invertible(b)));
    }
    check(
        layout!(blocked((1, 2), (4, 8), (8, 1), (1, 0), (16, 32))),
        layout!(swizzled_shared(8, 2, 4, (1, 0), (16, 32))),
    );
}

#[test]
fn constants_and_const_parameters_keep_a_layout_static() {
    const ROWS: usize = 16;
    type Shared = Layout!(swizzled_shared(8, 1, 8, (1, 0), (ROWS, ROWS * 4)));
    const SHARED: Shared = layout!(swizzled_shared(8, 1, 8, (1, 0), (ROWS, ROWS * 4)));
    const OFFSETS: Layout!(invert(Shared)) = layout!(invert(SHARED));
    assert_eq!(OFFSETS, layout!(invert(swizzled_shared(8, 1, 8, (1, 0), (16, 64)))));
    assert_eq!(const { layout!(find_swizzle(OFFSETS)) }, [3, 3, 3]);

    fn tile<const HEIGHT: usize>() -> impl Linear
    where
        Const<HEIGHT>: Static,
    {
        layout!(block_io_tile(HEIGHT, 16, 16) * identity_1d(2, register, dim1))
    }
    assert_eq!(layout!(linear(register((1, 0), (0, 16)), lane((0, 1), (0, 2), (0, 4), (0, 8)))), tile::<2>());
}

#[test]
fn run_time_operands_give_a_run_time_layout() {
    let (rows, order) = (16u32, (1, 0));
    let shared: DynLinear = layout!(swizzled_shared(8, 1, 8, order, (rows, 64)));
    let offsets = shared.invert();
    assert_eq!(format!("{:#}", layout!(to_cute(offsets, find_swizzle(offsets)))), "(16,64):(64,1)");
    assert_eq!(layout!(apply(shared, apply(offsets, (rows - 1, 9)))), [15, 9]);

    type Shared = Layout!(swizzled_shared(8, 1, 8, (1, 0), (16, 64)));
    assert_eq!(Shared::try_from(shared), Ok(Shared::new()));
    assert_eq!(Shared::try_from(offsets).unwrap_err().why(), Why::TypeMismatch);
}

#[test]
fn typed_cute_layouts_convert_both_ways() {
    type Tile = Layout!(Sw<2,3,3> o ((8, 2), 32):((32, 256), 1));
    const TILE: Tile = layout!(Sw<2,3,3> o ((8, 2), 32):((32, 256), 1));
    let expected = DynLinear::from_cute(DynLayout::from(TILE));
    assert_eq!(to_linear(TILE).to_dyn(), expected);
    assert_eq!(layout!(to_linear(TILE)).to_dyn(), expected);
    assert_eq!(<Layout!(to_linear(Tile))>::VALUE, expected);

    let (rows, pitch) = (2u32, 256i64);
    let mixed = layout!(Sw<2,3,3> o ((8, rows), 32):((32, pitch), 1));
    assert_eq!(layout!(to_linear(mixed)), expected);

    let back: Layout!(Sw<2,3,3> o (16, 32):(32, 1)) =
        expected.to_swizzled_cute([2, 3, 3]).try_into().unwrap();
    assert!(back.offsets().eq(TILE.offsets()));
    let literal =
        layout!(Sw<2,3,3> o to_cute(linear(row(32, 72, 144, 256), column(1, 2, 4, 8, 16)), (2, 3, 3)));
    assert_eq!(literal, back);
}
