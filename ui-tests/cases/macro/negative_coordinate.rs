use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(crd2idx(-3, (4,8):(8,1)));
}
