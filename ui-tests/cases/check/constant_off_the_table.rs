use layout_dsl::prelude::*;

const VOCAB: usize = 50257;

fn main() {
    let _ = layout!((VOCAB,8):(8,1));
}
