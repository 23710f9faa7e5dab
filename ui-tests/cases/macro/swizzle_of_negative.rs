use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(Sw<3,3,3> o 8:-1);
}
