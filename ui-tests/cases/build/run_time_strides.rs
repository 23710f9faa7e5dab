use layout_dsl::prelude::*;

fn main() {
    let (a, b) = (1u32, 16u32);
    let _ = layout!((4,4):(a,b)).complement(Const::<128>);
}
