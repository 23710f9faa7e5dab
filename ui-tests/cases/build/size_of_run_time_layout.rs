use layout_dsl::prelude::*;

type Rows = Layout!((u32,8):(8,1));

fn main() {
    let _ = [0f32; Rows::SIZE];
}
