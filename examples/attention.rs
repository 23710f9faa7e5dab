//! One tile of causal attention, `softmax(Q·Kᵀ/√d)·V`, as four warps compute it with `mma.m16n8k16`,
//! run on the CPU lane by lane. Each `Vec` has an entry for each thread.

use layout_dsl::element::F16;
use layout_dsl::prelude::*;
use layout_dsl::tensor::{Mut, Ref};
use layout_dsl::{Error, simulate};

const TOKENS: usize = 64;
const DEPTH: usize = 16;
const THREADS: u32 = 128;

/// A row for each token.
type Tile = Layout!((TOKENS, DEPTH):(DEPTH, 1));

fn attention(
    [queries, keys, values]: [Tensor<Ref<F16>, Tile>; 3],
    output: Tensor<Mut<f32>, Tile>,
) -> Result<(), Error> {
    // The warps stand one below another, so that no row of scores leaves its warp.
    let mma = layout!(make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (4, 1)));
    let square = shape!(TOKENS, TOKENS);

    let queries = each_thread(|thread| queries.partition_A(mma, thread));
    let keys = each_thread(|thread| keys.partition_B(mma, thread));
    let mut scores = each_thread(|_| partition_fragment_C(mma, square, 0.0f32));
    simulate::tiled_gemm(mma, &queries, &keys, &mut scores);

    // The same partition of the coordinates tells which score each register holds.
    for (thread, scores) in scores.iter_mut().enumerate() {
        let places = Tensor::coordinates(square).partition_C(mma, thread);
        for register in 0..scores.size().get() {
            let [query, key] = places.coordinate(register);
            scores[register] = if key <= query { scores[register] / (DEPTH as f32).sqrt() } else { f32::MIN };
        }
    }

    // A row is spread over a few lanes. Where this loops over them, a kernel shuffles.
    let lanes = lanes_by_row(mma);
    let mut by_row: Vec<_> =
        scores.iter_mut().map(|scores| scores.view_mut().rows_and_columns(mma)).collect();
    for group in 0..lanes.extent::<1>().get() {
        let sharers = lanes.slice_and_offset(coord!(_, group)).offsets().map(|lane| lane as usize);
        for row in 0..by_row[0].extent::<0>().get() {
            let row = coord!(row, _);
            let highest = sharers
                .clone()
                .fold(f32::MIN, |so_far, lane| by_row[lane].view().slice(row).fold(so_far, f32::max));
            for lane in sharers.clone() {
                by_row[lane].view_mut().slice(row).update(|score| (score - highest).exp());
            }
            let total: f32 =
                sharers.clone().map(|lane| by_row[lane].view().slice(row).iter().sum::<f32>()).sum();
            for lane in sharers.clone() {
                by_row[lane].view_mut().slice(row).update(|weight| weight / total);
            }
        }
    }

    // The weights stay in their registers, as operand A of the second product.
    let weights: Vec<_> = scores.iter().map(|scores| scores.map(F16::nearest)).collect();
    let weights: Vec<_> = weights.iter().map(|weights| weights.view().accumulator_as_a(mma, mma)).collect();
    let values = each_thread(|thread| values.select(coord!(1, 0)).partition_B(mma, thread));
    let mut sums: Vec<_> = output.partitions_C_mut(mma)?.collect();
    simulate::tiled_gemm(mma, &weights, &values, &mut sums);
    Ok(())
}

fn each_thread<T>(make: impl FnMut(u32) -> T) -> Vec<T> {
    (0..THREADS).map(make).collect()
}

/// One row of the result, with no layouts.
fn reference([queries, keys, values]: &[[[F16; DEPTH]; TOKENS]; 3], token: usize) -> [f32; DEPTH] {
    let dot = |key: &[F16; DEPTH]| {
        (0..DEPTH).map(|d| f32::from(queries[token][d]) * f32::from(key[d])).sum::<f32>()
    };
    let weights: Vec<f32> =
        keys[..=token].iter().map(|key| (dot(key) / (DEPTH as f32).sqrt()).exp()).collect();
    let total: f32 = weights.iter().sum();
    std::array::from_fn(|d| {
        weights.iter().zip(values).map(|(weight, value)| weight / total * f32::from(value[d])).sum()
    })
}

#[cfg_attr(test, test)]
fn main() -> Result<(), Error> {
    let mut noise = (1u32..).map(|n| F16::nearest(2.0 * ((n * n) as f32).sin()));
    let inputs = [[[(); DEPTH]; TOKENS]; 3].map(|tile| tile.map(|row| row.map(|()| noise.next().unwrap())));
    let mut output = [[0.0; DEPTH]; TOKENS];

    let [queries, keys, values] =
        inputs.each_ref().map(|tile| Tensor::new(tile.as_flattened(), Tile::default()));
    attention([queries?, keys?, values?], Tensor::new(output.as_flattened_mut(), Tile::default())?)?;

    // Rounding a weight to a half changes it by at most 2⁻¹¹ of itself, and values are below 2.
    let expected = (0..TOKENS).flat_map(|token| reference(&inputs, token));
    assert!(
        output.as_flattened().iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-3)
    );
    println!("{TOKENS} tokens of depth {DEPTH}: right");
    Ok(())
}
