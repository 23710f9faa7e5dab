use crate::cases::*;
use layout_dsl::DynLayout;
use layout_tests::naive::Naive;

/// Stepping, folding and any change from the one to the other give what `at` gives.
fn walks(naive: &Naive, steps: impl Iterator<Item = usize>) -> Option<()> {
    let layout = parsed(naive);
    let expected: Vec<_> = naive.offsets().into_iter().map(|offset| offset as i64).collect();
    for stepped in steps.filter(|&stepped| stepped <= expected.len()) {
        let mut offsets = layout.offsets();
        let front: Vec<_> = (0..stepped).map_while(|_| offsets.next()).collect();
        assert_eq!(
            offsets.size_hint(),
            (expected.len() - stepped, Some(expected.len() - stepped)),
            "{naive}"
        );
        assert_eq!(offsets.clone().next(), expected.get(stepped).copied(), "{naive}");
        if let Some(&offset) = expected.get(stepped) {
            assert_eq!((layout.at(stepped), layout.try_at(stepped)), (offset, Ok(offset)), "{naive}");
        }
        let all = offsets.fold(front, |mut all, offset| {
            all.push(offset);
            all
        });
        assert_eq!(all, expected, "{naive} after {stepped} steps");
    }
    assert_eq!(format!("{layout:#}").parse::<DynLayout>(), Ok(layout));
    Some(())
}

#[test]
fn small_layouts() {
    for_all(&small(), 100, |layout| walks(layout, 0..=layout.size() as usize));
}

#[test]
fn larger_layouts() {
    for_random((maybe_swizzled(5), 0..40usize), 100, |(layout, steps)| {
        walks(&layout, [0, steps, layout.size() as usize].into_iter())
    });
}

#[test]
fn a_step_past_the_end_may_overflow_unseen() {
    let (max, half) = (i64::MAX - 1, i64::MAX / 2);
    let layouts = [
        format!("2:{max}"),
        format!("2:-{max}"),
        format!("(2,2):({half},-{half})"),
        format!("(2,2,2):({half},1,{})", half - 1),
        format!("(2,1,2):(1,{max},{})", max - 1),
        format!("Sw<1,0,1> o {} o (2,2):(2,1)", max - 3),
    ];
    for_all(layouts, 100, |layout| walks(&Naive::read(&layout), 0..=8));
}

#[test]
fn every_kind_of_layout_parses_back() {
    let layouts = [
        "starting_at((3,{4}), (2,{2}):(1@0,{2}@1))",
        "starting_at(((0,-1),2), (2,2):(1@1@0,0))",
        "starting_at({7}, 4:1)",
        "Sw<0,3,3> o {0} o 8:1",
        "Sw<2,1,-3> o 9 o ((2),()):((-1),())",
        "():()",
        "(2,2):(0@1,-1@0)",
    ];
    for text in layouts {
        assert_eq!(format!("{:#}", text.parse::<DynLayout>().unwrap()), text);
    }
}
