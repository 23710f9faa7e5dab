use layout_dsl::prelude::*;

fn main() {
    layout!(wgmma_descriptor((64, 16):(16, 1), 16, K));
}
