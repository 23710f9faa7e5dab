use crate::cases::*;
use layout_tests::naive::{Leaf, Naive, Nest, Offset, distinct, sorted};
use proptest::collection::vec;

fn on_all_layouts(law: fn(&Naive) -> Option<()>) {
    for_all(&small(), 100, law);
    for_random(any_kind(5), 100, |layout| law(&layout));
}

#[test]
fn coalesce_keeps_the_function_and_leaves_nothing_to_merge() {
    on_all_layouts(|layout| {
        let result = ask!("coalesce({layout})")?;
        holds!(result.offsets(), layout.offsets());
        holds!(result.shape.modes().len(), result.leaves().len());
        if is_static(layout) && layout.size() > 1 {
            holds!(result.leaves().iter().all(|&(extent, _)| extent > 1));
            holds!(result.leaves().windows(2).all(|pair| Offset::from(pair[0].0) * pair[0].1 != pair[1].1));
        }
        let by_mode = ask!("coalesce({layout}, (1))")?;
        holds!((by_mode.offsets(), by_mode.sizes()), (layout.offsets(), layout.sizes()));
        Some(())
    });
}

#[test]
fn filters_keep_the_set_of_offsets() {
    on_all_layouts(|layout| {
        for name in ["filter", "filter_zeros"] {
            let result = ask!("{name}({layout})")?;
            holds!(layout.size() == 0 || distinct(result.offsets()) == distinct(layout.offsets()));
            holds!(!is_static(layout) || result.leaves().iter().all(|&(n, stride)| stride != 0 || n == 1));
        }
        Some(())
    });
}

#[test]
fn measures() {
    on_all_layouts(|layout| {
        holds!(ask_value!("size({layout})")?.size(), layout.size());
        holds!(ask_value!("product_each({layout})")?.values(), layout.sizes());
        holds!(ask_value!("rank({layout})")?.size(), layout.sizes().len() as i64);
        let offsets = distinct(layout.body().offsets());
        let cosize = ask_value!("cosize({layout})")?.size();
        match offsets[..] {
            _ if layout.stride.leaves().iter().any(|leaf| !leaf.axes.is_empty()) => {
                holds!(cosize, layout.size())
            }
            [] => holds!(cosize == 0 || layout.leaves().contains(&(0, 0)) && !is_static(layout)),
            _ => holds!(Offset::from(cosize), offsets[offsets.len() - 1] - offsets[0] + 1),
        }
        Some(())
    });
}

#[test]
fn rearranging_modes_keeps_each_mode() {
    for_random((any_kind(4), plain(2), 0..4usize, 0..4usize), 90, |(layout, new, i, j)| {
        let modes = layout.modes();
        let (begin, last) = ((i % modes.len()).min(j % modes.len()), (i % modes.len()).max(j % modes.len()));
        let end = last + 1;
        holds!(ask!("get({layout}, {begin})")?.body(), modes[begin]);
        holds!(ask!("select({layout}, {last}, {begin})")?.modes(), [last, begin].map(|at| modes[at].clone()));
        holds!(ask!("take({layout}, {begin}, {end})")?.modes(), modes[begin..end]);
        holds!(ask!("flatten({layout})")?.offsets(), layout.offsets());
        let grouped = ask!("group({layout}, {begin}, {end})")?;
        holds!(
            (grouped.offsets(), &grouped.modes()[begin].modes()[..]),
            (layout.offsets(), &modes[begin..end])
        );
        if layout.stride.leaves()[0].axes.is_empty() {
            let new = [new];
            holds!(ask!("append({layout}, {})", new[0])?.modes(), [&modes[..], &new].concat());
            holds!(ask!("prepend({layout}, {})", new[0])?.modes(), [&new, &modes[..]].concat());
            let replaced = ask!("replace(make_layout({}, 1:0), {}, 1)", layout.body(), new[0])?;
            holds!(replaced.modes(), [layout.body(), new[0].clone()]);
        }
        Some(())
    });
}

fn is_dense(layout: &Naive) -> bool {
    sorted(layout.offsets()).into_iter().eq(0..layout.size().into())
}

#[test]
fn made_layouts_are_dense_and_in_order() {
    for_random((plain(4), vec(0..3i64, 4), mask()), 100, |(Naive { shape, .. }, keys, mask)| {
        let left = ask!("make_layout({shape})")?;
        holds!(left.offsets().into_iter().eq(0..shape.size().into()));
        let right = ask!("make_layout({shape}, LayoutRight)")?;
        let moving: Vec<_> = right.leaves().into_iter().filter(|&(extent, _)| extent > 1).collect();
        holds!(is_dense(&right) && (shape.size() == 0 || moving.is_sorted_by(|a, b| a.1 > b.1)));
        holds!(ask!("make_identity_layout({shape})")?, identity(&shape));

        let mut keys = keys.into_iter();
        let order = shape.map(&mut |leaf| Leaf { value: keys.next().unwrap(), ..leaf.clone() });
        let order = mixed(&Naive::new(order, Nest::from(0)), mask).shape;
        let ordered = ask!("make_ordered_layout({shape}, {order})")?;
        holds!(ordered.shape == shape && is_dense(&ordered));
        let rank = |key: &Leaf| if key.run_time { i64::MAX } else { key.value };
        let leaves: Vec<_> = order.leaves().into_iter().map(rank).zip(ordered.leaves()).collect();
        for ((a, first), (b, second)) in pairs(&leaves, &leaves) {
            holds!(a >= b || first.0 == 1 || second.0 == 1 || shape.size() == 0 || first.1 < second.1);
        }
        Some(())
    });
}

#[test]
fn a_layout_like_another_is_dense_apart_from_its_broadcasts() {
    for_all(&small(), 100, |layout| {
        let result = ask!("make_layout_like({layout})")?;
        let offsets = distinct(result.offsets());
        holds!(result.shape == layout.shape && offsets.iter().copied().eq(0..offsets.len() as Offset));
        for (old, (extent, stride)) in layout.stride.leaves().iter().zip(result.leaves()) {
            holds!(layout.size() == 0 || extent == 1 || (stride == 0) == (old.value == 0 && !old.run_time));
        }
        Some(())
    });
}

#[test]
fn shapes_divide() {
    for (shape, divisor) in pairs(&both_extents(&every(2, &[1, 2, 3, 4, 6], &[0])), &[1, 2, 3, 4, 5, 8, 12]) {
        let (shape, extents) = (&shape.shape, shape.sizes());
        let each = ask_value!("ceil_div({shape}, ({divisor},2))").unwrap();
        holds!(each.values(), [(extents[0] + divisor - 1) / divisor, (extents[1] + 1) / 2]);
        if let Some(rest) = ask_value!("shape_div({shape}, {divisor})") {
            holds!(rest.size() * divisor == shape.size() || rest.size() == 1 && divisor % shape.size() == 0);
        }
    }
}
