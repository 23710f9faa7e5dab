use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(const { u64::MAX }:1);
}
