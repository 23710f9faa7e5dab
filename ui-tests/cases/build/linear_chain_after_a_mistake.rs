use layout_dsl::prelude::*;

const ROWS: usize = 48;

fn main() {
    let rows = layout!(identity_1d(ROWS, lane, dim0));
    let [lane] = layout!(invert(rows)).compose(rows).at([1u32]);
    println!("{rows} {lane}");
}
