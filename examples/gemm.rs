//! A tiled GEMM in safe Rust, for any size and any tile. `benches/cpu_kernels` times it.

use layout_dsl::prelude::*;
use layout_dsl::tensor::{Mut, Ref};

/// `C = A·Bᵀ`, where A is M×K, B is N×K and C is M×N, in tiles of `BM`×`BN`×`BK`.
pub fn gemm<const BM: usize, const BN: usize, const BK: usize>(
    a: Tensor<Ref<f32>, impl Layout>,
    b: Tensor<Ref<f32>, impl Layout>,
    mut c: Tensor<Mut<f32>, impl Layout>,
) where
    Const<BM>: Static,
    Const<BN>: Static,
    Const<BK>: Static,
{
    let problem = shape!({ a.extent::<0>() }, { b.extent::<0>() }, { a.extent::<1>() });
    assert_eq!(problem.to_array(), [c.extent::<0>().get(), c.extent::<1>().get(), b.extent::<1>().get()]);
    let [tiles_m, tiles_n, tiles_k] = ceil_div(problem, shape!(BM, BN, BK)).to_array();

    let (mut a_tile, mut b_tile) = (fragment(shape!(BM, BK), 0.0), fragment(shape!(BN, BK), 0.0));
    let mut sums = fragment(shape!(BM, BN), 0.0);
    for tile_n in 0..tiles_n {
        for tile_m in 0..tiles_m {
            sums.fill(0.0);
            for tile_k in 0..tiles_k {
                // Zeros stand in for what lies past an edge, so the products need no masks.
                copy_or(&a.ragged_tile(shape!(BM, BK), (tile_m, tile_k)), &mut a_tile, 0.0);
                copy_or(&b.ragged_tile(shape!(BN, BK), (tile_n, tile_k)), &mut b_tile, 0.0);
                for n in 0..BN {
                    let mut column = sums.view_mut().slice(coord!(_, n));
                    for k in 0..BK {
                        let factor = b_tile.get((n, k));
                        column.update_with(&a_tile.view().slice(coord!(_, k)), |sum, a| sum + a * factor);
                    }
                }
            }
            copy(&sums, &mut c.view_mut().ragged_tile(shape!(BM, BN), (tile_m, tile_n)));
        }
    }
}

#[cfg_attr(test, test)]
fn main() -> Result<(), layout_dsl::Error> {
    for (m, n, k) in [(70, 37, 45), (1, 33, 2), (32, 32, 64), (3, 2, 0)] {
        // Small integers, whose sums are exact in any order.
        let a: Vec<f32> = (0..m * k).map(|index| (index % 13) as f32 - 6.0).collect();
        let b: Vec<f32> = (0..n * k).map(|index| (index % 7) as f32 - 3.0).collect();
        let [mut square, mut odd] = [(); 2].map(|()| vec![f32::NAN; m * n]);
        let operands = (Tensor::new(&a, layout!((m, k)))?, Tensor::new(&b, layout!((n, k)))?);
        gemm::<32, 32, 32>(operands.0, operands.1, Tensor::new(&mut square, layout!((m, n)))?);
        gemm::<12, 5, 7>(operands.0, operands.1, Tensor::new(&mut odd, layout!((m, n)))?);

        let dot = |i, j| (0..k).map(|l| a[i + m * l] * b[j + n * l]).sum::<f32>();
        let expected: Vec<f32> = (0..m * n).map(|index| dot(index % m, index / m)).collect();
        assert!(square == expected && odd == expected);
        println!("{m}×{n}×{k}: right");
    }
    Ok(())
}
