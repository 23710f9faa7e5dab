use crate::{parse, sample};
use layout_dsl::modes::{Modes, Number};
use layout_dsl::proptest::{injective_layouts, layouts, shapes};
use layout_dsl::{Why, prelude::*};

/// What a code generator would emit, from the docs of `Modes` and `Swizzle`.
fn offset(modes: &Modes, mut index: i64) -> i64 {
    let mut sum = 0;
    for leaf in &modes.leaves {
        sum += index % leaf.extent.value * leaf.stride.value;
        index /= leaf.extent.value;
    }
    let Some(swizzle) = modes.swizzle else { return sum };
    sum += swizzle.offset.value;
    let (near, far) = (swizzle.base, swizzle.base + swizzle.shift.unsigned_abs());
    let (from, to) = if swizzle.shift > 0 { (far, near) } else { (near, far) };
    sum ^ (((sum >> from) & ((1 << swizzle.bits) - 1)) << to)
}

#[test]
fn the_data_gives_every_offset() {
    let mut cases = sample(layouts(shapes(1..=3, 64)), 100);
    for plain in sample(injective_layouts(shapes(1..=3, 128)), 30) {
        cases.extend([plain.swizzled(2, 1, 3).unwrap(), plain.swizzled(2, 0, -2).unwrap()]);
    }
    cases.extend(["8:3", "Sw<3,0,3> o {5} o (8,8):(8,1)", "ascend(zN, 32, 20, 12)"].map(parse));
    for layout in cases {
        let modes = layout.to_modes().unwrap();
        assert!(layout.offsets().eq((0..layout.size()).map(|index| offset(&modes, index))), "{layout:#}");
        for leaf in &modes.leaves {
            let at_path =
                leaf.path.iter().fold(layout.shape(), |shape, &i| shape.as_tuple().unwrap()[i].clone());
            assert_eq!(at_path.as_integer(), Some(leaf.extent.value), "{layout:#}");
        }
        assert_eq!(modes.origin.len(), layout.rank());
    }
}

#[test]
fn it_says_what_is_static() {
    let number = |value, is_static| Number { value, is_static };
    let modes = parse("with_origin(Sw<1,2,3> o {4} o ({6},(2,4)):(8,({4},1)), (5,{7}))").to_modes().unwrap();
    let leaves: Vec<_> = modes.leaves.iter().map(|leaf| (leaf.mode(), leaf.extent, leaf.stride)).collect();
    assert_eq!(
        leaves,
        [
            (0, number(6, false), number(8, true)),
            (1, number(2, true), number(4, false)),
            (1, number(4, true), number(1, true))
        ]
    );
    assert_eq!(modes.origin, [number(5, true), number(7, false)]);
    assert_eq!(modes.swizzle.unwrap().offset, number(4, false));
    assert_eq!(DynLayout::from(layout!({ 6u32 }:2)).to_modes().unwrap().origin, [number(6, false)]);
}

#[test]
fn coordinate_strides_are_refused() {
    for text in ["make_identity_layout((4,8))", "starting_at((1,2), make_identity_layout((4,8)))"] {
        assert_eq!(parse(text).to_modes().unwrap_err().why(), Why::CoordinateStrides);
    }
}
