use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(zipped_divide(((64,3),32):((1,2048),64), <96,16>));
}
