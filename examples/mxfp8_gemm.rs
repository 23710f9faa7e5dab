//! An MXFP8 GEMM that reads its scales through SM100's block-scaled layout, at a size that no atom
//! divides. Each 32 values along K share a scale, which is a power of two.

use layout_dsl::Error;
use layout_dsl::element::{E4M3, E8M0};
use layout_dsl::prelude::*;
use layout_dsl::scale::{self, BlockScaled};
use layout_dsl::tensor::{Mut, Ref};

const VECTOR: usize = 32;

/// `C = A·Bᵀ`. A scale tensor takes the same coordinates as its values, so one tiler serves both.
fn gemm(
    (a, a_scales): (Tensor<Ref<E4M3>, impl Layout>, Tensor<Ref<E8M0>, impl Layout>),
    (b, b_scales): (Tensor<Ref<E4M3>, impl Layout>, Tensor<Ref<E8M0>, impl Layout>),
    mut c: Tensor<Mut<f64>, impl Layout>,
) {
    let block = shape!(1, VECTOR);
    for k in 0..a.extent::<1>().ceil_div(Const::<VECTOR>).get() {
        for m in 0..c.extent::<0>().get() {
            let a_scale = wide(a_scales.local_tile(block, (m, k)).get(0));
            let mut scaled = fragment(block, 0.0);
            scaled.update_with(&a.ragged_tile(block, (m, k)), |_, a| wide(a) * a_scale);
            for n in 0..c.extent::<1>().get() {
                let b_scale = wide(b_scales.local_tile(block, (n, k)).get(0));
                let mut products = scaled;
                products.update_with(&b.ragged_tile(block, (n, k)), |a, b| a * wide(b));
                c[(m, n)] += b_scale * products.fold(0.0, |sum, product| sum + product);
            }
        }
    }
}

fn wide(value: impl Into<f32>) -> f64 {
    value.into().into()
}

/// A row-major operand, with its scales both as a plain matrix and as the hardware reads them.
struct Scaled {
    values: Vec<E4M3>,
    plain_scales: Vec<E8M0>,
    packed_scales: Vec<E8M0>,
}

fn operand(
    rows: usize,
    k: usize,
    scales: impl Layout,
    noise: &mut impl FnMut() -> u8,
) -> Result<Scaled, Error> {
    let plain = layout!(make_layout((rows, ceil_div(k, VECTOR)), LayoutRight));
    // No value is NaN, and the scales are so close that sums are exact in an `f64`.
    let values =
        (0..rows * k).map(|_| E4M3(noise())).map(|v| if wide(v).is_nan() { E4M3(0) } else { v }).collect();
    let plain_scales: Vec<_> = plain.offsets().map(|_| E8M0(126 + noise() % 4)).collect();
    // The padding is NaN, so reading it would show.
    let mut packed_scales = vec![E8M0(255); scale::length(scales)];
    scale::pack(scales, &Tensor::new(&plain_scales, plain)?, &mut packed_scales)?;
    Ok(Scaled { values, plain_scales, packed_scales })
}

/// The rows of an operand with their scales applied, with no layouts.
fn reference_rows(operand: &Scaled, k: usize) -> Vec<Vec<f64>> {
    let rows = operand.values.chunks(k).zip(operand.plain_scales.chunks(k.div_ceil(VECTOR)));
    rows.map(|(row, scales)| (0..k).map(|i| wide(row[i]) * wide(scales[i / VECTOR])).collect()).collect()
}

#[cfg_attr(test, test)]
fn main() -> Result<(), Error> {
    let mut state = 1u32;
    let mut noise = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 24) as u8
    };
    for (m, n, k) in [(130, 3, 170), (2, 133, 45)] {
        let sfa = BlockScaled::<VECTOR>::tile_atom_to_shape_SFA((m, n, k));
        let sfb = BlockScaled::<VECTOR>::tile_atom_to_shape_SFB((m, n, k));
        let (a, b) = (operand(m, k, sfa, &mut noise)?, operand(n, k, sfb, &mut noise)?);
        let mut c = vec![0.0; m * n];
        let first_batch = coord!(_, _, 0);
        gemm(
            (
                Tensor::new(&a.values, layout!((m, k):(k, 1)))?,
                Tensor::new(&a.packed_scales, sfa)?.slice(first_batch),
            ),
            (
                Tensor::new(&b.values, layout!((n, k):(k, 1)))?,
                Tensor::new(&b.packed_scales, sfb)?.slice(first_batch),
            ),
            Tensor::new(&mut c, layout!((m, n):(n, 1)))?,
        );

        let (a_rows, b_rows) = (reference_rows(&a, k), reference_rows(&b, k));
        let dot = |a: &Vec<f64>, b: &Vec<f64>| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        assert!(a_rows.iter().flat_map(|a| b_rows.iter().map(|b| dot(a, b))).eq(c));
        println!(
            "{m}×{n}×{k}: exact, with {} scales of A in {} slots",
            a.plain_scales.len(),
            a.packed_scales.len()
        );
    }
    Ok(())
}
