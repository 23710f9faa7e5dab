use layout_dsl::prelude::*;

struct Four;

impl Static for Four {
    type Row = <Const<4> as Static>::Row;
}

fn main() {}
