use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(coalesce((4,8)));
}
