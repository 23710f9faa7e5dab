use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(hw_view(linear(thread(1,2)), 0));
}
