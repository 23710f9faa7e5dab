use layout_dsl::prelude::*;

fn main() {
    let _ = make_layout((4u32, 8u32), (1u32, 2u32, 3u32));
}
