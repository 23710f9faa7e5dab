//! What `wgmma`, `tcgen05` and TMA need to know of a layout, or why they cannot read it.
//!
//! ```
//! use layout_dsl::{descriptor::*, prelude::*};
//!
//! let tile = layout!(shared_layout((128, 64), 16, K));
//! let operand = layout!(wgmma_descriptor(local_tile(tile, (64, 16), (1, 2)), 16, K));
//! assert_eq!(operand.to_string(), "wgmma(K,SW128,start(8256),leading(16),stride(1024))");
//! assert_eq!(descriptor_bits(operand, 0).0, 0x4000_0040_0001_0204);
//!
//! let (m, k) = (1000u32, 512u32);
//! let map = layout!(tensor_map((m, k):(k, 1), tile, (128, 64), 16));
//! assert_eq!((map.dims(), map.strides(), map.sides()), (&[512, 1000][..], &[1024][..], &[64, 128][..]));
//! ```
//!
//! A kernel needs none of this, since `kernel::hopper` takes the layouts themselves. Where static values
//! settle a refusal, the build fails. Otherwise a function panics, and its `try_` twin gives the error.

pub use crate::hardware::{DescriptorBits, Major, MatrixDescriptor, SwizzleMode, TensorMap};

use crate::base::error::{Error, Operands, Text, Why};
use crate::hardware::{Boxes, Family};
use crate::search::{Finding, FlatLayout, Flaw};
use crate::typed::engine::{Call, Form, Gate, LeafValues, Lower, RecordForm, Style, fail};
use crate::typed::skeleton::{Known, Skeleton};
use crate::typed::{Const, Layout, Operand, op};
use core::fmt;

/// The major mode of an operand whose M or N is contiguous.
pub const MN: Const<0> = Const;
/// The major mode of an operand whose K is contiguous.
pub const K: Const<1> = Const;

/// Fails the build for a `flaw`, unless an operand is invalid, and so has been reported.
#[track_caller]
pub(crate) const fn fail_for<T: Lower>(name: &str, flaw: Option<Flaw>) {
    if let (Some(flaw), None) = (flaw, <T::Gate as Gate>::REFUSAL) {
        panic!("{}", flaw.fault.message(name, written(name, &flaw, &T::FORM, &[]).as_str()).as_str());
    }
}

/// `operands` is a tuple.
const fn written(name: &str, flaw: &Flaw, operands: &Form, mut values: &[i64]) -> Operands {
    let (mut text, Form::Tuple(mut operands)) = (flaw.witness(), *operands) else { unreachable!() };
    while let [operand, rest @ ..] = operands {
        match (name.as_bytes(), operand, rest) {
            (b"wgmma_descriptor" | b"tcgen05_descriptor", Form::Static(major @ (0 | 1)), []) => {
                text.word(["MN", "K"][*major as usize]);
            }
            _ => operand.write(&mut values, Style::Input, &mut text),
        }
        text.word(if rest.is_empty() { "" } else { ", " });
        operands = rest;
    }
    text
}

#[cold]
pub(crate) fn refusal<T: Lower>(name: &'static str, flaw: Flaw, operands: T) -> Error {
    Error::from_text(
        name,
        flaw.fault,
        written(name, &flaw, &T::FORM, LeafValues::of(operands).as_slice()).as_str(),
    )
}

#[track_caller]
fn expect<T>(result: Result<T, Error>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}

fn number<N: Operand>(operand: N) -> Finding<i64> {
    match N::FORM {
        Form::Static(value) => Ok(value),
        Form::RunTime => Ok(LeafValues::of(operand).as_slice()[0]),
        _ => Err(Flaw::new(Why::NotAnInteger, 0, 0)),
    }
}

/// The offset in front of a layout, and the layout. With no `values`, run-time offsets count as 0, and
/// other run-time leaves give `None`.
const fn placed(form: &Form, values: Option<&[i64]>) -> Finding<Option<(i64, FlatLayout)>> {
    let (front, layout, values) = match (form, values) {
        (Form::Record(RecordForm::Placed, [Form::Static(front), layout]), _) => (*front, layout, values),
        (Form::Record(RecordForm::Placed, [Form::RunTime, layout]), Some([front, rest @ ..])) => {
            (*front, layout, Some(rest))
        }
        (Form::Record(RecordForm::Placed, [_, layout]), _) => (0, layout, values),
        (Form::Record(..), _) => (0, form, values),
        _ => return Err(Flaw::new(Why::NotALayout, 0, 0)),
    };
    let skeleton = attempt!(Skeleton::of(layout));
    Ok(match (values, skeleton.without_start()) {
        (Some(values), _) => Some((front, skeleton.fill(values))),
        (None, Some(flat)) => Some((front, flat)),
        (None, None) => None,
    })
}

