use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(filter(16,A,1,2,3,4));
}
