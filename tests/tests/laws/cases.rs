//! The layouts to try, and the way to ask the library about them.

use layout_dsl::{DynLayout, DynValue, eval};
use layout_tests::naive::{Leaf, Naive, Nest};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::cell::{Cell, RefCell};
use std::fmt::Debug;

thread_local! {
    /// The last question and its answer, for the message of a failure.
    pub static ASKED: RefCell<String> = const { RefCell::new(String::new()) };
}

/// `assert!` and `assert_eq!`, which name the last question.
macro_rules! holds {
    ($left:expr, $right:expr) => {
        assert_eq!($left, $right, "{}", $crate::cases::ASKED.take())
    };
    ($condition:expr) => {
        assert!($condition, "{}: {}", stringify!($condition), $crate::cases::ASKED.take())
    };
}

/// The layout or `offset + layout` that an expression gives, unless it is refused.
macro_rules! ask {
    ($($format:tt)*) => {
        $crate::cases::answer(format!($($format)*)).map(|text| layout_tests::naive::Naive::read(&text))
    };
}

/// The same for an integer or a tuple.
macro_rules! ask_value {
    ($($format:tt)*) => {
        $crate::cases::answer(format!($($format)*)).map(|text| layout_tests::naive::Nest::read(&text))
    };
}
pub(crate) use {ask, ask_value, holds};

pub fn answer(question: String) -> Option<String> {
    let value = eval(&question);
    if let Err(error) = value {
        assert_ne!(error.operation(), "parse", "{question}: {error}");
    }
    let text = value.as_ref().map(|value| format!("{value:#}"));
    ASKED.set(format!("{question} = {text:?}"));
    text.ok()
}

pub fn parsed(layout: &Naive) -> DynLayout {
    layout.to_string().parse::<DynValue>().unwrap().as_layout().unwrap()
}

/// A law gives `None` if the library refuses. Refusing everything obeys every law, so `percent` of
/// the cases must have an answer.
fn enough(answered: usize, cases: usize, percent: usize) {
    assert!(cases > 0 && answered * 100 >= cases * percent, "only {answered} of {cases} have an answer");
}

pub fn for_all<T>(cases: impl IntoIterator<Item = T>, percent: usize, law: impl Fn(T) -> Option<()>) {
    let results: Vec<_> = cases.into_iter().map(law).collect();
    enough(results.iter().flatten().count(), results.len(), percent);
}

/// `LAW_CASES=100000` searches longer.
pub fn for_random<T: Debug>(cases: impl Strategy<Value = T>, percent: usize, law: impl Fn(T) -> Option<()>) {
    let count = std::env::var("LAW_CASES").map_or(500, |count| count.parse().unwrap());
    let config =
        Config { cases: count, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let answered = Cell::new(0);
    let result = TestRunner::new(Config { max_shrink_iters: 200, ..config }).run(&cases, |case| {
        answered.set(answered.get() + usize::from(law(case).is_some()));
        Ok(())
    });
    match result {
        Err(proptest::test_runner::TestError::Fail(reason, _)) => panic!("{reason}"),
        other => other.unwrap(),
    }
    enough(answered.get(), count as usize, percent);
}

pub fn pairs<'a, A, B>(firsts: &'a [A], seconds: &'a [B]) -> impl Iterator<Item = (&'a A, &'a B)> {
    firsts.iter().flat_map(move |first| seconds.iter().map(move |second| (first, second)))
}

/// Every static layout of `rank` leaves with these extents and strides.
pub fn every(rank: usize, extents: &[i64], strides: &[i64]) -> Vec<Naive> {
    let leaves: Vec<_> = pairs(extents, strides).map(|(&extent, &stride)| (extent, stride)).collect();
    let lists = (0..rank).fold(vec![vec![]], |lists, _| {
        pairs(&lists, &leaves).map(|(list, leaf)| [&list[..], &[*leaf]].concat()).collect()
    });
    let layout = |list: Vec<(i64, i64)>| match list[..] {
        [(extent, stride)] => Naive::new(extent.into(), stride.into()),
        _ => Naive::new(Nest::of(list.iter().map(|leaf| leaf.0)), Nest::of(list.iter().map(|leaf| leaf.1))),
    };
    lists.into_iter().map(layout).collect()
}

/// Makes a leaf run-time for each bit of `mask`, the extents first.
pub fn mixed(layout: &Naive, mut mask: u32) -> Naive {
    let mut mark = |leaf: &Leaf| {
        let run_time = mask & 1 == 1;
        mask >>= 1;
        Leaf { run_time, ..leaf.clone() }
    };
    Naive { shape: layout.shape.map(&mut mark), stride: layout.stride.map(&mut mark), ..*layout }
}

/// Each layout in every mix of static and run-time leaves.
pub fn every_mix(layouts: &[Naive]) -> Vec<Naive> {
    let masks = |layout: &Naive| 0..1 << (2 * layout.leaves().len());
    layouts.iter().flat_map(|layout| masks(layout).map(|mask| mixed(layout, mask))).collect()
}

/// Each layout with static leaves, and with run-time extents.
pub fn both_extents(layouts: &[Naive]) -> Vec<Naive> {
    let masks = |layout: &Naive| [0, (1 << layout.leaves().len()) - 1];
    layouts.iter().flat_map(|layout| masks(layout).map(|mask| mixed(layout, mask))).collect()
}

