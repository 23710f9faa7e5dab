fn main() {
    let _ = layout_dsl::Multiple::<{ 1 << 63 }>::new(0);
}
