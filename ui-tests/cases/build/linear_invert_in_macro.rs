use layout_dsl::prelude::*;

fn main() {
    let warps = layout!(zeros_1d(4, warp, dim0));
    let _ = layout!(invert(warps));
}
