use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(8:1@64);
}
