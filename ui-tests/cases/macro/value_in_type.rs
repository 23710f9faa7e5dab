use layout_dsl::prelude::*;

type Rows = Layout!(({100},8):(8,1));

fn main() {
    let _: Option<Rows> = None;
}
