use layout_dsl::prelude::*;

fn main() {
    layout!((4,8):(8,1)).at((1, 2, 3));
}
