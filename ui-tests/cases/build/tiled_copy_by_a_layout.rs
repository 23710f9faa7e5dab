use layout_dsl::{prelude::*, tiled};

fn main() {
    tiled::copy(layout!(32:1), &fragment(shape!(8), 0u16), &mut fragment(shape!(8), 0));
}
