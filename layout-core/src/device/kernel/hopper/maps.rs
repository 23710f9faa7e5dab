//! Tensor maps as a kernel's parameters, and the tiles that they name.

use super::place::flat;
use crate::base::error::{Error, Why};
use crate::device::kernel::parameter::{Parameter, sealed::Sealed};
use crate::device::launch::Argument;
use crate::element::Plain;
use crate::families::descriptor::{boxes, fail_for, map_of, refusal};
use crate::hardware::{Boxes, MAP_RANK, Outline, SwizzleMode, TensorMap};
use crate::search::{Finding, FlatLayout, Flaw, Leaf};
use crate::typed::Layout;
use crate::typed::engine::{LeafValues, ensure};
use crate::typed::skeleton::{Known, Skeleton};
use crate::typed::unroll::{Count, unrolled};
use core::marker::PhantomData;

/// Of all blocks that share a tile.
const MOST_BOXES: usize = 256;
/// Coordinates have 32 bits and a sign.
const REACH: i64 = 1 << 31;

/// All that the types settle of how a tile moves.
pub struct Plan<T, G, Tile, const BLOCKS: usize>(PhantomData<(T, G, Tile)>);

/// What a kernel needs of `Boxes`, in a form that folds to constants.
pub struct Table {
    pub rank: usize,
    pub copies: usize,
    /// Of each box, its bytes into the shared tile and its steps along each dimension.
    pub corners: [(u32, [u32; MAP_RANK]); MOST_BOXES],
    skeleton: Skeleton,
    outline: Outline,
    dim_of: [Option<usize>; crate::base::limits::TYPED_LEAVES],
    tile: FlatLayout,
}

impl<T: Plain, G: Layout, Tile: Layout, const BLOCKS: usize> Plan<T, G, Tile, BLOCKS> {
    const BOXES: Finding<Boxes> = Self::boxes();
    pub const TABLE: &Table = &Self::table();

    const fn boxes() -> Finding<Boxes> {
        let Some(tile) = Known::<Tile>::FLAT else { return Err(Flaw::new(Why::NotFixed, 0, 0)) };
        let tile = attempt!(tile);
        let boxes = attempt!(boxes::<G>(&tile, &tile, T::BITS as i64, BLOCKS as i64));
        if matches!(boxes.swizzle, SwizzleMode::SW128_32B) {
            Err(Flaw::new(Why::BlackwellSwizzle, 0, 0))
        } else if boxes.rank > MAP_RANK {
            Err(Flaw::new(Why::KernelMapRank, boxes.rank as i64, 0))
        } else if boxes.copies * BLOCKS as i64 > MOST_BOXES as i64 {
            Err(Flaw::new(Why::BoxCount, boxes.copies * BLOCKS as i64, MOST_BOXES as i64))
        } else {
            Ok(boxes)
        }
    }

    #[track_caller]
    const fn check(name: &str) {
        fail_for::<(G, Tile)>(name, if let Err(flaw) = Self::BOXES { Some(flaw) } else { None });
    }

    /// It is empty if the layouts are refused, which `check` reports.
    const fn table() -> Table {
        let (corners, dim_of) = ([(0, [0; MAP_RANK]); MOST_BOXES], [None; crate::base::limits::TYPED_LEAVES]);
        let mut table = Table {
            rank: 1,
            copies: 0,
            corners,
            skeleton: Skeleton::EMPTY,
            outline: Outline::EMPTY,
            dim_of,
            tile: FlatLayout::POINT,
        };
        let (Ok(boxes), Ok(skeleton), Ok(tile)) = (&Self::BOXES, Known::<G>::SKELETON, flat::<Tile>()) else {
            return table;
        };
        (table.rank, table.copies, table.skeleton, table.outline, table.tile) =
            (boxes.rank, boxes.copies as usize, skeleton, skeleton.outline(None), tile);
        each!(leaf, 0..skeleton.len, { table.dim_of[leaf] = boxes.dim_of(leaf) });
        each!(index, 0..table.copies * BLOCKS, {
            let (offset, along) = boxes.between.corner(index as i64);
            table.corners[index].0 = (offset * T::BITS as i64 / 8) as u32;
            each!(dim, 0..boxes.rank, { table.corners[index].1[dim] = along[boxes.dims[dim].0] as u32 });
        });
        table
    }

