//! Packs a 100×70 matrix to Ascend's zN and back, and multiplies it tile by tile.
//!
//! No extent is a multiple of the tile or of a fractal. The padding is filled with a value that
//! would spoil the product, so the result is right only if each edge tile stops at the origin shape.

use layout_dsl::ascend::{Ascend, L0C, RowMajor, Tag, nZ, zN};
use layout_dsl::{Error, element::Element, prelude::*};

const TILE: usize = 32;
const PADDING: i8 = 99;

/// Copies a matrix between two layouts that may pad it differently.
fn repack<T: Copy>(from: &[T], source: impl Layout, to: &mut [T], target: impl Layout) -> Result<(), Error> {
    let (from, mut to) = (Tensor::new(from, source)?, Tensor::new(to, target)?);
    let [rows, columns] = source.origin_shape().to_array().map(|extent| extent as u32);
    for tile in tiles(rows).flat_map(|i| tiles(columns).map(move |j| (i, j))) {
        let tiler = shape!(TILE, TILE);
        copy(&from.ragged_tile(tiler, tile), &mut to.view_mut().ragged_tile(tiler, tile));
    }
    Ok(())
}

fn tiles(extent: u32) -> std::ops::Range<u32> {
    0..extent.div_ceil(TILE as u32)
}

fn pack(tag: impl Tag, plain: &[i8], rows: u32, columns: u32) -> Result<Vec<i8>, Error> {
    let packed = Ascend::<i8>::matrix(tag, rows, columns);
    let mut buffer = vec![PADDING; packed.cosize().get() as usize];
    repack(plain, Ascend::<i8>::matrix(RowMajor, rows, columns), &mut buffer, packed)?;
    Ok(buffer)
}

fn unpack<T: Element + Default>(
    tag: impl Tag,
    packed: &[T],
    rows: u32,
    columns: u32,
) -> Result<Vec<T>, Error> {
    let mut plain = vec![T::default(); (rows * columns) as usize];
    let target = Ascend::<T>::matrix(RowMajor, rows, columns);
    repack(packed, Ascend::<T>::matrix(tag, rows, columns), &mut plain, target)?;
    Ok(plain)
}

/// A in zN times B in nZ, as an accumulator in L0C.
fn multiply(a: &[i8], b: &[i8], (m, n, k): (u32, u32, u32)) -> Result<Vec<i32>, Error> {
    let a = Tensor::new(a, Ascend::<i8>::matrix(zN, m, k))?;
    let b = Tensor::new(b, Ascend::<i8>::matrix(nZ, k, n))?;
    let accumulator = Ascend::<i32>::matrix(L0C, m, n);
    let mut product = vec![0; accumulator.cosize().get() as usize];
    let mut c = Tensor::new(&mut product, accumulator)?;

    let tiler = shape!(TILE, TILE);
    for (tile_m, tile_n) in tiles(m).flat_map(|i| tiles(n).map(move |j| (i, j))) {
        let mut sums = fragment(tiler, 0i32);
        for tile_k in tiles(k) {
            let (mut left, mut right) = (fragment(tiler, 0i8), fragment(tiler, 0i8));
            copy_or(&a.ragged_tile(tiler, (tile_m, tile_k)), &mut left, 0);
            copy_or(&b.ragged_tile(tiler, (tile_k, tile_n)), &mut right, 0);
            for (i, j) in (0..TILE).flat_map(|i| (0..TILE).map(move |j| (i, j))) {
                let terms = (0..TILE).map(|p| i32::from(left.get((i, p))) * i32::from(right.get((p, j))));
                sums.set((i, j), sums.get((i, j)) + terms.sum::<i32>());
            }
        }
        copy(&sums, &mut c.view_mut().ragged_tile(tiler, (tile_m, tile_n)));
    }
    Ok(product)
}

fn main() -> Result<(), Error> {
    let (m, n, k) = (100u32, 50u32, 70u32);
    let a: Vec<i8> = (0..m * k).map(|i| (i * 7 % 23) as i8 - 11).collect();
    let b: Vec<i8> = (0..k * n).map(|i| (i * 5 % 19) as i8 - 9).collect();

    let (layout, packed) = (Ascend::<i8>::matrix(zN, m, k), pack(zN, &a, m, k)?);
    let corner = layout.cropped_tile(shape!(TILE, TILE), (3, 2));
    println!("A in zN is {layout}, and holds {}", layout.origin_shape());
    println!("its last tile is {corner}, and holds {}", corner.layout.origin_shape());
    assert_eq!(packed[layout.at((99, 69)) as usize], a[99 * 70 + 69]);
    assert_eq!(packed.iter().filter(|&&x| x == PADDING).count(), packed.len() - a.len());
    assert_eq!(unpack(zN, &packed, m, k)?, a);

    let product = unpack(L0C, &multiply(&packed, &pack(nZ, &b, k, n)?, (m, n, k))?, m, n)?;
    for (i, j) in (0..m).flat_map(|i| (0..n).map(move |j| (i, j))) {
        let term = |p| i32::from(a[(i * k + p) as usize]) * i32::from(b[(p * n + j) as usize]);
        assert_eq!(product[(i * n + j) as usize], (0..k).map(term).sum(), "at ({i},{j})");
    }
    println!("the {m}×{n} product matches the plain one");
    Ok(())
}

#[test]
fn matches_the_plain_product() -> Result<(), Error> {
    main()
}
