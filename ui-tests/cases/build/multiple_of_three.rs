fn main() {
    let _ = layout_dsl::Multiple::<3>::new(6);
}
