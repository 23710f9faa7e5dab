use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(mx_scale(zZ,GM,4,4));
}
