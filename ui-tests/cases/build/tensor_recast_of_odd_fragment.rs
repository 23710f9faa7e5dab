use layout_dsl::prelude::*;

fn main() {
    let _ = fragment(shape!(3), 0u16).recast::<u32>();
}
