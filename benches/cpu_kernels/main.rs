//! The examples' transpose and GEMM beside hand-indexed `unsafe` twins.
//!
//! ```sh
//! cargo bench --bench cpu_kernels       # times
//! benches/cpu_kernels/instructions.sh   # instruction counts
//! ```

mod by_hand;
mod clock;
#[allow(dead_code)]
#[path = "../../examples/gemm.rs"]
mod gemm;
#[allow(dead_code)]
#[path = "../../examples/transpose.rs"]
mod transpose;

use clock::now;
use layout_dsl::prelude::*;
use std::hint::black_box;
use std::time::Duration;

/// Takes the inputs, the output and the extents. Making the tensors is timed too.
type Kernel = fn(&[f32], &[f32], &mut [f32], [usize; 3]);

#[inline(never)]
fn measured_transpose(source: &[f32], _: &[f32], target: &mut [f32], [m, n, _]: [usize; 3]) {
    let source = Tensor::new(source, layout!((m, n):(n, 1))).unwrap();
    transpose::transpose::<32, 32>(source, Tensor::new(target, layout!((n, m):(m, 1))).unwrap());
}

#[inline(never)]
fn measured_transpose_by_hand(source: &[f32], _: &[f32], target: &mut [f32], [m, n, _]: [usize; 3]) {
    assert!(source.len() >= m * n && target.len() >= m * n);
    // SAFETY: just checked.
    unsafe { by_hand::transpose::<32, 32>(source.as_ptr(), target.as_mut_ptr(), [m, n]) }
}

#[inline(never)]
fn measured_gemm(a: &[f32], b: &[f32], c: &mut [f32], [m, n, k]: [usize; 3]) {
    let (a, b) = (Tensor::new(a, layout!((m, k))).unwrap(), Tensor::new(b, layout!((n, k))).unwrap());
    gemm::gemm::<32, 32, 32>(a, b, Tensor::new(c, layout!((m, n))).unwrap());
}

#[inline(never)]
fn measured_gemm_by_hand(a: &[f32], b: &[f32], c: &mut [f32], [m, n, k]: [usize; 3]) {
    assert!(a.len() >= m * k && b.len() >= n * k && c.len() >= m * n);
    // SAFETY: just checked.
    unsafe { by_hand::gemm::<32, 32, 32>(a.as_ptr(), b.as_ptr(), c.as_mut_ptr(), [m, n, k]) }
}

const TRANSPOSES: [Kernel; 2] = [measured_transpose, measured_transpose_by_hand];
const GEMMS: [Kernel; 2] = [measured_gemm, measured_gemm_by_hand];
const CASES: [(&str, [Kernel; 2], [usize; 3]); 6] = [
    ("transpose 288×288", TRANSPOSES, [288, 288, 1]),
    ("transpose 1000×1000", TRANSPOSES, [1000, 1000, 1]),
    ("transpose 4000×3000", TRANSPOSES, [4000, 3000, 1]),
    ("GEMM 256×256×256", GEMMS, [256, 256, 256]),
    ("GEMM 250×250×250", GEMMS, [250, 250, 250]),
    ("GEMM 1000×300×500", GEMMS, [1000, 300, 500]),
];

fn main() {
    // With `--once`, each kernel runs once for Callgrind.
    let budget = if std::env::args().any(|word| word == "--once") { 0 } else { 2 };
    println!("{:22}{:>12}{:>12}{:>8}{:>8}", "", "layouts, µs", "by hand, µs", "ratio", "median");
    for (name, kernels, extents @ [m, n, k]) in CASES {
        let input: Vec<f32> = (0..(m * n).max(m * k).max(n * k)).map(|index| (index % 251) as f32).collect();
        // Both write to the same pages, whose place in the cache would otherwise favour one.
        let (mut output, mut first_output) = (vec![0.0; m * n], None);
        let (mut rounds, start) = (Vec::new(), now());
        while rounds.is_empty() || now() - start < Duration::from_secs(budget) {
            let mut times = [0.0; 2];
            for side in [rounds.len() % 2, 1 - rounds.len() % 2] {
                output.fill(f32::NAN);
                let before = now();
                kernels[side](black_box(&input), black_box(&input), &mut output, black_box(extents));
                times[side] = (now() - before).as_secs_f64() * 1e6;
                if rounds.is_empty() {
                    assert!(*first_output.get_or_insert_with(|| output.clone()) == output, "{name} differs");
                }
            }
            rounds.push(times);
        }
        // A virtual machine's clock may stand still for a round.
        rounds.retain(|times| !times.contains(&0.0));
        let [ours, theirs] =
            [0, 1].map(|side| rounds.iter().map(|times| times[side]).fold(f64::MAX, f64::min));
        let mut ratios: Vec<_> = rounds.iter().map(|[ours, theirs]| ours / theirs).collect();
        ratios.sort_by(f64::total_cmp);
        println!("{name:22}{ours:12.1}{theirs:12.1}{:8.3}{:8.3}", ours / theirs, ratios[ratios.len() / 2]);
    }
}
