use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(identity_1d(4, a_name_that_is_far_too_long_for_any_dim, dim0));
}
