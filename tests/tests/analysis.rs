//! The analyses against plain enumeration.

use layout_dsl::validate::*;
use layout_dsl::{Why, prelude::*};
use std::collections::HashSet;
use std::ops::Range;

struct Random(u64);

impl Random {
    fn below(&mut self, end: i64) -> i64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as i64 % end
    }

    fn pick(&mut self, choices: &[i64]) -> i64 {
        choices[self.below(choices.len() as i64) as usize]
    }

    fn strided(&mut self) -> DynLayout {
        let rank = 1 + self.below(4);
        let shape: Vec<_> = (0..rank).map(|_| self.pick(&[1, 2, 2, 2, 3, 3, 4, 4, 5, 8])).collect();
        let (mut stride, mut dense) = (Vec::new(), 1);
        for extent in &shape {
            stride.push(match self.below(8) {
                0 => self.below(40) - 20,
                1 => self.below(200),
                2 => 1 << self.below(8),
                _ => dense,
            });
            dense *= extent;
        }
        let mut modes: Vec<_> = shape.into_iter().zip(stride).collect();
        modes.rotate_left(self.below(rank) as usize);
        let (shape, stride): (Vec<_>, Vec<_>) = modes.into_iter().unzip();
        DynLayout::new(shape, stride).unwrap()
    }

    /// Half of them are swizzled.
    fn layout(&mut self) -> DynLayout {
        let layout = self.strided();
        if self.below(2) == 0 {
            return layout;
        }
        let (bits, base) = (1 + self.below(3), self.below(4));
        let shift = (bits + self.below(3)) * self.pick(&[1, 1, -1]);
        let start = self.pick(&[0, 0, 0, 1, 8, 37, 64]) - layout.offsets().min().unwrap();
        parse(&format!("Sw<{bits},{base},{shift}> o {start} o {layout:#}"))
    }
}

fn samples(count: usize) -> impl Iterator<Item = DynLayout> {
    let mut random = Random(7);
    (0..count).map(move |_| random.layout())
}

fn parse(text: &str) -> DynLayout {
    text.parse().unwrap()
}

fn range_of(offsets: impl Iterator<Item = i64> + Clone) -> Range<i64> {
    offsets.clone().min().zip(offsets.max()).map_or(0..0, |(lowest, highest)| lowest..highest + 1)
}

#[test]
fn the_range_is_that_of_the_offsets() {
    for layout in samples(8000) {
        assert_eq!(layout.offset_range(), range_of(layout.offsets()), "{layout}");
    }
}

#[test]
fn huge_swizzled_layouts_are_searched_only_at_their_ends() {
    let range = |text| parse(text).offset_range();
    assert_eq!(range("Sw<3,3,3> o 0 o (1073741824,8):(64,1)"), 0..1 << 36);
    assert_eq!(range("Sw<15,15,15> o 0 o (1073741824,1073741824):(1073741824,1)"), 0..1 << 60);
    assert_eq!(range("Sw<3,20,-20> o 0 o 1125899906842624:1"), 0..1 << 50);
    assert_eq!(range("Sw<3,3,3> o 0 o (1000000,1000000,49):(1,1,0)"), 0..2_000_000);
    let last = parse("Sw<1,0,1> o 9223372036854775806 o 1:0").try_offset_range();
    assert_eq!(last.unwrap_err().why(), Why::Overflow);
}

#[test]
fn a_collision_is_found_if_there_is_one() {
    let mut collisions = 0;
    for layout in samples(8000) {
        let distinct = layout.offsets().collect::<HashSet<_>>().len() as i64;
        match check_injective(&layout) {
            Ok(()) => assert_eq!(distinct, layout.size(), "{layout}"),
            Err(error) => {
                let [first, second] = error.numbers();
                assert!(error.why() == Why::Collides && first < second, "{error}");
                assert_eq!(layout.try_at(first).unwrap(), layout.try_at(second).unwrap(), "{error}");
                collisions += 1;
            }
        }
    }
    assert!((500..7500).contains(&collisions));
}

