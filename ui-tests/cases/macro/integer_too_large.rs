use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(99999999999999999999:1);
}
