use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(is_injective(4:1));
}
