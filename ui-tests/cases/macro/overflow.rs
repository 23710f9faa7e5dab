use layout_dsl::prelude::*;

fn main() {
    let _ = layout!((4294967296,4294967296):(1,4294967296));
}
