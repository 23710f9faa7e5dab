use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(make_tiled_copy(copy_atom(SM75_U32x4_LDSM_N, 16), (4,4), (1,8)));
}
