use layout_dsl::prelude::*;

fn main() {
    layout!((4,8):(1@0,1@1)).offset_range();
}
