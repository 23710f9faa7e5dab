use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(reshape_ins(linear(lane(1,2)), (lane), (8)));
}
