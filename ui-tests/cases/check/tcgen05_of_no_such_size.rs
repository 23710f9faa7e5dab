use layout_dsl::atom::{MmaAtom, SM100_MMA_F16BF16_SS};

fn takes(_: impl MmaAtom) {}

fn main() {
    takes(SM100_MMA_F16BF16_SS::<64, 12>);
}
