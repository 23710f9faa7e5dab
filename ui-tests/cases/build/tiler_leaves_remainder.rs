use layout_dsl::prelude::*;
use layout_dsl::validate::*;

fn main() {
    assert_divides(layout!((100,64):(64,1)), tiler!(16, 8));
}
