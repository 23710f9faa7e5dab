//! The indices that are inside an edge, from either end.

use super::flat::{Border, Flat};
use crate::tensor::Edge;

/// A gap is tested index by index this far, which costs about as much as a jump.
const PROBES: u32 = 32;

#[derive(Clone)]
pub struct Indices<E> {
    edge: E,
    front: i64,
    back: i64,
}

impl<E: Edge> Indices<E> {
    /// Those below `end`, which is at most the size.
    #[inline(always)]
    pub fn new(edge: E, end: i64) -> Self {
        Indices { edge, front: 0, back: end }
    }
}

impl<E: Edge> Iterator for Indices<E> {
    type Item = i64;

    #[inline]
    fn next(&mut self) -> Option<i64> {
        let mut misses = 0;
        while self.front < self.back {
            self.front += 1;
            if self.edge.contains(self.front - 1) {
                return Some(self.front - 1);
            }
            misses += 1;
            if const { E::IS_RAGGED } && misses == PROBES {
                self.front = Flat::of(&Border(self.edge)).next_inside(self.front, self.back);
            }
        }
        None
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, usize::try_from(self.back - self.front).ok())
    }
}

impl<E: Edge> DoubleEndedIterator for Indices<E> {
    #[inline]
    fn next_back(&mut self) -> Option<i64> {
        let mut misses = 0;
        while self.front < self.back {
            self.back -= 1;
            if self.edge.contains(self.back) {
                return Some(self.back);
            }
            misses += 1;
            if const { E::IS_RAGGED } && misses == PROBES {
                self.back = self.front.max(Flat::of(&Border(self.edge)).last_inside(self.back) + 1);
            }
        }
        None
    }
}
