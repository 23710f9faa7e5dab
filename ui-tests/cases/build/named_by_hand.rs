use layout_dsl::{ByteSwizzle, Swizzled, prelude::*};

type InBytes = Swizzled<ByteSwizzle<Const<1>, Const<4>, Const<3>>, Const<0>, Layout!(256:1)>;

fn main() {
    InBytes::default();
}
