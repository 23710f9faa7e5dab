use layout_dsl::validate::*;

fn main() {
    let _ = check_injective((4, 8));
}
