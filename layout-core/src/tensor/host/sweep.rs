//! `copy` and `fill` in the order of memory, where nothing can tell that from 1-D order.

use super::flat::{Border, Flatten};
use super::nest::{Nest, SHORTEST};
use super::plane::{Ends, copy_plane};
use super::{FEW, IS_DEBUG, may_be_large};
use crate::tensor::edge::is_full;
use crate::tensor::lines::line_length;
use crate::tensor::start::is_swizzled;
use crate::tensor::{Edge, Exact, Steps, Storage, StorageMut, Tensor, steps_from};
use crate::typed::Layout;
use crate::typed::engine::{Leaves, SketchedLeaf};

/// Returns false if it has done nothing. The flag says whether the typed walk would cut lines at an edge, or test
/// each place.
type Copying<R, A, E, W, B, F> =
    fn(&Tensor<R, A, E>, &mut Tensor<W, B, F>, i64, Option<<R as Storage>::Element>, bool) -> bool;
type Filling<S, L, E> = fn(&mut Tensor<S, L, E>, i64, <S as Storage>::Element) -> bool;

const fn suits<S: Storage, L: Layout>() -> bool {
    S::IS_PLAIN && !is_swizzled::<L>()
}

/// The length of the first leaf, if the typed walk takes it as long lines of neighbours and no plan would beat that.
/// A plan joins lines, which pays once they are many and their loop has no constant length.
#[inline(always)]
fn quick_line<S: Storage, L: Layout>(
    tensor: &Tensor<S, L, impl Edge>,
    size: i64,
    cuts_lines: bool,
) -> Option<i64> {
    let steps = const {
        match Leaves::of::<L>().as_slice() {
            leaves @ [SketchedLeaf { stride: Some(1), .. }, ..] if !IS_DEBUG => Some(steps_from(leaves, 1)),
            _ => None,
        }
    }?;
    let length = tensor.cursor().steps(steps);
    let is_quick = length >= SHORTEST && (matches!(steps, Steps::Static(_)) || size <= 16 * FEW);
    (is_quick && (cuts_lines || is_full(tensor.edge, size))).then_some(length)
}

/// The copy between tensors of one size, if their types allow it. Evaluate it in a constant, and other
/// types get no code.
pub const fn copying<
    R: Storage,
    A: Layout,
    E: Edge,
    W: StorageMut<Element = R::Element>,
    B: Layout,
    F: Edge,
>() -> Option<Copying<R, A, E, W, B, F>> {
    if suits::<R, A>() && suits::<W, B>() && may_be_large::<A, B>() { Some(copy) } else { None }
}

/// The same for `fill`.
pub const fn filling<S: StorageMut, L: Layout, E: Edge>() -> Option<Filling<S, L, E>> {
    if suits::<S, L>() && may_be_large::<L, L>() { Some(fill) } else { None }
}

#[inline(always)]
fn copy<R: Storage, A: Layout, E: Edge, W: StorageMut<Element = R::Element>, B: Layout, F: Edge>(
    source: &Tensor<R, A, E>,
    target: &mut Tensor<W, B, F>,
    size: i64,
    fill: Option<R::Element>,
    cuts_lines: bool,
) -> bool {
    if size <= FEW
        || quick_line(source, size, cuts_lines)
            .is_some_and(|line| quick_line(target, size, cuts_lines) == Some(line))
    {
        return false;
    }
    let fill = if is_full(source.edge, size) { None } else { fill };
    let (layouts, edges) = ((source.cursor(), target.cursor()), (Border(source.edge), Border(target.edge)));
    let ends = Ends(source.storage.view().plain_address(), target.storage.view_mut().plain_address());
    let edges = [edges.0.if_ragged(), edges.1.if_ragged()];
    // SAFETY: both storages are plain, and hold the offsets of the places inside their edges.
    unsafe { copy_elements(ends, [&layouts.0, &layouts.1], edges, size, fill, W::IS_EXCLUSIVE) }
}

#[inline(always)]
fn fill<S: StorageMut, L: Layout, E: Edge>(
    target: &mut Tensor<S, L, E>,
    size: i64,
    value: S::Element,
) -> bool {
    if size <= FEW || quick_line(target, size, const { line_length::<L, L, E, Exact>().is_some() }).is_some()
    {
        return false;
    }
    let Some(mut nest) = Nest::new(None, &target.cursor(), [None, Border(target.edge).if_ragged()], size)
    else {
        return false;
    };
    // SAFETY: the storage is plain and holds these offsets, and the source is one element of our own.
    unsafe { run(&mut nest, Ends(&{ value }, target.storage.view_mut().plain_address())) };
    true
}

/// # Safety
/// Each layout's offsets inside its edge must be valid at its end. If `is_exclusive`, the target's
/// elements are none of the source's.
#[inline(never)]
unsafe fn copy_elements<T: Copy>(
    ends: Ends<T>,
    [source, target]: [&dyn Flatten; 2],
    edges: [Option<&dyn Flatten>; 2],
    size: i64,
    fill: Option<T>,
    is_exclusive: bool,
) -> bool {
    let Some(mut nest) = Nest::new(Some(source), target, edges, size) else { return false };
    if !nest.writes_once()
        || !is_exclusive && !nest.is_disjoint([ends.0.addr(), ends.1.addr()], size_of::<T>())
    {
        return false;
    }
    if let Some(fill) = &fill {
        match Nest::new(None, target, [None, edges[1]], size) {
            // SAFETY: the caller's promise, and the source is one element of our own.
            Some(mut all) if is_exclusive && all.writes_once() => unsafe {
                run(&mut all, Ends(fill, ends.1))
            },
            _ => return false,
        }
    }
    // SAFETY: the caller's promise, and the two lie apart.
    unsafe { run(&mut nest, ends) };
    true
}

/// # Safety
/// The nest's offsets must be valid at `ends`, and none that is written be read.
#[inline(never)]
unsafe fn run<T: Copy>(nest: &mut Nest, ends: Ends<T>) {
    // SAFETY: the caller's promise.
    nest.each_plane(&mut |offsets, loops| unsafe { copy_plane(ends.moved(1, offsets), loops) });
}
