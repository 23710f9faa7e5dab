use layout_dsl::prelude::*;
use layout_dsl::validate::*;

fn main() {
    assert_fits::<456>(layout!(Sw<3,3,3> o (8,8):(64,1)));
}
