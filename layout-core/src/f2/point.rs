//! An input or an output of a linear layout.

use crate::base::limits::LINEAR_DIMS;

/// One number per dim of a linear layout. It dereferences to a slice.
///
/// ```
/// use layout_dsl::linear::DynLinear;
///
/// let output = DynLinear::strided_1d(4, 8, "lane", "offset").apply(&[3]);
/// assert_eq!((output.len(), output[0]), (1, 24));
/// ```
#[derive(Clone, Copy, Eq)]
pub struct Point {
    pub(crate) numbers: [i64; LINEAR_DIMS],
    pub(crate) len: usize,
    /// Whether even one number prints as a tuple. An output does not.
    pub(crate) is_tuple: bool,
}

impl Point {
    pub(crate) const fn of(list: &[i64]) -> Point {
        let mut numbers = [0; LINEAR_DIMS];
        numbers.split_at_mut(list.len()).0.copy_from_slice(list);
        Point { numbers, len: list.len(), is_tuple: true }
    }

    /// The numbers, in the order of the dims.
    pub const fn as_slice(&self) -> &[i64] {
        self.numbers.split_at(self.len).0
    }
}

impl core::ops::Deref for Point {
    type Target = [i64];

    fn deref(&self) -> &[i64] {
        self.as_slice()
    }
}

impl PartialEq for Point {
    fn eq(&self, other: &Point) -> bool {
        self.as_slice() == other.as_slice()
    }
}

impl core::hash::Hash for Point {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        self.as_slice().hash(state);
    }
}

impl<const N: usize> PartialEq<[i64; N]> for Point {
    fn eq(&self, other: &[i64; N]) -> bool {
        self.as_slice() == other
    }
}
