//! Named dims. Each is a field of bits in one integer, the first dim lowest.

use super::Point;
use super::refusal::{Operation, Shown};
use crate::base::error::{Error, Text, Why};
use crate::base::limits::{LINEAR_BITS, LINEAR_DIMS, LINEAR_NAME};

/// An identifier in ASCII, padded with zeros.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name {
    bytes: [u8; LINEAR_NAME],
    len: u8,
}

pub const REGISTER: Name = Name::known("register");
pub const LANE: Name = Name::known("lane");
pub const WARP: Name = Name::known("warp");
pub const BLOCK: Name = Name::known("block");
pub const OFFSET: Name = Name::known("offset");

impl Name {
    #[inline(never)]
    pub const fn new(operation: Operation, text: &str) -> Result<Name, Error> {
        let bytes = text.as_bytes();
        let mut valid = matches!(bytes, [b'a'..=b'z' | b'A'..=b'Z', ..]) && bytes.len() <= LINEAR_NAME;
        each!(index, 0..bytes.len(), {
            valid &= bytes[index].is_ascii_alphanumeric() || bytes[index] == b'_';
        });
        if valid {
            Ok(Name::known(text))
        } else {
            operation.refuse(&[Shown::Text(text)], Why::BadName, [LINEAR_NAME as i64, 0])
        }
    }

    pub const fn known(text: &str) -> Name {
        let mut bytes = [0; LINEAR_NAME];
        bytes.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        Name { bytes, len: text.len() as u8 }
    }

    pub const fn padded(bytes: [u8; LINEAR_NAME]) -> Name {
        let mut len = 0;
        while len < LINEAR_NAME && bytes[len] != 0 {
            len += 1;
        }
        Name { bytes, len: len as u8 }
    }

    /// `dim0`, `mode3` and the like.
    #[inline(never)]
    pub const fn numbered(stem: &str, number: usize) -> Name {
        let mut text = Text::<LINEAR_NAME>::new();
        text.word(stem);
        text.number(number as i64);
        Name::known(text.as_str())
    }

    pub const fn as_bytes(&self) -> &[u8] {
        self.bytes.split_at(self.len as usize).0
    }

    #[inline(never)]
    pub const fn as_str(&self) -> &str {
        match core::str::from_utf8(self.as_bytes()) {
            Ok(text) => text,
            Err(_) => unreachable!(),
        }
    }

    pub const fn shown(&self) -> Shown<'_> {
        Shown::Text(self.as_str())
    }

    const fn is(&self, text: &[u8]) -> bool {
        if self.len as usize != text.len() {
            return false;
        }
        each!(index, 0..text.len(), {
            if self.bytes[index] != text[index] {
                return false;
            }
        });
        true
    }
}

/// Unused slots are zero, so that equal lists are equal in every field.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Dims {
    names: [Name; LINEAR_DIMS],
    /// The bit above each dim's field.
    ends: [u8; LINEAR_DIMS],
    len: u8,
}

impl Dims {
    pub const NONE: Dims = Dims { names: [Name::known(""); LINEAR_DIMS], ends: [0; LINEAR_DIMS], len: 0 };

    pub const fn of(operation: Operation, sizes: &[(&str, i64)]) -> Result<Dims, Error> {
        let mut dims = Dims::NONE;
        each!(dim, 0..sizes.len(), {
            let (name, size) = sizes[dim];
            attempt!(dims.push_sized(operation, name, size));
        });
        Ok(dims)
    }

    pub const fn push_sized(&mut self, operation: Operation, name: &str, size: i64) -> Result<(), Error> {
        let bits = attempt!(operation.log2_of(name, size));
        self.push(operation, &attempt!(Name::new(operation, name)), bits)
    }

    #[inline(never)]
    pub const fn push(&mut self, operation: Operation, name: &Name, bits: u32) -> Result<(), Error> {
        if self.position(name).is_some() {
            return operation.refuse(&[name.shown()], Why::RepeatedName, [0, 0]);
        }
        let dim = self.len();
        if dim == LINEAR_DIMS {
            return operation.refuse(&[name.shown()], Why::DimLimit, [dim as i64 + 1, dim as i64]);
        }
        (self.names[dim], self.ends[dim]) = (*name, self.total_bits() as u8);
        self.len += 1;
        self.widen_last(operation, bits)
    }

    #[inline(never)]
    pub const fn widen_last(&mut self, operation: Operation, bits: u32) -> Result<(), Error> {
        let (last, total) = (self.len() - 1, self.total_bits() as i64 + bits as i64);
        if total > LINEAR_BITS as i64 {
            return operation.refuse(&[self.names[last].shown()], Why::BitLimit, [total, LINEAR_BITS as i64]);
        }
        self.ends[last] = total as u8;
        Ok(())
    }

