use layout_dsl::prelude::*;

fn main() {
    let tile: DynLayout = "4:1".parse().unwrap();
    let _ = layout!(8:1).compose(tile);
}
