use layout_dsl::ndarray::{from_view, from_view_mut, to_view, to_view_mut};
use layout_dsl::{Why, prelude::*};
use ndarray::{Array, Ix1, Ix2, Ix3, Ix6, IxDyn, arr1, s};
use std::collections::BTreeSet;

#[test]
fn every_slice_of_an_array_comes_back_at_the_same_addresses() {
    let mut array = Array::from_shape_fn((3, 4, 5), |(i, j, k)| 100 * i + 10 * j + k);
    for a in [-2, -1, 1, 3] {
        for b in [-1, 1, 2] {
            for length in [0, 1, 5] {
                let cut = s![..;a, ..;b, ..length;-1];
                let view = array.slice(cut).permuted_axes([2, 0, 1]);
                let tensor = from_view(view).unwrap();
                let back = to_view::<_, Ix3>(tensor).unwrap();
                assert_eq!(back.shape(), view.shape());
                assert_eq!(tensor.size(), view.len() as i64);
                for (index, element) in view.indexed_iter() {
                    assert!(std::ptr::eq(&tensor[index], element) && std::ptr::eq(&back[index], element));
                }

                let mut expected = array.clone();
                expected.slice_mut(cut).mapv_inplace(|x| x + 1);
                let tensor = from_view_mut(array.slice_mut(cut)).unwrap();
                to_view_mut::<_, IxDyn>(tensor).unwrap().mapv_inplace(|x| x + 1);
                assert_eq!(array, expected);
            }
        }
    }
}

#[test]
fn broadcasts_and_the_least_and_greatest_ranks_convert() {
    let row = arr1(&[1, 2, 3]);
    assert_eq!(to_view::<_, Ix1>(from_view(row.view()).unwrap()).unwrap(), row);
    let wide = row.broadcast((2, 1, 2, 1, 2, 3)).unwrap();
    assert_eq!(to_view::<_, Ix6>(from_view(wide).unwrap()).unwrap(), wide);
}

/// Every small layout with a nested mode and a flat one, against enumeration.
#[test]
fn a_view_has_the_tensors_elements_or_is_refused_for_cause() {
    let mut data: Vec<i64> = (-40..=40).collect();
    let strides = [-4i64, -2, -1, 0, 1, 2, 3, 6];
    let triples = |of: &[i64]| -> Vec<_> {
        of.iter().flat_map(|&a| of.iter().flat_map(move |&b| of.iter().map(move |&c| (a, b, c)))).collect()
    };
    // Miri takes a sample, since a layout costs it a good part of a second.
    let step = if cfg!(miri) { 128 } else { 1 };
    let (mut shared, mut mutable) = (0, 0);
    for (turn, (a, b, c)) in triples(&[0, 1, 2, 3]).into_iter().enumerate() {
        for (x, y, z) in triples(&strides).into_iter().skip(turn * 37 % step).step_by(step) {
            let layout = layout!(((a, b), c):((x, y), z));
            let offsets: Vec<_> = layout.offsets().collect();
            let has_stride =
                offsets.iter().take((a * b) as usize).zip(0..).all(|(&o, i)| i == 0 || o == i * offsets[1]);
            match to_view::<_, Ix2>(Tensor::starting_at(&data, 40, layout).unwrap()) {
                Ok(view) => {
                    assert_eq!(view.dim(), ((a * b) as usize, c as usize));
                    assert!(view.t().iter().eq(&offsets), "{layout}");
                    shared += 1;
                }
                Err(error) => {
                    assert_eq!(
                        (error.why(), error.mode(), has_stride),
                        (Why::NoSingleStride, Some(0), false)
                    );
                    continue;
                }
            }
            let is_injective = offsets.iter().collect::<BTreeSet<_>>().len() == offsets.len();
            match to_view_mut::<_, Ix2>(Tensor::starting_at(&mut data, 40, layout).unwrap()) {
                Ok(view) => {
                    assert!(is_injective && view.t().iter().eq(&offsets), "{layout}");
                    mutable += 1;
                }
                Err(error) => assert_eq!(error.why(), Why::Overlaps),
            }
        }
    }
    assert!(shared > mutable && mutable > 20_000 / step, "{shared}, {mutable}");
}

#[test]
fn what_an_array_cannot_be_is_refused() {
    let mut data = [0u8; 64];
    let swizzled = Tensor::new(&data, layout!(Sw<3,0,3> o 0 o (8, 8):(8, 1))).unwrap();
    assert_eq!(to_view::<_, Ix2>(swizzled).unwrap_err().why(), Why::SwizzledArray);

    let matrix = Tensor::new(&data, layout!((8, 8))).unwrap();
    assert_eq!(
        to_view::<_, Ix3>(matrix).unwrap_err().to_string(),
        "to_view((8,8):(1,8)): a tuple of 2 modes stands where 3 are needed"
    );

    let interleaved = Tensor::new(&mut data, layout!((3, 2):(2, 3))).unwrap();
    assert_eq!(to_view_mut::<_, Ix2>(interleaved).unwrap_err().why(), Why::Overlaps);
}

#[test]
fn a_view_includes_the_padding() {
    let padded = layout!(with_origin((4, 4):(4, 1), (3, 2)));
    assert_eq!(Tensor::new(&[0; 15], padded).unwrap_err().why(), Why::BufferTooShort);
    assert_eq!(to_view::<_, Ix2>(Tensor::new(&[0; 16], padded).unwrap()).unwrap().dim(), (4, 4));
}
