use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(sublayout(linear(lane(1,2)), (thread), (dim0)));
}
