use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(Sw<20,30,20>);
}
