use layout_dsl::prelude::*;

fn main() {
    #[allow(non_snake_case)]
    let A = layout!(({4},8):(8,1));
    let _ = layout!(coalesce(A));
}