#[test]
fn large_interleaved_strides_are_settled_or_refused() {
    assert!(check_injective(parse("(1000000,1000000):(1000003,1000033)")).is_ok());
    let error = check_injective(parse("(2000000,2000000):(1000003,1000033)")).unwrap_err();
    assert!(error.to_string().ends_with("(1000033,0) and (0,1000003) both have the offset 1000036000099"));

    // Sums of these are distinct by their low bits, which the search does not see.
    let strides: Vec<i64> = (0..40).map(|bit| (1 << 50) + (1 << bit)).collect();
    let hard = DynLayout::new(vec![2; 40], strides).unwrap();
    assert_eq!(check_injective(hard).unwrap_err().why(), Why::SearchLimit);
}

#[test]
fn typed_layouts_agree_with_their_dynamic_twins() {
    fn agree(layout: impl Layout) {
        assert_eq!(layout.offset_range(), range_of(layout.offsets()), "{layout}");
        assert_eq!(check_injective(layout), check_injective(DynLayout::from(layout)));
    }
    agree(layout!(Sw<3,3,3> o 0 o (8,8):(64,1)));
    agree(layout!(8:-1));
    agree(layout!((0,4):(1,8)));
    agree(layout!(((2,3),4):((3,2),4)));
    agree(layout!(tile_to_shape(Sw<3,3,3> o 0 o (8,64):(64,1), (128,64,3))));
    for (m, n) in (0..5u32).flat_map(|m| (0..5u32).map(move |n| (m, n))) {
        for pitch in -7..8i32 {
            agree(layout!((m, n):(pitch, 1)));
            agree(layout!(((2, m), 3):((pitch, 5), n)));
        }
        agree(layout!(Sw<2,0,2> o m o (n, 3):(4, m)));
    }
}

#[test]
fn coordinate_strides_have_no_range() {
    let layout = layout!((4,8):(1@0,1@1));
    assert_eq!(layout.try_offset_range().unwrap_err().why(), Why::CoordinateStrides);
    assert_eq!(layout.try_offset_range(), DynLayout::from(layout).try_offset_range());
}

#[test]
fn holes_and_distinct_offsets_are_those_of_the_set() {
    let mut compact = 0;
    for layout in samples(5000) {
        let set: HashSet<_> = layout.offsets().collect();
        assert_eq!(distinct_offsets(&layout).unwrap(), set.len() as i64, "{layout}");
        assert_eq!(
            first_hole(&layout).unwrap(),
            layout.offset_range().find(|n| !set.contains(n)),
            "{layout}"
        );
        match (check_compact(&layout), (0..layout.size()).find(|n| !set.contains(n))) {
            (Ok(()), None) => compact += 1,
            (Err(error), Some(hole)) if error.why() == Why::Hole => assert_eq!(error.numbers()[0], hole),
            (Err(error), Some(_)) => assert_eq!(error.why(), Why::Collides),
            (found, hole) => panic!("{layout}: {found:?}, with the hole {hole:?}"),
        }
        for len in [0, layout.size(), layout.offset_range().end - 1, layout.offset_range().end] {
            let fits = set.iter().all(|offset| (0..len).contains(offset));
            assert_eq!(check_fits(&layout, len.max(0) as usize).is_ok(), fits, "{layout} in {len}");
        }
    }
    assert!(compact > 200);
    assert_eq!(distinct_offsets(parse("(1000000,3,1000000):(1,1,4000000)")).unwrap(), 1_000_002_000_000);
    assert_eq!(first_hole(parse("Sw<3,3,3> o 0 o (1073741824,2):(1,2147483648)")).unwrap(), Some(1 << 30));
}