const fn flaw_of_operand<L: Operand, Bits: Operand, M: Operand>(family: Family) -> Option<Flaw> {
    let values: Option<&[i64]> = if size_of::<L>() == 0 { Some(&[]) } else { None };
    match (placed(&L::FORM, values), Bits::FORM, M::FORM) {
        (Err(flaw), ..) => Some(flaw),
        (Ok(Some((front, layout))), Form::Static(bits), Form::Static(major)) => {
            match MatrixDescriptor::of(family, if values.is_some() { front } else { 0 }, &layout, bits, major)
            {
                Ok(_) => None,
                Err(flaw) => Some(flaw),
            }
        }
        _ => None,
    }
}

macro_rules! matrix_descriptors {
    ($($(#[$doc:meta])* $name:ident $attempt:ident = $family:ident;)*) => {$(
        $(#[$doc])*
        ///
        /// `operand` has the modes `(MN, K)`, and counts elements of `bits` from the start of its buffer. It may be
        /// `offset + layout`. `major` is [`K`] or [`MN`].
        ///
        /// **Law:** the hardware reads each element at the operand's own offset.
        ///
        /// # Refuses
        /// What no descriptor describes, or no instruction reads.
        #[track_caller]
        pub fn $name<L: Operand, Bits: Operand, M: Operand>(operand: L, bits: Bits, major: M) -> MatrixDescriptor {
            const { fail_for::<(L, Bits, M)>(stringify!($name), flaw_of_operand::<L, Bits, M>(Family::$family)) };
            expect($attempt(operand, bits, major))
        }

        #[doc(hidden)]
        pub fn $attempt(operand: impl Operand, bits: impl Operand, major: impl Operand) -> Result<MatrixDescriptor, Error> {
            matrix(Family::$family, operand, bits, major).map_err(|flaw| refusal(stringify!($name), flaw, (operand, bits, major)))
        }
    )*};
}
matrix_descriptors! {
    /// The descriptor of one operand of Hopper's `wgmma`.
    #[doc(alias("make_gmma_desc", "try_wgmma_descriptor"))]
    wgmma_descriptor try_wgmma_descriptor = Wgmma;
    /// The descriptor of one operand of Blackwell's `tcgen05.mma`.
    #[doc(alias("make_umma_desc", "try_tcgen05_descriptor"))]
    tcgen05_descriptor try_tcgen05_descriptor = Tcgen05;
}

fn matrix<L: Operand>(
    family: Family,
    operand: L,
    bits: impl Operand,
    major: impl Operand,
) -> Finding<MatrixDescriptor> {
    let found = placed(&L::FORM, Some(LeafValues::of(operand).as_slice()))?;
    let (front, layout) = found.expect("the values were given");
    MatrixDescriptor::of(family, front, &layout, number(bits)?, number(major)?)
}

/// [`MatrixDescriptor::bits`], which panics where that gives an error.
#[track_caller]
pub fn descriptor_bits(descriptor: MatrixDescriptor, address: impl Operand) -> DescriptorBits {
    let address = number(address).map_err(|flaw| refusal("descriptor_bits", flaw, (address,)));
    expect(address.and_then(|address| descriptor.bits(address)))
}

/// The boxes of a global layout of this type.
pub(crate) const fn boxes<G: Layout>(
    shared: &FlatLayout,
    tile: &FlatLayout,
    bits: i64,
    blocks: i64,
) -> Finding<Boxes> {
    if let Form::Record(RecordForm::Swizzled, _) = G::FORM.without_origin().0 {
        return Err(Flaw::new(Why::MapOffset, 0, 0));
    }
    Boxes::of(&attempt!(Known::<G>::SKELETON).outline(None), shared, tile, bits, blocks)
}

pub(crate) fn map_of<G: Layout>(global: G, boxes: &Boxes) -> Finding<TensorMap<G>> {
    let (skeleton, values) = (Known::<G>::SKELETON?, LeafValues::of(global));
    TensorMap::of(global, boxes, &skeleton.outline(None), &skeleton.outline(Some(values.as_slice())))
}

const fn flaw_of_map<G: Layout, S: Layout, Tile: Operand, Bits: Operand, Blocks: Operand>() -> Option<Flaw> {
    match (Known::<S>::FLAT, Known::<Tile>::FLAT, Bits::FORM, Blocks::FORM) {
        (Some(Err(flaw)), ..) | (_, Some(Err(flaw)), ..) => Some(flaw),
        (Some(Ok(shared)), Some(Ok(tile)), Form::Static(bits), Form::Static(blocks)) => {
            match boxes::<G>(&shared, &tile, bits, blocks) {
                Ok(_) => None,
                Err(flaw) => Some(flaw),
            }
        }
        _ => None,
    }
}

/// How TMA moves tiles of `global` to and from the layout `shared`.
///
/// `tile` is a shape over the first modes of `global`, with as many elements as `shared`, and `bits` is their
/// width. `blocks` of a cluster share each tile by multicast; the notation may leave it out for 1.
///
/// Each run of shared memory along a leaf of `global` is a dimension, and its length, up to 256, a side of the
/// box. The other leaves follow with a side of 1. Past five dimensions, those that are not tiled are folded into one.
///
/// **Law:** once a tile's boxes have landed, `shared` holds the tile, with zeros where that hangs over the edge,
/// and nothing else has been written. A store is exact only if the first dimension is a multiple of 16 bytes: at the
/// edge, the hardware writes the rest of that unit too.
///
/// # Refuses
/// What no boxes can move, and what the driver would refuse.
#[doc(alias("make_tma_copy", "make_tiled_tma_atom", "cuTensorMapEncodeTiled", "try_tensor_map"))]
#[track_caller]
pub fn tensor_map<G: Layout, S: Layout, Tile: Operand, Bits: Operand, Blocks: Operand>(
    global: G,
    shared: S,
    tile: Tile,
    bits: Bits,
    blocks: Blocks,
) -> TensorMap<G> {
    const {
        fail(Call::<op::size, Tile, ((),)>::INTEGER_REFUSAL);
        fail_for::<(G, S, Tile, Bits, Blocks)>("tensor_map", flaw_of_map::<G, S, Tile, Bits, Blocks>());
    };
    expect(try_tensor_map(global, shared, tile, bits, blocks))
}

#[doc(hidden)]
pub fn try_tensor_map<G: Layout>(
    global: G,
    shared: impl Layout,
    tile: impl Operand,
    bits: impl Operand,
    blocks: impl Operand,
) -> Result<TensorMap<G>, Error> {
    use crate::validate::Subject;
    Call::<op::size, _, _>::new(tile, ((),)).try_integer()?;
    let found =
        || map_of(global, &boxes::<G>(&shared.flat()?, &tile.flat()?, number(bits)?, number(blocks)?)?);
    found().map_err(|flaw| refusal("tensor_map", flaw, (global, shared, tile, bits, blocks)))
}

/// From a coordinate of a map's global layout to the coordinates that TMA takes.
///
/// In text, and in `layout!` with literal operands, this is a coordinate layout. Here it is a value that prints
/// as that, since no type can hold what a constant has computed from a generic layout.
#[doc(alias = "get_tma_tensor")]
pub fn tensor_map_coordinates<G: Layout>(map: TensorMap<G>) -> MapCoordinates<G> {
    MapCoordinates(map)
}

/// What [`tensor_map_coordinates`] gives.
#[derive(Clone, Copy, Debug)]
pub struct MapCoordinates<G>(TensorMap<G>);

impl<G: Layout> MapCoordinates<G> {
    /// The coordinates, innermost first, of the element at a 1-D index into each mode. Those past the map's rank are 0.
    ///
    /// # Panics
    /// Unless there is an index inside each mode.
    #[track_caller]
    pub fn at(&self, indices: &[i64]) -> [i64; 5] {
        let Ok(skeleton) = Known::<G>::SKELETON else { unreachable!() };
        let outline = skeleton.outline(Some(LeafValues::of(self.0.global).as_slice()));
        assert_eq!(indices.len(), G::RANK, "expected an index for each mode");
        let (mut found, mut left) = ([0; 5], 0);
        for (number, (leaf, step)) in outline.leaves[..outline.len].iter().zip(self.0.moves).enumerate() {
            if number == 0 || outline.is_last_of_mode(number - 1) {
                left = indices[leaf.mode];
            }
            let extent = leaf.extent.unwrap_or(1);
            found[usize::from(step.dim.unwrap_or(0))] += left % extent * step.scale;
            left = left.div_euclid(extent);
            assert!(left == 0 || !outline.is_last_of_mode(number), "the index is outside mode {}", leaf.mode);
        }
        found
    }

    fn write_strides(&self, shape: &Form, leaf: &mut usize, f: &mut fmt::Formatter) -> fmt::Result {
        if let Form::Tuple(items) = shape {
            f.write_str("(")?;
            for (index, item) in items.iter().enumerate() {
                f.write_str(if index == 0 { "" } else { "," })?;
                self.write_strides(item, leaf, f)?;
            }
            return f.write_str(")");
        }
        let step = self.0.moves[*leaf];
        *leaf += 1;
        write!(f, "{}{}", if step.is_static { "_" } else { "" }, step.scale)?;
        step.dim.map_or(Ok(()), |dim| write!(f, "@{dim}"))
    }
}

impl<G: Layout> fmt::Display for MapCoordinates<G> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (form, mut text) = (G::FORM, Text::<4096>::new());
        let (Form::Record(_, [shape, _]), skipped) = form.without_origin() else { unreachable!() };
        shape.write(&mut &LeafValues::of(self.0.global).as_slice()[skipped..], Style::Cute, &mut text);
        write!(f, "{}:", text.as_str())?;
        self.write_strides(shape, &mut 0, f)
    }
}
