//! Runs CubeCL's CUDA on the CPU, as C++.

use cubecl_example::{cuda, modes_of};
use layout_dsl::prelude::*;
use std::path::Path;
use std::process::Command;

/// What CUDA adds to C++, as far as this kernel uses it.
const PRELUDE: &str = "
#define __device__
#define __global__
#define __launch_bounds__(threads)
using size_t = decltype(sizeof 0);
struct { unsigned x, y, z; } threadIdx;
extern \"C\" int printf(const char*, ...);
";

/// The output after each thread has run in turn. It starts as zeros.
fn scattered(layout: &DynLayout) -> Vec<i64> {
    let (threads, length) = (layout.size(), layout.offset_range().end);
    let kernel = cuda(modes_of(layout.clone()).unwrap(), threads as u32);
    let main = format!(
        "int main() {{
            static uint32_t output[{length}];
            info_st info{{}};
            for (; threadIdx.x < {threads}; threadIdx.x++) scatter(output, &info);
            for (uint32_t value : output) printf(\"%u \", value);
        }}"
    );
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("scatter");
    let source = program.with_extension("cpp");
    std::fs::write(&source, [PRELUDE, &kernel, &main].concat()).unwrap();
    assert!(Command::new("c++").arg(&source).arg("-o").arg(&program).status().unwrap().success());
    let printed = String::from_utf8(Command::new(&program).output().unwrap().stdout).unwrap();
    printed.split_whitespace().map(|value| value.parse().unwrap()).collect()
}

#[test]
fn each_thread_writes_at_its_offset() {
    for layout in [
        DynLayout::from(layout!((3, (5, 2)):(11, (2, 40)))),
        layout!(zipped_divide((16, 24):(24, 1), <4, 8>)).into(),
        layout!(Sw<3,3,3> o (8, 64):(64, 1)).into(),
        layout!(Sw<2,0,3> o 12 o (4, 4):(8, 1)).into(),
    ] {
        let mut expected = vec![0; layout.offset_range().end as usize];
        (0..layout.size()).for_each(|index| expected[layout.at(index) as usize] = index);
        assert_eq!(scattered(&layout), expected, "{layout}");
    }
}

#[test]
fn what_the_kernel_cannot_compute_is_refused() {
    for text in ["4:-1", "0:1", "4:1@0", "Sw<1,0,-2> o 8:1", "Sw<1,0,40> o 8:1", "2:4294967296"] {
        assert!(modes_of(text.parse::<DynLayout>().unwrap()).is_err(), "{text}");
    }
}
