use layout_dsl::ascend::{Ascend, zN};
use layout_dsl::{Why, prelude::*};

/// Each element is its own offset.
fn numbered(layout: impl Layout) -> Vec<i16> {
    (0..layout.cosize().get() as i16).collect()
}

#[test]
fn a_ragged_tile_stops_at_the_origin_and_not_at_the_padding() {
    let layout = Ascend::<i16>::matrix(zN, 100u32, 70u32);
    let data = numbered(layout);
    let matrix = Tensor::new(&data, layout).unwrap();
    for (i, j) in (0..4u32).flat_map(|i| (0..3u32).map(move |j| (i, j))) {
        let places =
            (32 * j..70.min(32 * j + 32)).flat_map(|c| (32 * i..100.min(32 * i + 32)).map(move |r| (r, c)));
        let tile = matrix.ragged_tile(shape!(32, 32), (i, j));
        assert!(tile.iter().eq(places.map(|place| layout.at(place) as i16)), "tile ({i},{j})");
        assert_eq!(tile.exact().is_ok(), i < 3 && j < 2);
    }
    assert!(Tensor::new(&data[..100 * 70], layout).is_err());
}

#[test]
fn an_exact_tile_and_a_slice_of_a_batch_keep_their_origin() {
    let layout = Ascend::<i16>::matrix(zN, 100u32, 70u32).batched(2u32, 9000u32);
    let data = numbered(layout);
    let second = Tensor::new(&data, layout).unwrap().slice(coord!(1, _, _));
    let corner = second.local_tile(shape!(16, 16), (6u32, 4u32));
    assert_eq!(corner.layout().origin_shape().to_array(), [4, 6]);
    assert_eq!(corner.get((3, 5)), layout.at((1, 99, 69)) as i16);
    assert_eq!(corner.with_coordinates().iter().count(), 4 * 6);
    assert_eq!(second.select(coord!(1, 0)).layout().origin_shape().to_array(), [70, 100]);
    let no_rows = Tensor::new(&data, layout!(with_origin((4,4):(4,1), (0,3)))).unwrap();
    assert_eq!(no_rows.select(coord!(1,)).layout().origin_shape().to_array(), [0]);
}

/// A view moves its base pointer, so its offsets must add up.
#[test]
fn a_view_that_starts_inside_a_fractal_is_refused() {
    let layout = Ascend::<i16>::matrix(zN, 90u32, 90u32);
    let data = numbered(layout);
    let matrix = Tensor::new(&data, layout).unwrap();
    assert_eq!(matrix.try_local_tile(shape!(16, 24), (0, 1)).unwrap_err().why(), Why::Straddles);
    assert_eq!(matrix.try_ragged_tile(shape!(16, 24), (0, 1)).unwrap_err().why(), Why::Straddles);
    assert_eq!(matrix.try_domain_offset((0, 8)).unwrap_err().why(), Why::NestedStart);

    let mut answered = Vec::new();
    for width in 1..=96u32 {
        let Ok(tile) = matrix.try_ragged_tile(shape!(16, width), (1u32, 89 / width)) else { continue };
        let places = (89 / width * width..90).flat_map(|c| (16..32).map(move |r| (r, c)));
        assert!(tile.iter().eq(places.map(|place| layout.at(place) as i16)), "width {width}");
        answered.push(width);
    }
    assert_eq!(answered, [1, 2, 4, 8, 16, 32, 48, 64, 80, 96]);
}
