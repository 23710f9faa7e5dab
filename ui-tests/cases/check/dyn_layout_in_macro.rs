use layout_dsl::prelude::*;

fn main() {
    let tile: DynLayout = "4:1".parse().unwrap();
    let _ = layout!(coalesce(tile));
}
