//! Where a tile in shared memory starts, for hardware that swizzles the address itself.

use crate::base::error::Why;
use crate::device::kernel::Smem;
use crate::element::Plain;
use crate::families::descriptor::fail_for;
use crate::hardware::SwizzleMode;
use crate::search::{Budget, Finding, FlatLayout, Flaw};
use crate::tensor::{Storage, Tensor, swizzle_offset};
use crate::typed::Layout;
use crate::typed::skeleton::Known;
use core::marker::PhantomData;

/// A layout that is static but for its offset, at the offset 0.
pub const fn flat<L: Layout>() -> Finding<FlatLayout> {
    match attempt!(Known::<L>::SKELETON).without_start() {
        Some(layout) => Ok(layout),
        None => Err(Flaw::new(Why::NotFixed, 0, 0)),
    }
}

pub const fn period<T: Plain, L: Layout>() -> u32 {
    match SwizzleMode::of(crate::tensor::swizzle_of::<L>(), T::BITS as i64) {
        Some(mode) => mode.period() as u32,
        None => 16,
    }
}

/// The shared address of a tensor's first element before the swizzle. It is a multiple of `unit`, and at most
/// `slack` past a multiple of the swizzle's period. What the tensor does not know of that is tested.
#[inline(always)]
#[track_caller]
pub fn start<S: Storage<Element: Plain>, L: Layout>(tensor: &Tensor<S, L>, unit: u32, slack: u32) -> u32 {
    let (base, period) = (tensor.storage.shared_address(), const { period::<S::Element, L>() });
    let start = base.wrapping_add((swizzle_offset(tensor.layout) as u32).wrapping_mul(S::BITS as u32 / 8));
    if !tensor.start.aligns(period.max(unit) as usize) {
        assert!(
            base % period == 0,
            "a swizzled buffer must start on its period, as `#[shared]` and `aligned_tensor` see to"
        );
        assert!(start % unit == 0 && start % period <= slack, "the hardware cannot start a tile here");
    }
    start
}

/// `Ring` is a `Tile` for each stage. With no stages, it is one `Tile`.
pub struct Stages<T, Tile, Ring>(PhantomData<(T, Tile, Ring)>);

impl<T: Plain, Tile: Layout, Ring: Layout> Stages<T, Tile, Ring> {
    const fn try_step(stages: usize) -> Finding<i64> {
        let (tile, ring) = (attempt!(flat::<Tile>()), attempt!(flat::<Ring>()));
        let (first, last) = if stages == 0 {
            (ring, FlatLayout::POINT)
        } else {
            (ring.modes(0, ring.rank - 1), ring.modes(ring.rank - 1, ring.rank).simplest())
        };
        if !first.swizzle.is(tile.swizzle) || first.same_function(&tile, &mut Budget::compile_time()).is_err()
        {
            return Err(Flaw::new(
                if stages == 0 { Why::NotTheTile } else { Why::NotARing },
                stages as i64,
                0,
            ));
        }
        let step = if last.len == 0 { 0 } else { last.leaves[0].stride.saturating_mul(T::BITS as i64 / 8) };
        match stages == 0 || last.size == stages as i64 && last.len <= 1 && step >= 0 && step % 128 == 0 {
            true => Ok(step),
            false => Err(Flaw::new(Why::NotARing, stages as i64, 0)),
        }
    }

    /// The bytes from one stage to the next. It fails the build unless the layouts agree.
    #[track_caller]
    pub const fn step(stages: usize) -> u32 {
        match Self::try_step(stages) {
            Ok(step) => step as u32,
            Err(flaw) => {
                fail_for::<(Tile, Ring)>("TMA", Some(flaw));
                0
            }
        }
    }

    #[inline(always)]
    #[track_caller]
    pub fn start(ring: &Smem<T, Ring>) -> u32 {
        start(ring, 128, u32::MAX)
    }
}
