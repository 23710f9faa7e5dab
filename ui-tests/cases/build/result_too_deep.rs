use layout_dsl::prelude::*;

fn main() {
    let deep = layout!((2,(1,(1,(1,(1,(1,(1,(1,(1,(1,2)))))))))));
    let _ = deep.group(Const::<0>, Const::<2>);
}
