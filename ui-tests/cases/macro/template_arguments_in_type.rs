use layout_dsl::prelude::*;

fn main() {
    let _: Layout!(size<0>((4,8):(8,1)));
}
