use layout_dsl::prelude::*;

fn main() {
    let count = size(layout!((4,6):(6,1)).compose(layout!(6:1)));
    unroll!(_ in count => {});
    count.constant();
}
