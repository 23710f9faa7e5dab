use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(to_linear(Sw<1,0,1> o 4 o 4:1));
}
