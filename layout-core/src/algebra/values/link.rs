//! The tail of a shared list.

use crate::algebra::{Flat, Tagged, Trees};
use alloc::rc::Rc;
use alloc::sync::Arc;
use core::fmt::Debug;
use core::hash::Hash;
use core::ops::Deref;

pub trait List: Sized + 'static {
    type Pointer: From<Self> + Deref<Target = Self> + Clone + Debug + Eq + Hash;
    fn empty<'a>() -> &'a Self;
    fn is_empty(&self) -> bool;
}

/// A counted pointer that holds the empty list without allocating.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Link<T: List>(Option<T::Pointer>);

impl<T: List> From<T> for Link<T> {
    #[inline]
    fn from(list: T) -> Self {
        Link((!list.is_empty()).then(|| list.into()))
    }
}

impl<T: List> Deref for Link<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.0.as_deref().unwrap_or(T::empty())
    }
}

macro_rules! lists {
    ($($pointer:ident<$list:ident>::$empty:ident),*) => {$(
        impl List for $list {
            type Pointer = $pointer<Self>;

            #[inline]
            fn empty<'a>() -> &'a Self {
                &Self::$empty
            }

            #[inline]
            fn is_empty(&self) -> bool {
                matches!(self, Self::$empty)
            }
        }
    )*};
}
// Lists of leaves never outlive an operation, so their counts need not be atomic.
lists!(Arc<Trees>::Nil, Rc<Flat>::End, Rc<Tagged>::Done);
