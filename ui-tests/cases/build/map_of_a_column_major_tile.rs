use layout_dsl::prelude::*;

fn main() {
    let n = 512u32;
    layout!(tensor_map((n, 64):(64, 1), (8, 64):(1, 8), (8, 64), 16));
}
