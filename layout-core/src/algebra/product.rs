//! Repeating a block: the products that keep its rank, and what all products share.

use super::*;

/// Where each copy of `block` starts.
pub fn repeats(block: &Tree, tile: &Tree) -> Result<Tree> {
    require(truth(!has_axes(block)), Why::CoordinateStrides, 0, 0)?;
    let count = span_of(&flat(tile));
    let target = volume(block) * count;
    let starts = complement_of(block, &flat(&Leaf(target)), false)?;
    if volume(&starts).below(count) {
        // Holes used up the target, and running past the last gap would overlap the block.
        let further = complement_of(block, &flat(&Leaf(target + span_of(&flat(block)) * 2)), false)?;
        compose(&further, tile)
    } else {
        compose(&starts, tile)
    }
}

/// Pairs each mode of `block` with the same mode of its copies; `raked` puts the copies first.
pub fn interleaved_product(block: &Tree, tile: &Tree, raked: bool) -> Result<Tree> {
    let rank = greatest(rank_of(block), rank_of(tile));
    let blocks = padded(block, &Mode(ONE, ZERO), rank);
    let copies = repeats(&blocks, &padded(tile, &Mode(ONE, ZERO), rank))?;
    Ok(Node(if raked {
        zipped(&modes(&copies), &partners(tile, block, &blocks))
    } else {
        zipped(&modes(&blocks), &partners(block, tile, &copies))
    }))
}

/// The modes of `padded_second`. As in CuTe, a tuple of one mode stays whole beside a single leaf.
fn partners(first: &Tree, second: &Tree, padded_second: &Tree) -> Link<Trees> {
    if !is_node(first) && is_node(second) { spread(padded_second) } else { modes(padded_second) }
}

/// The body of a layout, or the column-major one of a shape.
pub fn layout_or_shape(operand: &Tree) -> Result<Tree> {
    if is_whole(operand) {
        plain_body(operand)
    } else {
        check_shape(operand)?;
        Ok(column_major(operand))
    }
}

fn ranked_product(block: &Tree, tiler: &Tree, raked: bool) -> Result<Tree> {
    let body = body_of(block)?;
    let tile = layout_or_shape(tiler)?;
    let result = interleaved_product(&body, &tile, raked)?;
    rebuilt(block, result)
}

pub fn blocked_product(block: &Tree, tiler: &Tree) -> Result<Tree> {
    ranked_product(block, tiler, false)
}

pub fn raked_product(block: &Tree, tiler: &Tree) -> Result<Tree> {
    ranked_product(block, tiler, true)
}

fn block_counts(targets: &Trees, blocks: &Trees, exact: bool, index: Int) -> Result<Link<Trees>> {
    match *targets {
        Cons(ref target, ref rest) => {
            let count = in_mode(block_count(volume(target), volume(&head(blocks)), exact), index)?;
            let others = block_counts(rest, &tail(blocks), exact, index + 1)?;
            Ok(Cons(count, others).into())
        }
        Nil => Ok(Nil.into()),
    }
}

fn block_count(target: Int, block: Int, exact: bool) -> Result<Tree> {
    require(le(1, block), Why::EmptyTile, 0, 0)?;
    let checked = exact && known(block);
    require(if checked { divides(block, target) } else { ONE }, Why::Remainder, block, target)?;
    Ok(Leaf(div_up(target, block)))
}

/// Repeats `block` until it covers `target`; unless `exact`, the count rounds up.
pub fn cover(block: &Tree, target: &Tree, order: &Tree, exact: bool) -> Result<Tree> {
    no_more_modes(&modes(block), &modes(target))?;
    let counts = block_counts(&modes(target), &modes(block), exact, ZERO)?;
    let tile = ordered(&Node(counts), order)?;
    interleaved_product(block, &tile, false)
}

pub fn tile_to_shape(block: &Tree, target: &Tree, order: &Tree) -> Result<Tree> {
    let body = body_of(block)?;
    let shape = as_shape(target)?;
    let result = cover(&body, &shape, order, known(volume(&shape)))?;
    rebuilt(block, result)
}

pub fn tile_to_mma_shape(block: &Tree, target: &Tree, order: &Tree) -> Result<Tree> {
    let shape = as_shape(target)?;
    require(truth(rank_of(&mode_0(&shape)).is(2) && !rank_of(&shape).below(3)), Why::MmaShape, 0, 0)?;
    let matrix = zipped(&modes(&mode_0(&shape)), &tail(&modes(&shape)));
    let whole = tile_to_shape(block, &Node(joined(&matrix, modes_after(&modes(&shape), int(3)))), order)?;
    tiled_divide(&whole, &Node(volume_of_each(&modes(&mode_0(&shape)))))
}
