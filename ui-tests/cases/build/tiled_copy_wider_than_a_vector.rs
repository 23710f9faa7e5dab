use layout_dsl::{prelude::*, tiled};

fn main() {
    let fetch = layout!(make_tiled_copy(8, 32, 8));
    tiled::copy(fetch, &fragment(shape!(8), 0f32), &mut fragment(shape!(8), 0.0));
}
