use layout_dsl::{prelude::*, tiled};

fn main() {
    let fetch = layout!(make_tiled_copy(8, (1,1), (1,8):(8,1)));
    let (data, pitch) = ([0u16; 16], 8u32);
    let mine = Tensor::new(&data, layout!((2, 8):(pitch, 1))).unwrap().partition_S(fetch, 0);
    tiled::copy(fetch, &mine, &mut fragment(shape!(16), 0));
}
