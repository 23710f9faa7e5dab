//! Layouts as their definition has them, to judge the library by. Nothing here uses its algebra or
//! its parser.

use std::fmt::{self, Display, Formatter};

/// An integer of a shape, a stride or a coordinate.
#[derive(Clone, Debug, PartialEq)]
pub struct Leaf {
    /// Its value, or the scale of a coordinate stride.
    pub value: i64,
    /// Whether the notation has it in braces.
    pub run_time: bool,
    /// The axes of a coordinate stride, as they follow the `@`s.
    pub axes: Vec<usize>,
}

/// A shape, a stride or a coordinate.
#[derive(Clone, Debug, PartialEq)]
pub enum Nest {
    /// One integer.
    Leaf(Leaf),
    /// `(…)`
    Tuple(Vec<Nest>),
}

/// An offset, or a coordinate folded into one number: each axis has a large weight of its own, so
/// that sums of coordinates compare as sums of offsets do.
pub type Offset = i128;

/// `start + Sw(inner + shape:stride)`
#[derive(Clone, Debug, PartialEq)]
pub struct Naive {
    /// The extents.
    pub shape: Nest,
    /// The strides.
    pub stride: Nest,
    /// Bits, base and shift, and the offset under them.
    pub swizzle: Option<([i64; 3], i64)>,
    /// What is added last.
    pub start: Offset,
}

impl Leaf {
    /// The value, times the weight of its axes.
    pub fn weighted(&self) -> Offset {
        let mix = |weight: u64, &axis: &usize| {
            (weight.rotate_left(23) ^ (axis as u64 + 2)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        Offset::from(self.value) * Offset::from(self.axes.iter().fold(1, mix))
    }
}

impl From<i64> for Nest {
    fn from(value: i64) -> Self {
        Nest::Leaf(Leaf { value, run_time: false, axes: Vec::new() })
    }
}

impl Nest {
    /// A flat tuple of static integers.
    pub fn of(values: impl IntoIterator<Item = i64>) -> Self {
        Nest::Tuple(values.into_iter().map(Nest::from).collect())
    }

    /// Reads input notation.
    pub fn read(text: &str) -> Self {
        let mut reader = Reader(text);
        let nest = reader.nest();
        assert_eq!(reader.0, "", "{text}");
        nest
    }

    /// The top-level modes. An integer is its own only mode.
    pub fn modes(&self) -> &[Nest] {
        if let Nest::Tuple(modes) = self { modes } else { std::slice::from_ref(self) }
    }

    /// The integers from left to right.
    pub fn leaves(&self) -> Vec<&Leaf> {
        match self {
            Nest::Leaf(leaf) => vec![leaf],
            Nest::Tuple(modes) => modes.iter().flat_map(Nest::leaves).collect(),
        }
    }

    /// Their values.
    pub fn values(&self) -> Vec<i64> {
        self.leaves().iter().map(|leaf| leaf.value).collect()
    }

    /// Their product.
    pub fn size(&self) -> i64 {
        self.values().iter().product()
    }

    /// The same nesting, with each integer changed, from left to right.
    pub fn map(&self, change: &mut impl FnMut(&Leaf) -> Leaf) -> Nest {
        match self {
            Nest::Leaf(leaf) => Nest::Leaf(change(leaf)),
            Nest::Tuple(modes) => Nest::Tuple(modes.iter().map(|mode| mode.map(change)).collect()),
        }
    }

    /// As a coordinate, in one number.
    pub fn as_offset(&self) -> Offset {
        fn along(nest: &Nest, axes: &[usize]) -> Offset {
            match nest {
                Nest::Leaf(leaf) => Leaf { axes: axes.into(), ..*leaf }.weighted(),
                Nest::Tuple(modes) => {
                    modes.iter().enumerate().map(|(axis, mode)| along(mode, &[&[axis], axes].concat())).sum()
                }
            }
        }
        along(self, &[])
    }
}

impl Naive {
    /// `shape:stride`
    pub fn new(shape: Nest, stride: Nest) -> Self {
        Naive { shape, stride, swizzle: None, start: 0 }
    }

    /// Reads a layout or `offset + layout`, as `{:#}` prints them.
    pub fn read(text: &str) -> Self {
        let mut reader = Reader(text);
        let layout = reader.layout();
        assert_eq!(reader.0, "", "{text}");
        layout
    }

    /// The number of coordinates.
    pub fn size(&self) -> i64 {
        self.shape.size()
    }

    /// The top-level modes, with no swizzle or start.
    pub fn modes(&self) -> Vec<Naive> {
        let pairs = self.shape.modes().iter().zip(self.stride.modes());
        pairs.map(|(shape, stride)| Naive::new(shape.clone(), stride.clone())).collect()
    }

    /// Their sizes.
    pub fn sizes(&self) -> Vec<i64> {
        self.shape.modes().iter().map(Nest::size).collect()
    }

    /// Each extent with its stride.
    pub fn leaves(&self) -> Vec<(i64, Offset)> {
        self.shape.values().into_iter().zip(self.stride.leaves().into_iter().map(Leaf::weighted)).collect()
    }

    /// With no swizzle or start.
    pub fn body(&self) -> Naive {
        Naive::new(self.shape.clone(), self.stride.clone())
    }

    /// Applies the swizzle and the start to an offset of the body.
    pub fn finish(&self, mut offset: Offset) -> Offset {
        if let Some(([bits, base, shift], inner)) = self.swizzle {
            offset += Offset::from(inner);
            for bit in base..base + bits {
                offset ^= (offset >> (bit + shift.max(0)) & 1) << (bit - shift.min(0));
            }
        }
        self.start + offset
    }

    /// The offsets of 1-D indices. The last leaf is unbounded, and `-i` has the digits of `i`, negated.
    pub fn at_each(&self, indices: impl IntoIterator<Item = Offset>) -> Vec<Offset> {
        let leaves = self.leaves();
        let at = |mut index: Offset| {
            let mut offset = 0;
            for (place, &(extent, stride)) in leaves.iter().enumerate() {
                if place + 1 == leaves.len() || extent == 0 {
                    return offset + index * stride;
                }
                offset += index % Offset::from(extent) * stride;
                index /= Offset::from(extent);
            }
            offset
        };
        indices.into_iter().map(|index| self.finish(at(index))).collect()
    }

    /// The offset of every coordinate, in 1-D order.
    pub fn offsets(&self) -> Vec<Offset> {
        self.at_each(0..self.size().into())
    }
}

/// Each sum of one offset from each list, the first list fastest.
pub fn sums(lists: impl IntoIterator<Item = Vec<Offset>>) -> Vec<Offset> {
    lists.into_iter().fold(vec![0], |sums, list| {
        list.iter().flat_map(|offset| sums.iter().map(move |sum| sum + offset)).collect()
    })
}

/// In order, with repeats.
pub fn sorted(mut offsets: Vec<Offset>) -> Vec<Offset> {
    offsets.sort_unstable();
    offsets
}

/// In order, each once.
pub fn distinct(offsets: Vec<Offset>) -> Vec<Offset> {
    let mut offsets = sorted(offsets);
    offsets.dedup();
    offsets
}

impl Display for Nest {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Nest::Leaf(Leaf { value, run_time, axes }) => {
                if *run_time { write!(f, "{{{value}}}") } else { write!(f, "{value}") }?;
                axes.iter().try_for_each(|axis| write!(f, "@{axis}"))
            }
            Nest::Tuple(modes) => {
                write!(f, "({})", modes.iter().map(Nest::to_string).collect::<Vec<_>>().join(","))
            }
        }
    }
}

