use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(make_layout((4,8), LayoutRigth));
}
