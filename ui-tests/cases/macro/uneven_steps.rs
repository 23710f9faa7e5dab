use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(composition((8,6):(1,100), 4:3));
}
