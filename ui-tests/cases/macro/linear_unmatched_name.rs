use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(compose(identity_1d(4,a,b),identity_1d(4,c,d)));
}
