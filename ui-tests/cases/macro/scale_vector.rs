use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(block_scaled_sfa(8, (128,128,128,1)));
}
