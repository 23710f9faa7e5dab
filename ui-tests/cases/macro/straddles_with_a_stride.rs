use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(composition((4,6,8):(2,3,5), 6:3));
}
