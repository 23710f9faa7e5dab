use layout_dsl::prelude::*;
use layout_dsl::validate::*;

fn main() {
    let _ = check_divides(layout!((8,8)), vec![4, 4]);
}
