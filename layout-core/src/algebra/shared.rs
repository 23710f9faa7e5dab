//! The layouts in shared memory that TMA fills and the tensor cores read.

use super::*;

/// One pattern of the swizzle of bytes `(bits, base, shift)`, as `(MN, K)`.
pub fn shared_atom(is_k_major: bool, of_bytes: &Tree, element_bits: &Tree) -> Result<Tree> {
    let in_bytes = make_byte_swizzle(&mode_0(of_bytes), &mode_1(of_bytes), &mode_2(of_bytes))?;
    let swizzle = in_elements(&in_bytes, element_bits)?;
    let line = power_of_two(bits_of(&swizzle) + base_of(&swizzle));
    let along = Mode(line, ONE);
    let across = Mode(power_of_two(shift_of(&swizzle)), line);
    Ok(under_swizzle(&swizzle, ZERO, if is_k_major { pair(across, along) } else { pair(along, across) }))
}

/// The bits of the widest swizzle whose lines divide `units` of 16 bytes.
fn widest_swizzle(units: Int, most: Int) -> Int {
    if most.is(0) || (units % 2).is(1) { ZERO } else { widest_swizzle(units / 2, most - 1) + 1 }
}

/// `major` is 0 for MN, and 1 for K. Lines are stacked first, which makes TMA's boxes the largest.
pub fn shared_layout(shape: &Tree, element_bits: &Tree, major: &Tree) -> Result<Tree> {
    check_shape(shape)?;
    let sizes = Node(volume_of_each(&modes(shape)));
    let which = static_integer(major)?;
    require(truth(which.is(0) || which.is(1)), Why::NotAMajor, 0, 0)?;
    require(le(2, rank_of(shape)), Why::RankMismatch, rank_of(shape), 2)?;
    let length = static_integer(&nth(&modes(&sizes), which))?;
    let lines = static_integer(&nth(&modes(&sizes), ONE - which))?;
    let bits = static_integer(element_bits)?;
    require(eq(length * bits % 128 + lines % 8, 0), Why::NotWholePatterns, length * bits, lines)?;
    let swizzle = triple(Leaf(widest_swizzle(length * bits / 128, int(3))), Leaf(int(4)), Leaf(int(3)));
    let atom = shared_atom(which.is(1), &swizzle, element_bits)?;
    let later = repeated(&Leaf(int(2)), rank_of(shape) - 2);
    let order = Node(Cons(Leaf(ONE - which), Cons(Leaf(which), later).into()).into());
    tile_to_shape(&atom, &sizes, &order)
}
