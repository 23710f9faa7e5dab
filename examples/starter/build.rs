fn main() {
    layout_build::compile("src/kernels.rs", "sm_80");
}