    fn map(name: &'static str, layout: G, is_stored: bool) -> Result<TensorMap<G>, Error> {
        let map =
            const { &Self::BOXES }.as_ref().map_err(|flaw| *flaw).and_then(|boxes| map_of(layout, boxes));
        let fit_for_kernels = |map: TensorMap<G>| match map.dims().iter().find(|&&extent| extent > REACH) {
            Some(&extent) => Err(Flaw::new(Why::CoordinateReach, extent, 0)),
            None if is_stored && map.dims()[0] % (16 / size_of::<T>() as i64) != 0 => {
                Err(Flaw::new(Why::StoredLine, map.dims()[0], 16 / size_of::<T>() as i64))
            }
            None => Ok(map),
        };
        map.and_then(fit_for_kernels).map_err(|flaw| refusal(name, flaw, (layout,)))
    }

    /// TMA's coordinates of the element at an index into each mode.
    #[inline(always)]
    #[track_caller]
    fn coordinates<const RANK: usize>(layout: G, mut indices: [u32; RANK]) -> [u32; MAP_RANK] {
        let (values, mut found, mut is_inside) = (LeafValues::of(layout), [0; MAP_RANK], true);
        unrolled::<Self>(
            #[inline(always)]
            |leaf| {
                let (Table { skeleton, outline, dim_of, .. }, leaf) = (Self::TABLE, leaf as usize);
                let (Leaf { extent, .. }, index) =
                    (skeleton.leaf(leaf, values.as_slice()), &mut indices[outline.leaves[leaf].mode]);
                let mut digit = *index;
                if !outline.is_last_of_mode(leaf) {
                    let extent = extent.clamp(1, u32::MAX.into()) as u32;
                    (digit, *index) = (*index % extent, *index / extent);
                }
                match dim_of[leaf] {
                    Some(dim) => found[dim] = digit,
                    None => is_inside &= i64::from(digit) < extent,
                }
            },
        );
        assert!(is_inside, "the tile lies outside a mode that has no dimension in the map");
        found
    }

    /// The tile's extent in each mode, and the highest index at which it can start.
    const fn extents<const RANK: usize>() -> [(u32, u32); RANK] {
        ensure(RANK == G::RANK, "a tile needs an index for each mode of the global layout");
        let mut extents = [(1, 0); RANK];
        each!(mode, 0..RANK, {
            let extent = Self::TABLE.tile.extent(mode);
            extents[mode] = (extent as u32, (REACH - extent) as u32);
        });
        extents
    }
}

impl<T: Plain, G: Layout, Tile: Layout, const BLOCKS: usize> Count for Plan<T, G, Tile, BLOCKS> {
    const COUNT: usize = Self::TABLE.outline.len;
}

/// A tile of the map `M`, by its first element.
#[derive(Clone, Copy)]
pub struct Corner<M> {
    pub(super) map: u64,
    pub(super) at: [u32; MAP_RANK],
    of: PhantomData<M>,
}

