use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(subgroup_2d_block((1,1),(1,8),1,(1,0),4,16,(8,8)));
}