    /// The same dims, with this many bits in one of them.
    pub const fn resized(&self, operation: Operation, changed: usize, bits: u32) -> Result<Dims, Error> {
        let mut dims = Dims::NONE;
        each!(dim, 0..self.len(), {
            attempt!(dims.push(
                operation,
                self.name(dim),
                if dim == changed { bits } else { self.bits(dim) }
            ));
        });
        Ok(dims)
    }

    /// One dim under the first name, if there is any.
    pub const fn flattened(&self) -> Dims {
        let mut dims = Dims::NONE;
        if self.len > 0 {
            (dims.names[0], dims.ends[0], dims.len) = (self.names[0], self.total_bits() as u8, 1);
        }
        dims
    }

    pub const fn len(&self) -> usize {
        self.len as usize
    }

    pub const fn name(&self, dim: usize) -> &Name {
        &self.names[dim]
    }

    pub const fn position(&self, name: &Name) -> Option<usize> {
        self.find(name.as_bytes())
    }

    #[inline(never)]
    pub const fn find(&self, name: &[u8]) -> Option<usize> {
        each!(dim, 0..self.len(), {
            if self.names[dim].is(name) {
                return Some(dim);
            }
        });
        None
    }

    pub const fn expect(&self, operation: Operation, name: &str) -> Result<usize, Error> {
        match self.find(name.as_bytes()) {
            Some(dim) => Ok(dim),
            None => operation.refuse(&[Shown::Text(name)], Why::NoSuchDim, [0, 0]),
        }
    }

    /// The lowest bit of a dim's field.
    pub const fn start(&self, dim: usize) -> u32 {
        if dim == 0 { 0 } else { self.ends[dim - 1] as u32 }
    }

    /// The bits of a dim's field. For an in-dim, these are the columns of its bases.
    pub const fn field(&self, dim: usize) -> core::ops::Range<usize> {
        self.start(dim) as usize..self.ends[dim] as usize
    }

    pub const fn bits(&self, dim: usize) -> u32 {
        self.ends[dim] as u32 - self.start(dim)
    }

    /// A dim that is absent counts as size 1.
    pub const fn bits_of(&self, name: &Name) -> u32 {
        match self.position(name) {
            Some(dim) => self.bits(dim),
            None => 0,
        }
    }

    pub const fn total_bits(&self) -> u32 {
        self.start(self.len())
    }

    pub const fn size(&self, dim: usize) -> i64 {
        1 << self.bits(dim)
    }

    pub const fn dim_of_bit(&self, bit: u32) -> usize {
        let mut dim = 0;
        while self.ends[dim] as u32 <= bit {
            dim += 1;
        }
        dim
    }

    /// One dim's number out of a packed value.
    pub const fn get(&self, dim: usize, packed: u64) -> u64 {
        (packed >> self.start(dim)) & ((1 << self.bits(dim)) - 1)
    }

    #[inline(never)]
    pub const fn unpack(&self, packed: u64) -> Point {
        let mut point = Point { numbers: [0; LINEAR_DIMS], len: self.len(), is_tuple: false };
        each!(dim, 0..self.len(), {
            point.numbers[dim] = self.get(dim, packed) as i64;
        });
        point
    }

    /// Moves each field of a packed value to its namesake in `to`, which must be wide enough.
    /// Fields with no namesake are dropped.
    #[inline(never)]
    pub const fn repack(&self, packed: &mut [u64], to: &Dims) {
        let mut starts = [None; LINEAR_DIMS];
        each!(dim, 0..self.len(), {
            if let Some(namesake) = to.position(self.name(dim)) {
                starts[dim] = Some(to.start(namesake));
            }
        });
        each!(index, 0..packed.len(), {
            let mut moved = 0;
            each!(dim, 0..self.len(), {
                if let Some(start) = starts[dim] {
                    moved |= self.get(dim, packed[index]) << start;
                }
            });
            packed[index] = moved;
        });
    }

    /// Checks that `other` has the same names, in any order, and no smaller size.
    pub const fn expect_within(&self, operation: Operation, other: &Dims) -> Result<(), Error> {
        each!(dim, 0..other.len(), {
            if self.position(other.name(dim)).is_none() {
                return operation.refuse(&[other.name(dim).shown()], Why::UnmatchedName, [0, 0]);
            }
        });
        each!(dim, 0..self.len(), {
            let name = self.name(dim);
            let Some(namesake) = other.position(name) else {
                return operation.refuse(&[name.shown()], Why::UnmatchedName, [0, 0]);
            };
            if self.bits(dim) > other.bits(namesake) {
                return operation.refuse(
                    &[name.shown()],
                    Why::DimTooLarge,
                    [self.size(dim), other.size(namesake)],
                );
            }
        });
        Ok(())
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, i64)> + DoubleEndedIterator + Clone {
        (0..self.len()).map(|dim| (self.name(dim).as_str(), self.size(dim)))
    }
}
