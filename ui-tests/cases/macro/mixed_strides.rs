use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(composition((4,8):(1@0,1@1), 2:5));
}
