use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(subgroup_2d_block((8,4),(32,16),2,(1,0),3,16,(256,32)));
}