#[test]
fn two_layouts_are_one_function_if_their_offsets_agree() {
    let mut layouts: Vec<_> = samples(3000).filter(|layout| layout.size() <= 16).collect();
    layouts.sort_by_key(|layout| (layout.size(), layout.offsets().take(3).collect::<Vec<_>>()));
    let mut same = 0;
    for (a, b) in layouts.windows(8).flat_map(|near| near[1..].iter().map(|other| (&near[0], other))) {
        let found = check_same_function(a, b);
        assert_eq!(found.is_ok(), a.offsets().eq(b.offsets()), "{a} and {b}");
        match found {
            Ok(()) => same += usize::from(a != b),
            Err(error) if error.why() == Why::SizeDiffers => assert_ne!(a.size(), b.size()),
            Err(error) => assert_ne!(a.at(error.numbers()[0]), b.at(error.numbers()[0]), "{error}"),
        }
    }
    assert!(same > 200);
    let huge = parse("Sw<3,3,3> o 0 o (1048576,1048576):(1,1048576)");
    assert!(check_same_function(&huge, huge.coalesce()).is_ok());
    assert_eq!(check_same_function(&huge, parse("1099511627776:1")).unwrap_err().numbers()[0], 64);
}

#[test]
fn a_cover_owns_each_element_once() {
    let mut reasons = HashSet::new();
    for layout in samples(4000).filter(|layout| layout.rank() > 1) {
        let mut owned: Vec<_> = layout.offsets().collect();
        owned.sort_unstable();
        for size in [layout.size() / 2, layout.size(), layout.size() + 1] {
            let found = check_covers(&layout, size);
            assert_eq!(found.is_ok(), owned.iter().copied().eq(0..size), "{layout} on {size}");
            let Err(error) = found else { continue };
            let [first, second] = error.numbers();
            match error.why() {
                Why::OwnedTwice => assert!(first != second && layout.at(first) == layout.at(second)),
                Why::Unowned => assert!((0..size).contains(&first) && !owned.contains(&first)),
                _ => assert!(!(0..size).contains(&first) && owned.contains(&first), "{error}"),
            }
            reasons.insert(error.why());
        }
    }
    assert_eq!(reasons, HashSet::from([Why::OwnedTwice, Why::Unowned, Why::OwnsOutside]));
}

fn is_vectors(offsets: &[i64], width: i64) -> bool {
    offsets.len() as i64 % width == 0
        && offsets
            .chunks(width as usize)
            .all(|run| run[0] % width == 0 && run.iter().copied().eq(run[0]..run[0] + width))
}

#[test]
fn vectors_are_contiguous_and_aligned() {
    let mut wide = 0;
    for layout in samples(2500) {
        let offsets: Vec<_> = layout.offsets().collect();
        let mut weight = 1;
        for mode in 0..layout.rank() {
            let extent = layout.extent(mode) as usize;
            let lines: Vec<Vec<_>> = (0..offsets.len())
                .filter(|index| index / weight % extent == 0)
                .map(|first| (0..extent).map(|step| offsets[first + step * weight]).collect())
                .collect();
            let works = |width| lines.iter().all(|line| is_vectors(line, width));
            for width in [1, 2, 3, 4, 8] {
                assert_eq!(
                    check_vectors(&layout, width, mode).is_ok(),
                    works(width),
                    "{layout} {width} {mode}"
                );
            }
            let widest = [8, 4, 2, 1].into_iter().find(|&width| works(width));
            assert_eq!(widest_vector(&layout, mode).ok(), widest, "{layout} {mode}");
            wide += usize::from(widest > Some(1));
            weight *= extent;
        }
    }
    assert!(wide > 200);
}

/// Accesses of up to 96 threads, with their element's bits and their vector.
fn accesses(count: usize) -> impl Iterator<Item = (DynLayout, u32, u32)> {
    let mut random = Random(11);
    (0..count).map(move |_| {
        let bits = random.pick(&[4, 8, 16, 32, 64]);
        let vector = (1 << random.below(4)).min(128 / bits);
        let [a, b, c] = [&[2, 4, 6, 8][..], &[1, 4, 8, 12], &[1, 2, 5]].map(|extents| random.pick(extents));
        let [p, q, r] = [(); 3].map(|()| vector * random.pick(&[0, 1, 1, 2, 3, 4, 8, 8, 9, 16, 32, 33, 64]));
        let (xor_bits, base) = (random.below(4), vector.ilog2() as i64 + random.below(2));
        let swizzle = format!("Sw<{xor_bits},{base},{}>", xor_bits + random.below(3));
        let text = format!("{swizzle} o 0 o (({a},{b}),({vector},{c})):(({p},{q}),(1,{r}))");
        (parse(&text), bits as u32, vector as u32)
    })
}

