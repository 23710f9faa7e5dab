use layout_dsl::prelude::*;

const VOCAB: usize = 50257;
type Table = Layout!((VOCAB,8):(8,1));

fn main() {
    let _: Option<Table> = None;
}
