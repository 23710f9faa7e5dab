//! Where a typed walk hands over to the `Walker`.

use super::flat::{Border, Flat, Flatten};
use super::walker::{Walker, each_place, each_step};
use super::{FEW, IS_DEBUG, may_be_large};
use crate::tensor::walk::{Cursor, Needless, Step, Walk, Widest};
use crate::tensor::{Edge, Run};
use crate::typed::Layout;
use crate::typed::engine::Leaves;

/// Whether the types leave room for much to lie past an edge.
pub const fn may_be_sparse<A: Layout, B: Layout, E: Edge, F: Edge>() -> bool {
    (E::IS_RAGGED || F::IS_RAGGED) && may_be_large::<A, B>()
}

impl<E: Edge, F: Edge> Needless<E, F> {
    /// Whether they are so many that jumping over them beats the typed walk.
    #[inline(always)]
    pub fn are_most(self, size: i64) -> bool {
        fn is_sparse(edge: Option<&dyn Flatten>, size: i64) -> bool {
            edge.is_some_and(|edge| Flat::of(edge).box_size() < size / 8)
        }
        size > FEW
            && (!self.fills && is_sparse(Border(self.edges.0).if_ragged(), size)
                || is_sparse(Border(self.edges.1).if_ragged(), size))
    }

    /// The line to try after an empty one. All from `line` up to it are needless.
    #[inline(always)]
    pub fn next_line(self, line: i64, length: i64, size: i64) -> i64 {
        /// To test this many empty lines costs about as much as to jump.
        const PROBES: i64 = 8;
        fn next_inside(edge: Option<&dyn Flatten>, index: i64, size: i64) -> i64 {
            edge.map_or(index, |edge| Flat::of(edge).next_inside(index, size))
        }
        if line % PROBES != 0 {
            return line;
        }
        let mut index = line * length;
        if !self.fills {
            index = next_inside(Border(self.edges.0).if_ragged(), index, size);
        }
        next_inside(Border(self.edges.1).if_ragged(), index, size) / length
    }
}

impl<A: Layout, B: Layout, W: Widest> Walk<A, B, W> {
    /// Every run, in a debug build.
    #[inline(always)]
    pub fn by_walker<V: FnMut(Step)>(a: Cursor<A>, b: Cursor<B>, size: i64, mut visit: V) {
        each_step([&a, &b], size, const { &Self::RUN }, &mut visit);
    }

    /// The runs that are needed.
    #[inline(always)]
    pub fn by_jumps<E: Edge, F: Edge>(
        a: Cursor<A>,
        b: Cursor<B>,
        size: i64,
        Needless { edges, fills }: Needless<E, F>,
        mut visit: impl FnMut(Step),
    ) {
        // Where an edge's coordinates wrap within a run, its first place may be outside and a later one inside.
        let slack = const {
            let follows = (!E::IS_RAGGED
                || Self::RUN.is_in_digits_of(Leaves::of::<E::Coordinates>().as_slice()))
                && (!F::IS_RAGGED || Self::RUN.is_in_digits_of(Leaves::of::<F::Coordinates>().as_slice()));
            if follows { 0 } else { Self::RUN.index_of(Self::RUN.length() - 1) }
        };
        let (layouts, edges) = ((a, b), (Border(edges.0), Border(edges.1)));
        let edges = [if fills { None } else { edges.0.if_ragged() }, edges.1.if_ragged()];
        let mut walker = Walker::new([&layouts.0, &layouts.1], edges, size, const { &Self::RUN }, slack);
        while let Some(step) = walker.step() {
            visit(step);
        }
    }
}

/// Calls `visit` with the two offsets of each place that is inside both edges, in 1-D order.
#[inline(always)]
pub fn each_inside<A: Layout, B: Layout>(
    (a, b): (Cursor<A>, Cursor<B>),
    edges: (impl Edge, impl Edge),
    size: i64,
    mut visit: impl FnMut([i64; 2]),
) {
    let edges = (Border(edges.0), Border(edges.1));
    let edges = [edges.0.if_ragged(), edges.1.if_ragged()];
    if const { IS_DEBUG } {
        each_place([&a, &b], edges, size, &mut visit);
    } else {
        // Handed on as a `dyn`, all that `visit` borrows would stay in memory in the typed walk too.
        let mut walker = Walker::new([&a, &b], edges, size, &Run::SINGLE, 0);
        while let Some(step) = walker.step() {
            visit(step.offsets);
        }
    }
}
