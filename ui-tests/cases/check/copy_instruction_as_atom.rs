use layout_dsl::prelude::*;

fn main() {
    let _ = make_tiled_copy(layout_dsl::atom::SM75_U32x4_LDSM_N, shape!(32, 4), shape!(1, 8));
}
