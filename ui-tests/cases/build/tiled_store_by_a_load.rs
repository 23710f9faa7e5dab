use layout_dsl::{nvptx::SharedMemory, prelude::*, tiled};

fn main() {
    let load = layout!(make_tiled_copy(copy_atom(SM75_U32x4_LDSM_N, 16), 32, 8));
    let mut rows = unsafe { SharedMemory::dynamic() }.tensor(layout!(8:1));
    unsafe { tiled::store_matrices(load, &fragment(shape!(8), 0u16), &mut rows) };
}
