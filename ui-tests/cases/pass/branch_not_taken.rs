use layout_dsl::prelude::*;
use layout_dsl::validate::*;

fn wide<L: Layout>(layout: L) -> i64 {
    static_if!(is_compact::<L>(), { layout.upcast(Const::<4>).size().get() } else { 0 })
}

fn main() {
    assert_eq!(wide(layout!((8,4):(1,8))), 8);
    assert_eq!(wide(layout!((8,4):(1,10))), 0);
}
