//! Bad input is an error that names what is wrong, and never a panic.

use layout_dsl::limits::{LINEAR_BITS, LINEAR_DIMS, LINEAR_NAME};
use layout_dsl::linear::DynLinear;
use layout_dsl::{Why, eval};
use layout_tests::vectors::read;

#[test]
fn a_refusal_names_the_dim_or_basis() {
    for (expression, expected) in [
        ("linear(a(1,8),out(x(8)))", "linear(a = (8), x): 8 does not fit in an out-dim of size 8"),
        ("linear(a(1),a(2))", "linear(a): this name is given twice"),
        ("linear(a(-1))", "linear(a = (-1)): the basis -1 is negative"),
        ("invert(linear(a(1,2),b(3)))", "invert(b=1 -> 3): the layout is not injective"),
        (
            "compose(linear(a(1,2)),linear(dim0(1)))",
            "compose(dim0): its size is 4 in the first layout, and only 2",
        ),
        ("transpose_ins(linear(a(1),b(2)),(b))", "transpose_ins(a): every dim must be named once"),
        (
            "to_linear((4,4):(1,2))",
            "to_linear(mode0=2 -> 2, mode1=1 -> 2): the bases 2 and 2 share a set bit",
        ),
        ("to_linear(Sw<1,0,1> o 4 o 4:1)", "to_linear(offset = 4): the offset 4 under the swizzle"),
        ("to_linear((2,2):(1,-2))", "to_linear(mode1): the basis -2 is negative"),
        ("to_linear(make_identity_layout((2,2)))", "to_linear(layout): this needs integer strides"),
        ("to_linear(4:1,(2,0,1))", "to_linear(swizzle = (2,0,1)): a swizzle of 2 bits needs a shift"),
        ("is_surjective(4:1)", "is_surjective(layout): expected a linear layout"),
        ("coalesce(linear(a(1)))", "expected an integer, a tuple or a layout, not a linear layout"),
        ("hw_view(block_io_tile(2,2,2),1)", "hw_view(warp = 1): the coordinate 1 is outside an extent of 1"),
        ("blocked(1,2,1,0,8,(2))", "blocked(cga): the layout is not surjective"),
    ] {
        let error = eval(expression).unwrap_err().to_string();
        assert!(error.contains(expected), "{expression}: {error}");
    }
}

#[test]
fn the_limits_are_reached_and_not_passed() {
    let widest = DynLinear::identity_1d(1 << LINEAR_BITS, "i", "o");
    assert_eq!(widest.invert().apply(&[i64::MAX / 2]), [i64::MAX / 2]);
    assert_eq!(DynLinear::from_cute(widest.to_cute()).out_size("offset"), Some(1 << LINEAR_BITS));
    assert_eq!(widest.try_product(&DynLinear::zeros_1d(2, "j", "o")).unwrap_err().why(), Why::BitLimit);
    assert_eq!(widest.try_product(&DynLinear::strided_1d(1, 2, "j", "p")).unwrap_err().why(), Why::BitLimit);

    let with_dims = |count| {
        (0..count).try_fold(DynLinear::EMPTY, |l, dim| {
            l.try_product(&DynLinear::identity_1d(2, &format!("i{dim}"), "o"))
        })
    };
    assert_eq!(with_dims(LINEAR_DIMS).unwrap().to_cute().rank(), LINEAR_DIMS);
    assert_eq!(with_dims(LINEAR_DIMS + 1).unwrap_err().why(), Why::DimLimit);

    assert!(DynLinear::try_identity_1d(2, &"n".repeat(LINEAR_NAME), "o").is_ok());
    for name in [&"n".repeat(LINEAR_NAME + 1), "", "2x", "a b", "größe"] {
        assert_eq!(DynLinear::try_identity_1d(2, name, "o").unwrap_err().why(), Why::BadName);
    }
    let huge = DynLinear::block_io_tile(1 << 30, 1 << 30, 16);
    assert_eq!(huge.try_hardware_view().unwrap_err().why(), Why::ElementLimit);
    assert_eq!(eval(&format!("hw_view({huge},0)")).unwrap_err().why(), Why::ElementLimit);
}

#[test]
fn any_integer_of_a_vector_may_be_replaced_without_a_panic() {
    const AWKWARD: [&str; 7] =
        ["0", "-1", "4611686018427387904", "9223372036854775807", "()", "_", "2147483648"];
    let (mut turn, mut refused, mut answered) = (0, 0, 0);
    for vector in read("linear") {
        let text = &vector.expression;
        let starts = text.match_indices(['(', ',', ':']).map(|(at, _)| at + 1);
        for start in starts.filter(|&start| text[start..].starts_with(|c: char| c.is_ascii_digit())) {
            let rest = text[start..].trim_start_matches(|c: char| c.is_ascii_digit());
            // Written-out bases are many and alike, so they take turns.
            let count = if text.contains("linear(register") { 1 } else { AWKWARD.len() };
            for value in AWKWARD.iter().cycle().skip(turn).take(count) {
                match eval(&[&text[..start], value, rest].concat()).map(|value| value.as_linear()) {
                    Ok(Some(layout)) => {
                        assert_eq!(layout.to_string().parse(), Ok(layout));
                        answered += 1;
                    }
                    Ok(None) => answered += 1,
                    Err(_) => refused += 1,
                }
            }
            turn = (turn + 1) % AWKWARD.len();
        }
    }
    assert!(refused > 1000 && answered > 100, "{refused} refused, {answered} answered");
}
