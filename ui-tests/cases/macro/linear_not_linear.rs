use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(is_surjective(4:1));
}
