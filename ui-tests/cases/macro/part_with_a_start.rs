use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(append(4:1@0, starting_at((1,0), 4:1@1)));
}
