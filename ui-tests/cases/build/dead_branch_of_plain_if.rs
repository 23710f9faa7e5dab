use layout_dsl::prelude::*;
use layout_dsl::validate::*;

fn wide<L: Layout>(layout: L) {
    if const { is_compact::<L>() } {
        let _ = layout.upcast(Const::<4>);
    }
}

fn main() {
    wide(layout!((8,4):(1,10)));
}