/// What the laws of one operand are tried on in full.
pub fn small() -> Vec<Naive> {
    [
        every_mix(&every(1, &[0, 1, 2, 3], &[-1, 0, 1, 2])),
        every_mix(&every(2, &[1, 2], &[0, 1, 2])),
        both_extents(&every(2, &[0, 1, 2, 3], &[-2, 0, 1, 2, 3])),
        every(3, &[2, 3], &[1, 2, 6]),
    ]
    .concat()
}

const EXTENTS: &[i64] = &[1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4, 4, 4, 5, 6, 6, 8, 8, 0];

/// Nests the values in one of a few ways.
fn nested(values: &[i64], way: usize) -> Nest {
    let flat = |values: &[i64]| Nest::of(values.iter().copied());
    match (values, way % 4) {
        ([only], 0..3) => Nest::from(*only),
        ([a, b, c, d], 0) => Nest::Tuple(vec![flat(&[*a, *b]), flat(&[*c, *d])]),
        ([first, rest @ ..], 1) if rest.len() > 1 => Nest::Tuple(vec![Nest::from(*first), flat(rest)]),
        ([rest @ .., last], 2) if rest.len() > 1 => Nest::Tuple(vec![flat(rest), Nest::from(*last)]),
        _ => flat(values),
    }
}

/// Strides are dense in a random order, but `oddness` in 24 are zero, negative, padded or arbitrary.
pub fn strides_for(extents: Vec<i64>, oddness: u8) -> impl Strategy<Value = Vec<i64>> {
    vec((0..4u8, 0..24u8, 0..6u8, 1..9i64), extents.len()).prop_map(move |draws| {
        let mut order: Vec<_> = (0..extents.len()).collect();
        order.sort_by_key(|&leaf| draws[leaf].0);
        let (mut strides, mut next) = (vec![0; extents.len()], 1);
        for leaf in order {
            let (_, chance, kind, any) = draws[leaf];
            strides[leaf] = match kind {
                _ if chance >= oddness => next,
                0 => 0,
                1 => -next,
                2 => next + 1,
                3 => any,
                _ => next * 2,
            };
            next = next.max(strides[leaf].abs() * extents[leaf]);
        }
        strides
    })
}

/// Half of the masks are static throughout.
pub fn mask() -> impl Strategy<Value = u32> {
    prop_oneof![4 => Just(0), 3 => any::<[u32; 2]>().prop_map(|[a, b]| a & b), 1 => any::<u32>()]
}

/// Half of the time, each extent of 0 or 1 is a run-time value, which no operation can leave out.
pub fn with_extents(extents: Vec<i64>, oddness: u8) -> impl Strategy<Value = Naive> {
    let trivial = extents.iter().rev().fold(0, |mask, &extent| mask << 1 | u32::from(extent < 2));
    let masks = (mask(), any::<bool>()).prop_map(move |(mask, all)| if all { mask | trivial } else { mask });
    (strides_for(extents.clone(), oddness), 0..4usize, masks).prop_map(move |(strides, way, mask)| {
        mixed(&Naive::new(nested(&extents, way), nested(&strides, way)), mask)
    })
}

/// A layout of integer strides, with up to `most` leaves.
pub fn plain(most: usize) -> impl Strategy<Value = Naive> {
    vec(select(EXTENTS), 1..=most).prop_flat_map(|extents| with_extents(extents, 7))
}

/// The same, a third of them under a swizzle.
pub fn maybe_swizzled(most: usize) -> impl Strategy<Value = Naive> {
    let swizzle = (1..3i64, 0..3i64, select(&[2, 3, -2][..]), select(&[0, 0, 3, 8][..]));
    (plain(most), 0..3, swizzle).prop_map(|(layout, draw, (bits, base, shift, inner))| {
        let below: i128 = layout.leaves().iter().map(|&(n, d)| i128::from((n - 1).max(0)) * -d.min(0)).sum();
        Naive { swizzle: (draw == 0).then_some(([bits, base, shift], inner + below as i64)), ..layout }
    })
}

/// The layout that maps each coordinate of `shape` to itself.
pub fn identity(shape: &Nest) -> Naive {
    fn strides(shape: &Nest, axes: &[usize]) -> Nest {
        match shape {
            Nest::Leaf(_) => Nest::Leaf(Leaf { value: 1, run_time: false, axes: axes.into() }),
            Nest::Tuple(modes) => Nest::Tuple(
                modes
                    .iter()
                    .enumerate()
                    .map(|(axis, mode)| strides(mode, &[&[axis], axes].concat()))
                    .collect(),
            ),
        }
    }
    Naive::new(shape.clone(), strides(shape, &[]))
}

/// Plain, swizzled, or with coordinate strides.
pub fn any_kind(most: usize) -> impl Strategy<Value = Naive> {
    prop_oneof![4 => maybe_swizzled(most), 1 => plain(most).prop_map(|layout| identity(&layout.shape))]
}

/// Tilers, of which there are no more than `layout` has modes, as `<…>`.
pub fn by_mode<'a>(layout: &Naive, tilers: &'a [Naive]) -> (&'a [Naive], String) {
    let tilers = &tilers[..tilers.len().min(layout.sizes().len())];
    (tilers, format!("<{}>", tilers.iter().map(Naive::to_string).collect::<Vec<_>>().join(",")))
}

pub fn is_static(layout: &Naive) -> bool {
    [&layout.shape, &layout.stride].iter().flat_map(|half| half.leaves()).all(|leaf| !leaf.run_time)
}
