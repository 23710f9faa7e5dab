use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(complement((4,8):(1@0,1@1)));
}
