//! From a thread's id to its place in a layout of threads.

use super::*;

/// What is left of an id for the leaf `n:d`, once the strides that step over all of it are taken out.
fn below_wider(id: Int, n: Int, d: Int, all: &Flat) -> Int {
    match *all {
        More(m, e, ref rest) => {
            let left = below_wider(id, n, d, rest);
            let is_wider =
                both(le(2, m), both(le(greatest(n, 2), greatest(e, 0) / d), divides(d, greatest(e, 1))));
            choose(is_wider, left % greatest(e, 1), left)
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