macro_rules! maps {
    ($($(#[$doc:meta])* $Map:ident<$(const $BLOCKS:ident)?> $blocks:tt;)*) => {$(
        $(#[$doc])*
        ///
        /// The launch takes a buffer and its layout, as for an `In` or an `Out`, and makes the tensor map. It refuses an
        /// extent or a stride that the map cannot have. The build fails for what
        /// [`tensor_map`](crate::families::descriptor::tensor_map) refuses, and past 5 dimensions or 256 boxes.
        #[doc = concat!("It needs ", needs!(hopper), ".")]
        #[derive(Clone, Copy)]
        pub struct $Map<T, G, Tile $(, const $BLOCKS: usize = 1)?> {
            /// The address of the parameter itself, or on a CPU its number.
            map: u64,
            layout: G,
            tile: PhantomData<(*mut T, Tile)>,
        }

        impl<T: Plain, G: Layout, Tile: Layout $(, const $BLOCKS: usize)?> $Map<T, G, Tile $(, $BLOCKS)?> {
            /// The bytes of a tile, which a barrier must expect, also of one that hangs over the edge.
            pub const BYTES: u32 = (Plan::<T, G, Tile, $blocks>::TABLE.tile.size as usize * size_of::<T>()) as u32;

            /// The layout of the whole tensor.
            #[inline(always)]
            pub fn layout(&self) -> G {
                self.layout
            }

            /// The tile at an index into each mode, counted in tiles. It may hang over the edge, or lie past it.
            ///
            /// # Panics
            /// If it reaches past 2³¹ in a mode.
            #[inline(always)]
            #[track_caller]
            pub fn tile<const RANK: usize>(self, index: [u32; RANK]) -> Corner<Self> {
                let (extents, mut first, mut fits) = (const { Plan::<T, G, Tile, $blocks>::extents::<RANK>() }, index, true);
                unrolled::<[u32; RANK]>(#[inline(always)] |mode| {
                    let (index, (extent, highest)) = (&mut first[mode as usize], extents[mode as usize]);
                    (fits, *index) = (fits & (*index <= highest / extent), index.wrapping_mul(extent));
                });
                assert!(fits, "a tile must end by 2^31 in each mode");
                Corner { map: self.map, at: Plan::<T, G, Tile, $blocks>::coordinates(self.layout, first), of: PhantomData }
            }

            /// The tile that starts at any element. The build fails unless each mode of the layout is one leaf.
            ///
            /// # Panics
            /// If it reaches past 2³¹ in a mode, or does not start on 16 bytes in the contiguous one.
            #[inline(always)]
            #[track_caller]
            pub fn tile_from<const RANK: usize>(self, first: [u32; RANK]) -> Corner<Self> {
                const { ensure(Plan::<T, G, Tile, $blocks>::COUNT <= RANK, "a tile can start anywhere only if each mode is one leaf") };
                let (extents, mut fits) = (const { Plan::<T, G, Tile, $blocks>::extents::<RANK>() }, true);
                unrolled::<[u32; RANK]>(#[inline(always)] |mode| fits &= first[mode as usize] <= extents[mode as usize].1);
                let at = Plan::<T, G, Tile, $blocks>::coordinates(self.layout, first);
                assert!(fits && at[0] % (16 / size_of::<T>() as u32) == 0, "a tile must start on 16 bytes, and end by 2^31 in each mode");
                Corner { map: self.map, at, of: PhantomData }
            }

            #[doc(hidden)]
            pub fn describe(layout: G, is_stored: bool) -> Result<TensorMap<G>, Error> {
                Plan::<T, G, Tile, $blocks>::map(stringify!($Map), layout, is_stored)
            }
        }

        impl<T: Plain, G: Layout, Tile: Layout $(, const $BLOCKS: usize)?> Sealed for $Map<T, G, Tile $(, $BLOCKS)?> {}

        #[diagnostic::do_not_recommend]
        impl<T: Plain, G: Layout, Tile: Layout $(, const $BLOCKS: usize)?> Parameter for $Map<T, G, Tile $(, $BLOCKS)?> {
            type Head = [u64; 16];
            type Tail = Argument<G>;
            const CHECKED: () = layout_lift::placed_at!($Map Plan::<T, G, Tile, $blocks>::check(stringify!($Map)));

            #[inline(always)]
            unsafe fn join(_: [u64; 16], tail: Argument<G>, index: u32) -> Self {
                $Map { map: index.into(), layout: tail.layout(), tile: PhantomData }
            }

            /// TMA must read the map where the launch has put it. `layout-build` fills in the entry's name.
            #[cfg(target_arch = "nvptx64")]
            #[inline(always)]
            unsafe fn enter<const INDEX: u32>(head: [u64; 16], tail: Argument<G>) -> Self {
                let map;
                // SAFETY: the caller's promise, and it takes an address.
                unsafe {
                    ptx!(needs!(hopper), "cvta.param.u64 {0}, $map({1}); prefetch.tensormap [{0}];", out(reg64) map, const INDEX, options(pure, nomem, nostack));
                    $Map { map, ..Self::join(head, tail, INDEX) }
                }
            }
        }
    )*};
}
maps! {
    /// A tensor of the layout `G` that a kernel loads by TMA, in tiles that have the layout `Tile` in shared memory.
    ///
    /// If `BLOCKS` is above 1, it is the kernel's `cluster`, whose blocks all want the same tile. Each then
    /// loads a part of it for all, which needs sm_90a.
    #[doc(alias("SM90_TMA_LOAD", "SM90_TMA_LOAD_MULTICAST", "CopyBulkTensorTileG2SOp"))]
    TmaIn<const BLOCKS> BLOCKS;
    /// A tensor of the layout `G` that a kernel stores by TMA, from tiles that have the layout `Tile` in shared memory.
    ///
    /// A store writes whole units of 16 bytes, even at the edge. So the launch refuses a contiguous mode that is not whole units.
    #[doc(alias("SM90_TMA_STORE", "SM90_TMA_REDUCE_ADD", "CopyBulkTensorTileS2GOp"))]
    TmaOut<> 1;
}

impl<const N: usize> Count for [u32; N] {
    const COUNT: usize = N;
}