/// Input notation, which has no place for the start.
impl Display for Naive {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if let Some(([bits, base, shift], inner)) = self.swizzle {
            write!(f, "Sw<{bits},{base},{shift}> o {inner} o ")?;
        }
        write!(f, "{}:{}", self.shape, self.stride)
    }
}

struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn eat(&mut self, text: &str) -> bool {
        self.0.strip_prefix(text).map(|rest| self.0 = rest).is_some()
    }

    /// An integer, and whatever of `after` follows it.
    fn integer(&mut self, after: &str) -> i64 {
        let end = self.0.find(|c: char| c != '-' && !c.is_ascii_digit()).unwrap_or(self.0.len());
        let value = self.0[..end].parse().unwrap_or_else(|_| panic!("no integer at `{}`", self.0));
        self.0 = &self.0[end..];
        self.eat(after);
        value
    }

    fn nest(&mut self) -> Nest {
        if self.eat("(") {
            let mut modes = Vec::new();
            while !self.eat(")") {
                modes.push(self.nest());
                self.eat(",");
            }
            return Nest::Tuple(modes);
        }
        let mut leaf = Leaf { run_time: self.eat("{"), value: self.integer("}"), axes: Vec::new() };
        while self.eat("@") {
            leaf.axes.push(self.integer("") as usize);
        }
        Nest::Leaf(leaf)
    }

    fn layout(&mut self) -> Naive {
        if self.eat("Sw<") {
            let parameters = [",", ",", "> o "].map(|after| self.integer(after));
            let inner = self.nest().values()[0];
            self.eat(" o ");
            return Naive { swizzle: Some((parameters, inner)), ..self.layout() };
        }
        let _ = self.eat("starting_at(") || self.eat("placed(");
        let first = self.nest();
        if self.eat(":") {
            return Naive::new(first, self.nest());
        }
        self.eat(", ");
        let layout = self.layout();
        self.eat(")");
        Naive { start: layout.start + first.as_offset(), ..layout }
    }
}
