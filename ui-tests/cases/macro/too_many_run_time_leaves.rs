use layout_dsl::prelude::*;

fn main() {
    let n = 1;
    let _ = layout!(((n,n,n,n,n,n,n,n,n,n,n),(n,n,n,n,n,n,n,n,n,n,n),(n,n,n,n,n,n,n,n,n,n,n)));
    let _ = n;
}
