fn main() {
    layout_build::compile("../examples/starter/src/kernels.rs", "sm_90");
    // Each file stands alone, so an edit rebuilds only its own kernels.
    for name in [
        "attention",
        "copy",
        "gather",
        "gemm",
        "gemm_fp8",
        "hopper/mod",
        "instructions",
        "mma",
        "rows",
        "transpose",
    ] {
        layout_build::compile(format!("src/kernels/{name}.rs"), "sm_90");
    }
}
