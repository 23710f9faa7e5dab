use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(copy_atom(SM75_U32x4_LSDM_N, 16));
}
