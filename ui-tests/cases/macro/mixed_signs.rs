use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(composition((4,4):(1,10), (2,2):(-1,4)));
}
