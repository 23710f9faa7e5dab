//! Every kind of run-time leaf, and every nesting of kinds, as the extent and the stride of a tensor. A
//! debug build aborts where the library assumes of a leaf what is not so.

use layout_dsl::{FastDiv, Multiple, launch::Argument, prelude::*};

macro_rules! kinds {
    ($($name:ident: $kind:ty, $step:literal;)*) => {$(
        #[test]
        fn $name() {
            type Leaf = $kind;
            type Rows = Layout!((2, {Leaf}):({Leaf}, 1));
            let data: Vec<u16> = (100..200).collect();
            for columns in 1..=24u16 {
                let text: DynLayout = format!("(2,{columns}):(32,1)").parse().unwrap();
                let Ok(rows) = text.to_typed::<Rows>() else {
                    assert!(!columns.is_multiple_of($step));
                    continue;
                };
                assert!(columns.is_multiple_of($step));
                assert_eq!(Argument::new(rows).layout(), rows);

                let tile = Tensor::new(&data, rows).unwrap().ragged_tile(shape!(2, 16), 0);
                let mut registers = fragment(shape!(2, 16), 0);
                copy_or(&tile, &mut registers, 9);
                let expected = (0..32).map(|i| if i / 2 < columns { 100 + i % 2 * 32 + i / 2 } else { 9 });
                assert!(registers.iter().eq(expected), "{rows}: {registers:?}");
            }
        }
    )*};
}
kinds! {
    fast_div: FastDiv, 1;
    multiple: Multiple<8>, 8;
    multiple_of_i32: Multiple<8, i32>, 8;
    multiple_of_i64: Multiple<8, i64>, 8;
    multiple_of_fast_div: Multiple<8, FastDiv>, 8;
    lesser_multiple_of_a_multiple: Multiple<2, Multiple<8, FastDiv>>, 8;
    greater_multiple_of_a_multiple: Multiple<8, Multiple<2, FastDiv>>, 8;
}

#[test]
fn a_multiple_of_a_prepared_divisor_is_cut_into_vectors() {
    type Extent = Multiple<8, FastDiv>;
    let layout: Layout!((Extent,):(1,)) = "(8):(1)".parse::<DynLayout>().unwrap().to_typed().unwrap();
    let tile = Tensor::new(&[1u16; 8], layout).unwrap().ragged_tile(shape!(16,), 0);
    let mut registers = fragment(shape!(16), 0u16);
    copy_or(&tile, &mut registers, 9);
    assert!(registers.iter().eq([[1; 8], [9; 8]].concat()));
}
