use layout_dsl::prelude::*;

fn takes(_: impl Layout) {}

fn main() {
    takes((4, 8));
}
