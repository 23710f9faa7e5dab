use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(block_scaled_sfa(32, (130,160)));
}
