use layout_dsl::prelude::*;

type Rows = Layout!((u32,8):(8,1));

fn main() {
    Rows::default();
}
