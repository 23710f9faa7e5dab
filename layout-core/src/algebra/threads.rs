//! From an offset back to its coordinate, such as from a thread's id to its place in a layout of threads.

use super::*;

/// What is left of an id for the leaf `n:d`, once the strides that step over all of it are taken out.
fn below_wider(id: Int, n: Int, d: Int, all: &Flat) -> Int {
    match *all {
        More(m, e, ref rest) => {
            let left = below_wider(id, n, d, rest);
            let is_wider =
                both(le(2, m), both(le(greatest(n, 2), greatest(e, 0) / d), divides(d, greatest(e, 1))));
            // A stride that is a multiple of the leaf's span drops out of its entry by itself.
            choose(both(is_wider, ONE - divides(n * d, abs(e))), left % greatest(e, 1), left)
        }
        End => id,
    }
}

/// The 1-D index within `threads` of the coordinate that it maps to `id`. If the ids have gaps,
/// `all` holds every leaf of the layout.
fn thread_index(threads: &Flat, id: Int, all: &Flat) -> Int {
    match *threads {
        More(n, d, ref rest) => {
            let own = below_wider(id, n, greatest(d, 1), all);
            choose(le(1, d), own / d % n, ZERO) + n * thread_index(rest, id, all)
        }
        End => ZERO,
    }
}

fn each_thread_index(threads: &Trees, id: Int, all: &Flat) -> Link<Trees> {
    match *threads {
        Cons(ref mode, ref rest) => {
            let index = thread_index(&coalesced(&flat(mode)), id, all);
            Cons(Leaf(index), each_thread_index(rest, id, all)).into()
        }
        Nil => Nil.into(),
    }
}

/// Where `thread` stands along each top-level mode of `threads`.
pub fn thread_coordinate(threads: &Tree, thread: &Tree) -> Result<Tree> {
    let id = integer(thread)?;
    let count = volume(threads);
    if volume(&inverse_of(threads)).is(count) {
        require(within(id, count), Why::NoSuchThread, id, 0)?;
        Ok(Node(each_thread_index(&modes(threads), id, &End)))
    } else {
        require(le(0, id), Why::NoSuchThread, id, 0)?;
        let leaves = flat(threads);
        let coordinate = Node(each_thread_index(&modes(threads), id, &leaves));
        let all = terms(&coordinate, &Node(modes(threads)), true, End)?;
        let found = eq(dot(&all), id);
        check_nested(&leaves, found)?;
        require(found, Why::NoSuchThread, id, 0)?;
        Ok(coordinate)
    }
}

fn entries_at(body: &Tree, offset: Int, all: &Flat) -> Tree {
    match *body {
        Node(ref items) => Node(each_entries_at(items, offset, all)),
        _ => Leaf(if volume(body).is(1) { ZERO } else { thread_index(&flat(body), offset, all) }),
    }
}

fn each_entries_at(items: &Trees, offset: Int, all: &Flat) -> Link<Trees> {
    match *items {
        Cons(ref item, ref rest) => {
            Cons(entries_at(item, offset, all), each_entries_at(rest, offset, all)).into()
        }
        Nil => Nil.into(),
    }
}

/// Unless `exact`, an offset that the layout lacks loses what lies in a gap or past the widest stride.
pub fn coordinate_at(layout: &Tree, offset: &Tree, exact: bool) -> Result<Tree> {
    let body = integer_body(layout)?;
    let given = integer(offset)?;
    require(le(1, volume(&body)), Why::Empty, 0, 0)?;
    require(le(0, given), Why::NoSuchOffset, given, 0)?;
    let plain = match wrap_of(layout) {
        Under(ref swizzle, start) => swizzled(swizzle, given) - start,
        _ => given,
    };
    require(le(0, plain), Why::NoSuchOffset, given, 0)?;
    let coordinate = entries_at(&body, plain, &flat(&body));
    let all = terms(&coordinate, &body, true, End)?;
    check_nested(&flat(&body), eq(dot(&all), plain))?;
    require(if exact { eq(dot(&all), plain) } else { ONE }, Why::NoSuchOffset, given, 0)?;
    Ok(coordinate)
}

pub fn get_hier_coord(layout: &Tree, offset: &Tree) -> Result<Tree> {
    coordinate_at(layout, offset, true)
}

pub fn get_flat_coord(layout: &Tree, offset: &Tree) -> Result<Tree> {
    let coordinate = get_hier_coord(layout, offset)?;
    let indices = each_index(&modes(&coordinate), &modes(&unwrapped(layout)))?;
    Ok(if is_nil(&indices) || !is_nil(&tail(&indices)) { Node(indices) } else { head(&indices) })
}

fn each_index(entries: &Trees, bodies: &Trees) -> Result<Link<Trees>> {
    match *entries {
        Cons(ref entry, ref rest) => {
            let others = each_index(rest, &tail(bodies))?;
            let all = terms(entry, &column_major(&head(bodies)), false, End)?;
            Ok(Cons(Leaf(dot(&all)), others).into())
        }
        Nil => Ok(Nil.into()),
    }
}

/// A bit for each offset of leaves that reach none twice.
fn offset_bits(leaves: &Flat) -> Int {
    match *leaves {
        More(n, d, ref rest) => (power_of_two(n * d) - 1) / (power_of_two(d) - 1) * offset_bits(rest),
        End => ONE,
    }
}

/// `2^exponent` for one below `2^bits`, which may be a run-time value.
fn shifted_one(exponent: Int, base: Int, bits: Int) -> Int {
    if bits.is(0) {
        ONE
    } else {
        choose(exponent % 2, base, ONE) * shifted_one(exponent / 2, base * base, bits - 1)
    }
}

pub fn make_layout_image_mask(layout: &Tree, coordinate: &Tree, mode: &Tree) -> Result<Tree> {
    let body = plain_body(layout)?;
    check_numbering(&without_broadcasts(&body))?;
    require(le(cosize_of(&flat(&body)), 16), Why::MaskWidth, cosize_of(&flat(&body)), 0)?;
    let along = replace(coordinate, &Wild, mode)?;
    let part = slice_inside(layout, &along)?;
    let start = shifted_one(number(&mode_0(&fields(&part))), int(2), int(4));
    Ok(Leaf(offset_bits(&filtered(&unwrapped(&unplaced(&part)))) * start))
}

/// `thread_index` can miss a thread that exists if strides do not nest, so they get the blame.
fn check_nested(threads: &Flat, found: Int) -> Result<()> {
    match *threads {
        More(n, d, ref rest) => {
            check_nested(rest, found)?;
            let excused = either(found, either(le(n, 1), eq(d, 0)));
            require(either(excused, le(1, d)), Why::StrideNotPositive, d, 0)?;
            check_nested_with(rest, n, greatest(d, 1), excused)
        }
        End => Ok(()),
    }
}

fn check_nested_with(threads: &Flat, n: Int, d: Int, found: Int) -> Result<()> {
    match *threads {
        More(m, stride, ref rest) => {
            check_nested_with(rest, n, d, found)?;
            let e = greatest(stride, 1);
            let excused = either(found, either(le(m, 1), eq(stride, 0)));
            require(either(excused, either(divides(d, e), divides(e, d))), Why::UnnestedStrides, d, e)?;
            require(either(excused, either(le(n, e / d), le(m, d / e))), Why::Aliases, greatest(d, e), 0)
        }
        End => Ok(()),
    }
}
