use layout_dsl::atom::SM75_U32x4_LDSM_N;
use layout_dsl::nvptx::{SharedMemory, load_matrices};
use layout_dsl::prelude::*;

fn main() {
    let source = unsafe { SharedMemory::dynamic() }.tensor(layout!(8:1));
    unsafe { load_matrices(SM75_U32x4_LDSM_N, &source, &mut fragment(shape!(16), 0u16)) };
}
