use layout_dsl::prelude::*;

type Same = Layout!(congruent(4, 8));

fn main() {
    let _: Option<Same> = None;
}
