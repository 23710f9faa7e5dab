//! Tensor maps, made from a buffer and its layout.

use super::pass::{Lend, Slot};
use super::start::Launch;
use super::{Argument, Error, Pass};
use crate::Layout;
use crate::descriptor::TensorMap;
use crate::element::Plain;
use crate::kernel::hopper::{TmaIn, TmaOut};
use core::array;
use cudarc::driver::sys::{self, CUtensorMapDataType::*, CUtensorMapSwizzle::*};
use layout_core::__private::kernel::EncodedMap;

macro_rules! maps {
    ($($Map:ident $writes:literal $(, $BLOCKS:ident)?;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: Plain, G: Layout, Tile: Layout, B: Lend<T, $writes> $(, const $BLOCKS: usize)?> Pass<$Map<T, G, Tile $(, $BLOCKS)?>> for (B, G) {
            fn pass<'a>(self, launch: &mut Launch<'a>, slot: Slot) -> Result<$Map<T, G, Tile $(, $BLOCKS)?>, Error>
            where
                Self: 'a,
            {
                let (elements, layout) = (self.0.lend(launch, slot)?, self.1);
                let map = $Map::<T, G, Tile $(, $BLOCKS)?>::describe(layout, $writes).map_err(|error| launch.refusal(slot, error))?;
                let argument = Argument::for_buffer::<T, 16>(layout, elements.addr() as u64, elements.len());
                let argument = argument.map_err(|error| launch.refusal(slot, error))?;
                let bytes = layout.offset_range().end as usize * size_of::<T>();
                let map = launch.encode(arguments::<T>(&map), elements.cast(), size_of::<T>(), bytes, slot)?;
                // SAFETY: it has just been checked, and the launch borrows it.
                Ok(unsafe { launch.push(map, argument, slot) })
            }
        }
    )*};
}
maps! {
    TmaIn false, BLOCKS;
    TmaOut true;
}

fn arguments<T: Plain>(map: &TensorMap<impl Layout>) -> EncodedMap {
    let at = |numbers: &[i64], index: usize| numbers.get(index).map_or(0, |&number| number as u64);
    EncodedMap {
        format: T::FORMAT,
        rank: map.dims().len(),
        dims: array::from_fn(|dim| at(map.dims(), dim)),
        strides: array::from_fn(|dim| at(map.strides(), dim)),
        sides: array::from_fn(|dim| at(map.sides(), dim) as u32),
        swizzle: map.swizzle() as u32,
    }
}

impl Launch<'_> {
    /// The driver's 128 bytes for a tensor of so many `bytes`. The executor gets the driver's arguments instead.
    fn encode(
        &mut self,
        map: EncodedMap,
        start: *mut u8,
        element_bytes: usize,
        bytes: usize,
        slot: Slot,
    ) -> Result<[u64; 16], Error> {
        let Some(gpu) = &self.device.0 else {
            self.regions.last_mut().expect("its buffer has just been lent").map = Some(map);
            return Ok([0; 16]);
        };
        if gpu.card.architecture < 90 {
            return Err(
                self.refusal(slot, format_args!("TMA needs sm_90, and the launch is on {}", self.device))
            );
        }
        // Only a reducing store looks at more than the width.
        let element = match (map.format, element_bytes) {
            ("F16", 2) => CU_TENSOR_MAP_DATA_TYPE_FLOAT16,
            ("BF16", 2) => CU_TENSOR_MAP_DATA_TYPE_BFLOAT16,
            ("f32", 4) => CU_TENSOR_MAP_DATA_TYPE_FLOAT32,
            ("i32", 4) => CU_TENSOR_MAP_DATA_TYPE_INT32,
            ("i64", 8) => CU_TENSOR_MAP_DATA_TYPE_INT64,
            (_, 1) => CU_TENSOR_MAP_DATA_TYPE_UINT8,
            (_, 2) => CU_TENSOR_MAP_DATA_TYPE_UINT16,
            (_, 4) => CU_TENSOR_MAP_DATA_TYPE_UINT32,
            _ => CU_TENSOR_MAP_DATA_TYPE_UINT64,
        };
        let swizzles = [
            CU_TENSOR_MAP_SWIZZLE_NONE,
            CU_TENSOR_MAP_SWIZZLE_32B,
            CU_TENSOR_MAP_SWIZZLE_64B,
            CU_TENSOR_MAP_SWIZZLE_128B,
        ];
        let mut encoded = sys::CUtensorMap { opaque: [0; 16] };
        gpu.stream.context().bind_to_thread().map_err(|error| gpu.card.explain(error))?;
        // SAFETY: each list has an entry for each dimension.
        let status = unsafe {
            sys::cuTensorMapEncodeTiled(
                &mut encoded,
                element,
                map.rank as u32,
                start.cast(),
                map.dims.as_ptr(),
                map.strides.as_ptr(),
                map.sides.as_ptr(),
                [1; 5].as_ptr(),
                sys::CUtensorMapInterleave::CU_TENSOR_MAP_INTERLEAVE_NONE,
                swizzles[map.swizzle as usize],
                sys::CUtensorMapL2promotion::CU_TENSOR_MAP_L2_PROMOTION_L2_256B,
                sys::CUtensorMapFloatOOBfill::CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE,
            )
        };
        status.result().map_err(|error| {
            self.refusal(slot, format_args!("the driver refuses its tensor map: {:?}", error.0))
        })?;
        // Drivers up to CUDA 13.1 set this bit for small tensors too, and CuTe clears it there.
        if gpu.card.driver <= 13010 && bytes < 128 << 10 {
            encoded.opaque[1] &= !(1 << 21);
        }
        Ok(encoded.opaque)
    }
}
