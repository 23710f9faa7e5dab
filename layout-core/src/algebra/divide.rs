//! Dividing one mode by one tile.

use super::*;

/// Most of a kernel's divides cut a run of elements from one leaf. The two short ways give what
/// `divide_by_complement` would, and compile several times quicker.
pub fn divide(body: &Tree, tile: &Tree, exact: bool) -> Result<Tree> {
    match *body {
        Mode(n, d) => {
            if is_run(tile) {
                divide_leaf(n, d, volume(tile), exact)
            } else {
                divide_by_complement(body, tile, exact)
            }
        }
        _ => {
            let leaves = coalesced(&flat(body));
            check_length(&leaves)?;
            if is_run(tile) && ONE.below(volume(body)) && fits_first(volume(tile), &leaves) {
                Ok(divide_first_leaf(&leaves, volume(tile)))
            } else {
                divide_by_complement(body, tile, exact)
            }
        }
    }
}

fn is_run(tile: &Tree) -> bool {
    match *tile {
        Mode(_, d) => d.is(1),
        _ => false,
    }
}

fn divide_leaf(n: Int, d: Int, length: Int, exact: bool) -> Result<Tree> {
    require(le(1, length), Why::EmptyTile, 0, 0)?;
    let count = if n.is(1) { ONE } else { div_up(n, length) };
    require(if exact { eq(length * count, n) } else { ONE }, Why::Remainder, length, n)?;
    Ok(pair(Mode(length, ONE * d), Mode(count, if count.is(1) { ZERO } else { length * d })))
}

fn fits_first(length: Int, leaves: &Flat) -> bool {
    match *leaves {
        More(n, _, _) => ONE.below(length) && divides(length, n).is(1),
        End => false,
    }
}

fn divide_first_leaf(leaves: &Flat, length: Int) -> Tree {
    match *leaves {
        More(n, d, ref later) => {
            let rest =
                if n.is(length) { (**later).clone() } else { More(n / length, length * d, later.clone()) };
            pair(Mode(length, ONE * d), unflat(&rest))
        }
        End => Wild,
    }
}

pub fn divide_by_complement(body: &Tree, tile: &Tree, exact: bool) -> Result<Tree> {
    let leaves = coalesced(&flat(body));
    let rest = complement_of(tile, &leaves, true)?;
    let extent = volume(body);
    let tile_size = volume(&without_broadcasts(tile));
    let covered = tile_size * volume(&rest);
    (if has_several(&leaves) {
        check_tiles(&leaves, covered, period_of(&flat(tile), false))
    } else {
        Ok(())
    })?;
    (if known(tile_size) { Ok(()) } else { check_unit_extents(&flat(tile), covered, extent) })?;
    let result = compose(body, &pair(tile.clone(), rest))?;
    require(if exact { eq(covered, extent) } else { ONE }, Why::Remainder, tile_size, extent)?;
    require(if exact { never_broadcasts(&flat(tile)) } else { ONE }, Why::StrideNotPositive, 0, 0)?;
    Ok(result)
}

/// Counts of tiles round up leaf by leaf, which over several leaves can cover too little, or a whole
/// `period` too much. Composition would blame the counts, where the tile is at fault.
fn check_tiles(leaves: &Flat, covered: Int, period: Int) -> Result<()> {
    let extent = flat_volume(leaves);
    let is_close = within(covered - extent, period);
    (if is_close.is(1) { Ok(()) } else { check_boundaries(leaves, ONE, period, is_close) })?;
    require(is_close, Why::LosesElements, covered, extent)
}

/// The complement takes a run-time extent of 1 for a mode, and rounds up to its stride.
fn check_unit_extents(tile: &Flat, covered: Int, extent: Int) -> Result<()> {
    require(le(covered - extent + 1, period_of(tile, true)), Why::UnitInTile, covered, extent)
}

/// Unless `excused`, names the first end of a mode that falls inside a tile.
fn check_boundaries(leaves: &Flat, position: Int, period: Int, excused: Int) -> Result<()> {
    match *leaves {
        More(n, _, ref later) => {
            let end = position * n;
            let is_even =
                if is_end(later) { ONE } else { either(divides(period, end), divides(end, period)) };
            require(either(excused, is_even), Why::Straddles, period, end)?;
            check_boundaries(later, end, period, excused)
        }
        End => Ok(()),
    }
}

/// How far a tile and the repeats that fill its holes reach. `by_value` passes over run-time 1s too.
fn period_of(leaves: &Flat, by_value: bool) -> Int {
    match *leaves {
        More(n, d, ref rest) => {
            let is_still = if by_value { eq(n, 1) } else { truth(n.is(1)) };
            greatest(if d.is(0) { ONE } else { choose(is_still, ONE, n * d) }, period_of(rest, by_value))
        }
        End => ONE,
    }
}

/// Run-time strides of 0 are for the complement to refuse.
fn never_broadcasts(leaves: &Flat) -> Int {
    match *leaves {
        More(n, d, ref rest) => both(if d.is(0) { eq(n, 1) } else { ONE }, never_broadcasts(rest)),
        End => ONE,
    }
}
