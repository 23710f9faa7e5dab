use layout_dsl::{nvptx::SharedMemory, prelude::*, tiled};

fn main() {
    let load = layout!(make_tiled_copy(copy_atom(SM75_U32x4_LDSM_N, 16), 32, 8));
    let rows = unsafe { SharedMemory::dynamic() }.tensor(layout!(8:16));
    unsafe { tiled::load_matrices(load, &rows, &mut fragment(shape!(8), 0u16)) };
}
