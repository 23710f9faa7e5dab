//! A branch that is not taken does not fail the build.

use layout_dsl::validate::{assert_vectors, has_vectors};
use layout_dsl::{is_valid, prelude::*, result::Composition};

fn first_six<L: Layout>(layout: L, offsets: &mut Vec<i64>) {
    static_if!(is_valid::<Composition<L, Const<6>>>(), {
        offsets.extend(layout.compose(Const::<6>).offsets());
    } else {
        offsets.push(-1);
    })
}

#[test]
fn generic_code_skips_what_the_types_refuse() {
    let mut offsets = Vec::new();
    first_six(layout!((4, 6):(6, 1)), &mut offsets);
    first_six(layout!((3, 6):(6, 1)), &mut offsets);
    assert_eq!(offsets, [-1, 0, 6, 12, 1, 7, 13]);
}

#[test]
fn plain_code_does_too() {
    type Padded = Layout!((4, 8):(9, 1));
    let mut width = 1;
    static_if!(has_vectors::<Padded, 8, 1>(), {
        assert_vectors::<8, 1>(Padded::default());
        width = Padded::default().upcast(Const::<8>).size().get();
    });
    assert_eq!(width, 1);
}
