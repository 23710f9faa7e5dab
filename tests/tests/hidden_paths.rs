//! What the reference has no page for is still public.

use layout_dsl::typenum::U4;
use layout_dsl::{Why, op, prelude::*};

#[test]
fn typenum_and_the_markers_name_types() {
    type Matrix = Layout!((4, 8):(8, 1));
    let column: <Matrix as Operand>::LayoutOf<op::composition, (U4,)> =
        composition(Matrix::default(), U4::new());
    assert_eq!(column.to_string(), "_4:_8");
}

#[test]
fn twins_can_be_called() {
    let matrix = layout!((2, 3):(3, 1));
    assert_eq!(layout_dsl::try_tile_to_shape(matrix, shape!(3, 3)).unwrap_err().why(), Why::Remainder);
    let tensor = Tensor::new(&[1, 2, 3, 4, 5, 6], matrix).unwrap();
    assert!(tensor.try_slice((2, Wild)).is_err());
    // SAFETY: the matrix has a row 1 and a column 2.
    assert_eq!(unsafe { tensor.slice_unchecked((1, Wild)).get_unchecked(2) }, 6);
}
