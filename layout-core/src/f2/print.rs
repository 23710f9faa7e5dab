//! Printing in the notation.

use super::{DynLinear, Point};
use core::fmt::{self, Display, Formatter};

/// Writes `items` with `separator` between them.
pub fn join<T>(
    f: &mut Formatter,
    separator: &str,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut Formatter, T) -> fmt::Result,
) -> fmt::Result {
    for (index, item) in items.into_iter().enumerate() {
        f.write_str(if index == 0 { "" } else { separator })?;
        write(f, item)?;
    }
    Ok(())
}

pub fn tuple(f: &mut Formatter, separator: &str, numbers: &[i64]) -> fmt::Result {
    f.write_str("(")?;
    join(f, separator, numbers, |f, number| write!(f, "{number}"))?;
    f.write_str(")")
}

/// As in the notation: a tuple, or for the output of one out-dim a bare integer.
impl Display for Point {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self.as_slice() {
            [only] if !self.is_tuple => write!(f, "{only}"),
            numbers => tuple(f, ",", numbers),
        }
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        tuple(f, ",", self)
    }
}

/// `linear(name(basis,…),…,out(name(size),…))`, which parses back to the same layout.
impl Display for DynLinear {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("linear(")?;
        for dim in 0..self.ins.len() {
            write!(f, "{}(", self.ins.name(dim).as_str())?;
            join(f, ",", self.columns_of(dim), |f, &packed| self.outs.unpack(packed).fmt(f))?;
            f.write_str("),")?;
        }
        f.write_str("out(")?;
        join(f, ",", self.outs.iter(), |f, (name, size)| write!(f, "{name}({size})"))?;
        f.write_str("))")
    }
}

impl fmt::Debug for DynLinear {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}
