//! Trees as Rust iterators, for the code around the algebra.

use crate::algebra::{Tree, Trees};

impl Trees {
    pub fn iter(&self) -> impl Iterator<Item = &Tree> + Clone {
        let mut rest = self;
        core::iter::from_fn(move || {
            let Trees::Cons(head, tail) = rest else { return None };
            rest = tail;
            Some(head)
        })
    }

    pub fn of(items: impl IntoIterator<Item = Tree, IntoIter: DoubleEndedIterator>) -> Self {
        items.into_iter().rfold(Trees::Nil, |tail, head| Trees::Cons(head, tail.into()))
    }
}

impl Tree {
    pub fn node(items: impl IntoIterator<Item = Tree, IntoIter: DoubleEndedIterator>) -> Self {
        Tree::Node(Trees::of(items).into())
    }

    /// The top-level modes. What is no tuple is its own only mode.
    pub fn items(&self) -> impl Iterator<Item = &Tree> + Clone {
        let (alone, listed) = match self {
            Tree::Node(items) => (None, &**items),
            _ => (Some(self), &Trees::Nil),
        };
        alone.into_iter().chain(listed.iter())
    }
}
