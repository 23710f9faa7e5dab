use layout_dsl::prelude::*;

type Rows = Layout!((4,6):(6,1));

fn picked() -> Layout!(composition(Rows, 6:1)) {
    layout!(6:1)
}

fn main() {
    picked();
}
