use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(blocked((1,1),(8,4),(4,1),(1,1),(64,64)));
}