/// For each instruction and each group of `group` threads, the blocks of `unit` bits that it touches.
fn touched(access: &DynLayout, [bits, vector]: [u32; 2], group: usize, unit: i64) -> Vec<HashSet<i64>> {
    let (offsets, threads) = (access.offsets().collect::<Vec<_>>(), access.extent(0) as usize);
    let blocks =
        |&offset: &i64| offset * bits as i64 / unit..=((offset + vector as i64) * bits as i64 - 1) / unit;
    let instructions = offsets.chunks(threads).step_by(vector as usize);
    instructions
        .flat_map(|all| all.chunks(group))
        .map(|group| group.iter().flat_map(blocks).collect())
        .collect()
}

fn degree(access: &DynLayout, bits: u32, vector: u32) -> u32 {
    let phases = touched(access, [bits, vector], 1024 / (bits * vector).max(32) as usize, 32);
    let worst = |words: &HashSet<i64>| {
        let mut counts = [0; 32];
        words.iter().for_each(|word| counts[*word as usize % 32] += 1);
        counts.into_iter().max()
    };
    phases.iter().filter_map(worst).max().unwrap()
}

#[test]
fn bank_conflicts_are_those_of_every_phase() {
    let (mut free, mut mended) = (0, 0);
    for (access, bits, vector) in accesses(1500) {
        let found = bank_conflicts(&access, bits, vector).unwrap();
        assert_eq!(found.degree, degree(&access, bits, vector), "{access} {bits} {vector}");
        assert_eq!(check_conflict_free(&access, bits, vector).is_ok(), found.degree == 1);
        let words: HashSet<_> =
            found.threads().map(|t| access.at((t, found.value)) * bits as i64 / 32).collect();
        assert!(
            words.len() == found.degree as usize && words.iter().all(|word| word % 32 == found.bank as i64)
        );
        free += usize::from(found.degree == 1);

        if let Some((b, m, s)) = find_swizzle(&access, bits, vector).unwrap() {
            let body = format!("{access:#}");
            let swizzled = parse(body.rsplit(" o ").next().unwrap()).swizzled(b, m, s).unwrap();
            assert_eq!(degree(&swizzled, bits, vector), 1, "{swizzled} {bits} {vector}");
            assert!(check_vectors(&swizzled, vector, 1).is_ok());
            mended += usize::from(b > 0);
        }
    }
    assert!(free > 100 && mended > 100, "{free} {mended}");
}

#[test]
fn sectors_are_those_of_the_worst_warp() {
    for (access, bits, vector) in accesses(1000) {
        let found = sectors(&access, bits, vector).unwrap();
        let most = touched(&access, [bits, vector], 32, 256).iter().map(HashSet::len).max();
        assert_eq!(Some(found.touched as usize), most, "{access} {bits} {vector}");
        assert!(found.needed <= found.touched && (found.lines..=4 * found.lines).contains(&found.touched));
    }
}

#[test]
fn the_search_finds_every_index_of_an_offset() {
    use layout_core::notation::{Leaf, Search};
    let strides = [-6, -1, 0, 1, 2, 3, 4, 9];
    for choice in 0..strides.len().pow(3) {
        let leaves = [(3, 1), (2, 8), (4, 64)]
            .map(|(extent, unit)| Leaf { extent, stride: strides[choice / unit % 8] });
        let offset_at =
            |i: i64| i % 3 * leaves[0].stride + i / 3 % 2 * leaves[1].stride + i / 6 * leaves[2].stride;
        let mut search = Search::new(&leaves);
        for offset in -38..=56 {
            let all: Vec<_> = (0..24).filter(|&index| offset_at(index) == offset).collect();
            assert_eq!(search.indices(offset.into(), 24).unwrap(), all, "{leaves:?} at {offset}");
            let two = search.indices(offset.into(), 2).unwrap();
            assert!(two.len() == all.len().min(2) && two.iter().all(|index| all.contains(index)));
        }
    }
}
