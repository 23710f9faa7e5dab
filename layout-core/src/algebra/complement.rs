//! The complement: the layout that repeats another through the offsets that it leaves out.

use super::*;

/// Orders leaves by their static strides. Among equal strides it picks what CuTe's exchange sort
/// picks, since that decides which inverse a layout with aliases gets.
pub fn sorted(leaves: &Tagged) -> Tagged {
    match *leaves {
        Step(n, d, tag, ref rest) => match least_first(n, d, tag, rest) {
            Step(least_n, least_d, least_tag, ref others) => {
                Step(least_n, least_d, least_tag, sorted(others).into())
            }
            Done => Done,
        },
        Done => Done,
    }
}

fn least_first(n: Int, d: Int, tag: Int, others: &Tagged) -> Tagged {
    match *others {
        Step(next_n, next_d, next_tag, ref rest) => {
            if next_d.below(d) {
                as_second(n, d, tag, &least_first(next_n, next_d, next_tag, rest))
            } else {
                as_second(next_n, next_d, next_tag, &least_first(n, d, tag, rest))
            }
        }
        Done => Step(n, d, tag, Done.into()),
    }
}

pub fn as_second(n: Int, d: Int, tag: Int, leaves: &Tagged) -> Tagged {
    match *leaves {
        Step(first_n, first_d, first_tag, ref rest) => {
            Step(first_n, first_d, first_tag, Step(n, d, tag, rest.clone()).into())
        }
        Done => Done,
    }
}

/// `target` is a flat shape. `tight` refuses holes that the result would not fill.
pub fn complement_of(body: &Tree, target: &Flat, tight: bool) -> Result<Tree> {
    require(le(1, volume(body)), Why::EmptyTile, 0, 0)?;
    let leaves = filtered(body);
    match leaves {
        More(_, _, ref rest) => {
            require(truth(is_end(rest) || all_strides_known(&leaves)), Why::RunTimeStrides, 0, 0)?;
            let filling = gaps(&sorted(&positioned(&leaves, ZERO)), ONE, target, tight)?;
            Ok(unflat(&coalesced(&filling)))
        }
        End => Ok(unflat(&coalesced(&strided_from(&fused(target), ONE)))),
    }
}

/// `reach` is the span of the leaves so far together with their gaps.
fn gaps(leaves: &Tagged, reach: Int, target: &Flat, tight: bool) -> Result<Flat> {
    match *leaves {
        Step(n, d, _, ref rest) => {
            let later = gaps(rest, n * d, target, tight)?;
            require(le(1, d), Why::StrideNotPositive, d, 0)?;
            require(le(reach, d), Why::Overlaps, d, reach)?;
            require(if tight { divides(reach, d) } else { ONE }, Why::LeavesHoles, d, reach)?;
            Ok(More(d / reach, reach, later.into()))
        }
        Done => {
            let counts = beyond(target, reach);
            // Counts round up leaf by leaf, which can cover too little. A divide checks that itself.
            (if tight || !has_several(target) {
                Ok(())
            } else {
                let covered = reach * flat_volume(&counts);
                require(le(flat_volume(target), covered), Why::LosesElements, covered, flat_volume(target))
            })?;
            Ok(strided_from(&fused(&counts), reach))
        }
    }
}

/// What is left of `target` once `divisor` is taken out of it, from the left.
fn beyond(target: &Flat, divisor: Int) -> Flat {
    match *target {
        More(n, _, ref rest) => {
            let later = if is_end(rest) { End } else { beyond(rest, div_up(divisor, n)) };
            More(div_up(n, divisor), ZERO, later.into())
        }
        End => End,
    }
}

/// Multiplies neighbouring extents that are both static or both not.
fn fused(extents: &Flat) -> Flat {
    match *extents {
        More(n, _, ref rest) => match fused(rest) {
            More(next, _, ref later) => {
                if truth(known(n)).is(truth(known(next))) {
                    More(n * next, ZERO, later.clone())
                } else {
                    More(n, ZERO, More(next, ZERO, later.clone()).into())
                }
            }
            End => More(n, ZERO, End.into()),
        },
        End => End,
    }
}

fn strided_from(extents: &Flat, start: Int) -> Flat {
    match *extents {
        More(n, _, ref rest) => More(n, start, strided_from(rest, n * start).into()),
        End => End,
    }
}

pub fn complement(layout: &Tree, target: &Tree) -> Result<Tree> {
    let body = plain_body(layout)?;
    let shape = (if is_wild(target) { Ok(Leaf(cosize_of(&filtered(&body)))) } else { as_shape(target) })?;
    let result = complement_of(&body, &flat(&shape), false)?;
    built(result)
}
