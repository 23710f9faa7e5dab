//! Times `invert_and_compose` on a 128×128 tile. `compare.py` runs this beside Triton.
//!
//! It prints a line per case, with tabs between the name, the nanoseconds a call, the two operands
//! and the result.

use layout_dsl::linear::DynLinear;
use std::hint::black_box;
use std::time::Instant;

const CALLS: u32 = 1_000;
const ROUNDS: usize = 100;

const CASES: [[&str; 3]; 3] = [
    [
        "registers to swizzled shared memory",
        "blocked((1,8),(4,8),(4,1),(1,0),(128,128))",
        "swizzled_shared(8,1,8,(1,0),(128,128))",
    ],
    [
        "registers to transposed registers",
        "blocked((1,8),(4,8),(4,1),(1,0),(128,128))",
        "blocked((8,1),(8,4),(1,4),(0,1),(128,128))",
    ],
    [
        "2D block loads of A to those of B",
        "subgroup_2d_block((4,4),(32,16),2,(1,0),2,16,(128,128))",
        "subgroup_2d_block((4,4),(16,16),2,(0,1),2,16,(128,128))",
    ],
];

fn main() -> Result<(), layout_dsl::Error> {
    for [name, first, second] in CASES {
        let (first, second): (DynLinear, DynLinear) = (first.parse()?, second.parse()?);
        let rounds = [0.0; ROUNDS].map(|_| {
            let start = Instant::now();
            for _ in 0..CALLS {
                black_box(black_box(&first).invert_and_compose(black_box(&second)));
            }
            start.elapsed().as_secs_f64() * 1e9 / f64::from(CALLS)
        });
        let quickest = rounds.into_iter().fold(f64::INFINITY, f64::min);
        let result = first.invert_and_compose(&second);
        println!("{name}\t{quickest:.0}\t{first}\t{second}\t{result}");
    }
    Ok(())
}
