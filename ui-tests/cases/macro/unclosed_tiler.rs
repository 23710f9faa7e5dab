use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(zipped_divide((8,8):(8,1), <4,4));
}
