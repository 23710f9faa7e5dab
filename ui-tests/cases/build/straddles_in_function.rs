use layout_dsl::prelude::*;

fn main() {
    let _ = composition(layout!((64,3):(1,2048)), layout!(96:1));
}
