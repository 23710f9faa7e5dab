use layout_dsl::prelude::*;

fn main() {
    let _ = layout!((1,(1,(1,(1,(1,(1,(1,(1,(1,(1,(1,1))))))))))));
}
