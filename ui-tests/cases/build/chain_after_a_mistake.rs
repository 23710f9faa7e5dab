use layout_dsl::prelude::*;
use layout_dsl::validate::*;

fn main() {
    let tiles = layout!((64,3):(1,2048)).logical_divide(layout!(96:1));
    let first = tiles.mode::<0>().coalesce();
    assert_injective(first);
    println!("{} {:?} {}", first.at(3), first.offset_range(), first.size() * 2);
}
