use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(with_origin((16,16):(16,1), (20,16)));
}
