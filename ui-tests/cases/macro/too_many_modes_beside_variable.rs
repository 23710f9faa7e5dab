use layout_dsl::prelude::*;

fn main() {
    let m = 8u32;
    let _ = layout!(zipped_divide((m,8):(8,1), <4,4,4>));
}
