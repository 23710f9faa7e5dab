use layout_dsl::prelude::*;

fn main() {
    let [_, _] = layout!(blocked((1,1), (4,8), (1,1), (1,0), (4,8))).at([0u32, 0, 0]);
}
