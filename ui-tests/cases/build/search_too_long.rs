use layout_dsl::prelude::*;
use layout_dsl::validate::*;

fn main() {
    assert_injective(layout!((256,256,256,256,256):(2199023255553,2199023255808,2199023321088,2199040032768,2203318222848)));
}
