//! A tiled transpose in safe Rust, for any size and any tile. `benches/cpu_kernels` times it.

use layout_dsl::prelude::*;
use layout_dsl::tensor::{Mut, Ref};

/// Writes the transpose of `source` to `target`, one tile of `ROWS`×`COLUMNS` at a time.
pub fn transpose<const ROWS: usize, const COLUMNS: usize>(
    source: Tensor<Ref<f32>, impl Layout>,
    target: Tensor<Mut<f32>, impl Layout>,
) where
    Const<ROWS>: Static,
    Const<COLUMNS>: Static,
{
    // With its modes swapped, the target has the source's shape, and a transpose is a copy.
    let mut target = target.select(coord!(1, 0));
    assert_eq!(product_each(source.layout()).to_array::<2>(), product_each(target.layout()).to_array());

    let tile = shape!(ROWS, COLUMNS);
    let [down, across] = ceil_div(product_each(source.layout()), tile).to_array();
    for column in 0..across {
        for row in 0..down {
            let place = (row, column);
            copy(&source.ragged_tile(tile, place), &mut target.view_mut().ragged_tile(tile, place));
        }
    }
}

#[cfg_attr(test, test)]
fn main() -> Result<(), layout_dsl::Error> {
    for (rows, columns) in [(1000, 70), (1, 33), (64, 32), (0, 5)] {
        let input: Vec<f32> = (0..rows * columns).map(|index| index as f32).collect();
        let source = Tensor::new(&input, layout!((rows, columns):(columns, 1)))?;
        let [mut square, mut odd] = [(); 2].map(|()| vec![f32::NAN; input.len()]);
        let transposed = layout!((columns, rows):(rows, 1));
        transpose::<32, 32>(source, Tensor::new(&mut square, transposed)?);
        transpose::<3, 20>(source, Tensor::new(&mut odd, transposed)?);

        let expected: Vec<f32> = (0..input.len()).map(|i| input[i % rows * columns + i / rows]).collect();
        assert!(square == expected && odd == expected);
        println!("{rows}×{columns}: right");
    }
    Ok(())
}
