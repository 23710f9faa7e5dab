//! Checks that an operand is of the kind that an operation takes, and opens it.

use super::*;

pub fn body_of(layout: &Tree) -> Result<Tree> {
    match *layout {
        Whole(ref body, _) => Ok((**body).clone()),
        _ => {
            check_unplaced(layout)?;
            Err(fault(Why::NotALayout, 0, 0))
        }
    }
}

/// A slice with its offset looks much like a layout, so it gets a message of its own.
pub fn check_unplaced(tree: &Tree) -> Result<()> {
    require(truth(!kind_of(tree).is(PLACEMENT)), Why::HasOffset, 0, 0)
}

/// Most operations take their layout first, so these two are often swapped.
pub fn check_order(coordinate: &Tree, layout: &Tree) -> Result<()> {
    if is_whole(coordinate) && !is_whole(layout) { Err(fault(Why::CoordinateFirst, 0, 0)) } else { Ok(()) }
}

/// What bears on the offsets, which an origin does not.
pub fn wrap_of(layout: &Tree) -> Wrap {
    match *layout {
        Whole(_, ref wrap) => match *wrap {
            Padded(_, ref inner) => (**inner).clone(),
            _ => wrap.clone(),
        },
        _ => Bare,
    }
}

/// The body of a layout that has no swizzle.
pub fn unswizzled(layout: &Tree) -> Result<Tree> {
    match wrap_of(layout) {
        Under(..) => Err(fault(Why::Swizzled, 0, 0)),
        _ => body_of(layout),
    }
}

/// The body of a layout that is nothing more, so that it can become a part of another.
pub fn bare_body(layout: &Tree) -> Result<Tree> {
    if has_start(layout) { Err(fault(Why::HasStart, 0, 0)) } else { unswizzled(layout) }
}

pub fn has_start(layout: &Tree) -> bool {
    match wrap_of(layout) {
        Moved(_) => true,
        _ => false,
    }
}

/// The body of a layout that gives offsets, and not coordinates.
pub fn integer_body(layout: &Tree) -> Result<Tree> {
    let body = body_of(layout)?;
    if has_start(layout) || has_axes(&body) { Err(fault(Why::CoordinateStrides, 0, 0)) } else { Ok(body) }
}

/// The body of a layout that has no swizzle and only integer strides.
pub fn plain_body(layout: &Tree) -> Result<Tree> {
    unswizzled(layout)?;
    integer_body(layout)
}

pub fn bare(body: Tree) -> Tree {
    Whole(body.into(), Bare)
}

/// `body` in the place of `layout`'s, whose offsets it stays within.
pub fn rewrapped(layout: &Tree, body: Tree) -> Tree {
    Whole(body.into(), wrap_of(layout))
}

/// `body` in the place of `layout`'s, checked as any new layout is.
pub fn rebuilt(layout: &Tree, body: Tree) -> Result<Tree> {
    check_range(&body)?;
    check_wrap(&wrap_of(layout), &body)?;
    Ok(rewrapped(layout, body))
}

/// `body`, made of `layout`'s own elements, in its place. Only if it has none can its modes reach
/// further than the layout did.
pub fn viewed(layout: &Tree, body: Tree) -> Result<Tree> {
    if ZERO.below(volume(&body)) {
        // Broadcasts can still make the size overflow.
        require(le(0, volume(&body)), Why::Overflow, 0, 0)?;
        Ok(rewrapped(layout, body))
    } else {
        rebuilt(layout, body)
    }
}

pub fn built(body: Tree) -> Result<Tree> {
    rebuilt(&Wild, body)
}

/// The integer in a leaf that is known to be one.
pub fn number(tree: &Tree) -> Int {
    match *tree {
        Leaf(n) => n,
        _ => ZERO,
    }
}

pub fn integer(tree: &Tree) -> Result<Int> {
    match *tree {
        Leaf(n) => {
            if has_axis(n) {
                Err(fault(Why::NotAnInteger, 0, 0))
            } else {
                Ok(n)
            }
        }
        _ => Err(fault(Why::NotAnInteger, 0, 0)),
    }
}

pub fn static_integer(tree: &Tree) -> Result<Int> {
    let n = integer(tree)?;
    if known(n) { Ok(n) } else { Err(fault(Why::NotStatic, 0, 0)) }
}

pub fn positive(tree: &Tree) -> Result<Int> {
    let n = integer(tree)?;
    require(le(1, n), Why::NotPositive, n, 0)?;
    Ok(n)
}

/// A shape as it is, or the shape of a layout.
pub fn as_shape(tree: &Tree) -> Result<Tree> {
    match *tree {
        Whole(ref body, _) => Ok(extents_of(body)),
        _ => {
            check_shape(tree)?;
            Ok(tree.clone())
        }
    }
}

pub fn check_shape(tree: &Tree) -> Result<()> {
    match *tree {
        Leaf(n) => {
            if has_axis(n) {
                Err(fault(Why::NotAShape, 0, 0))
            } else {
                require(le(0, n), Why::NegativeExtent, n, 0)
            }
        }
        Node(ref items) => check_shapes(items),
        _ => {
            check_unplaced(tree)?;
            Err(fault(Why::NotAShape, 0, 0))
        }
    }
}

fn check_shapes(items: &Trees) -> Result<()> {
    match *items {
        Cons(ref item, ref rest) => {
            check_shape(item)?;
            check_shapes(rest)
        }
        Nil => Ok(()),
    }
}

/// The body of a layout, or the tuple or integer itself: what has modes to pick from.
pub fn with_modes(tree: &Tree) -> Result<Tree> {
    match *tree {
        Whole(ref body, _) => Ok((**body).clone()),
        Record(..) => body_of(tree),
        _ => Ok(tree.clone()),
    }
}

/// Undoes `with_modes` for some of the same modes.
pub fn like(original: &Tree, tree: Tree) -> Tree {
    if is_whole(original) { rewrapped(original, tree) } else { tree }
}

pub fn fields(record: &Tree) -> Tree {
    match *record {
        Record(_, ref fields) => (**fields).clone(),
        _ => Wild,
    }
}

/// A number for each kind of record, so that one can be asked for by name.
pub fn kind_of(tree: &Tree) -> Int {
    match *tree {
        Record(kind, _) => match kind {
            ElementSwizzle => SWIZZLE,
            ByteAddressSwizzle => BYTE_SWIZZLE,
            Placement => PLACEMENT,
            CopyPlan => COPY_PLAN,
            MmaPlan => MMA_PLAN,
            CopyInstruction(_) => COPY_ATOM,
            MmaInstruction(_) => MMA_ATOM,
            Dropped => DROPPED,
            ColumnOrder => COLUMN_ORDER,
            RowOrder => ROW_ORDER,
            Labelled(_) => ZERO,
        },
        _ => ZERO,
    }
}

pub const SWIZZLE: Int = int(1);
pub const BYTE_SWIZZLE: Int = int(2);
pub const PLACEMENT: Int = int(3);
pub const COPY_PLAN: Int = int(4);
pub const MMA_PLAN: Int = int(5);
pub const COPY_ATOM: Int = int(6);
pub const MMA_ATOM: Int = int(7);
pub const DROPPED: Int = int(8);
pub const COLUMN_ORDER: Int = int(9);
pub const ROW_ORDER: Int = int(10);

/// The fields of an atom, a tiled copy or a tiled MMA.
pub fn fields_of(record: &Tree, kind: Int) -> Result<Tree> {
    require(eq(kind_of(record), kind), Why::NotAnAtom, 0, 0)?;
    Ok(fields(record))
}
