//! What the host gives for each of a kernel's parameters, and how it is checked.

use super::buffer::Memory;
use super::start::Launch;
use super::{Argument, Buffer, Cause, Error, Part};
use crate::element::Plain;
use crate::kernel::{In, NarrowIn, NarrowOut, Out};
use crate::{Layout, Narrow};
use core::ops::Range;
use core::ptr;
use cudarc::driver::{CudaSlice, CudaStream, CudaView, CudaViewMut, DevicePtr, DevicePtrMut, DeviceSlice};
use layout_core::__private::kernel::Region;

/// What a launch takes for a kernel's parameter `P`. The trait is sealed.
///
/// | parameter | takes |
/// |---|---|
/// | `In<T, L>`, `NarrowIn<T, L>` | `(&buffer, layout)`, or `(buffer.part(range), layout)` |
/// | `Out<T, L>`, `NarrowOut<T, L>` | `(&mut buffer, layout)`, or `(buffer.part_mut(range), layout)` |
/// | `TmaIn<T, L, Tile>`, `TmaOut<T, L, Tile>` | as `In` and `Out` do |
/// | `Argument<L>` | the layout |
/// | a number or other element | itself |
///
/// A buffer is a [`Buffer`], or on a GPU one of cudarc's slices or views, of any stream of the same context.
/// It is refused unless it has every offset of the layout and starts at a multiple of 16 bytes.
/// A narrow tensor is also refused if an offset does not fit in a `u32`.
#[diagnostic::on_unimplemented(
    message = "this does not fit the kernel's parameter",
    label = "the kernel takes `{P}`",
    note = "`In<T, L>` takes `(&buffer, layout)`, and `Out<T, L>` takes `(&mut buffer, layout)`",
    note = "the layout must have the very type `L`: where that says `u32`, neither `64` nor a `usize` will do"
)]
pub trait Pass<P> {
    #[doc(hidden)]
    fn pass<'a>(self, launch: &mut Launch<'a>, slot: Slot) -> Result<P, Error>
    where
        Self: 'a;
}

/// A parameter's name, and its place among those that are passed. No user can name this type.
#[derive(Clone, Copy)]
pub struct Slot(pub &'static str, pub u32);

#[diagnostic::do_not_recommend]
impl<T: Plain> Pass<T> for T {
    fn pass<'a>(self, launch: &mut Launch<'a>, slot: Slot) -> Result<T, Error>
    where
        Self: 'a,
    {
        // SAFETY: a number needs no check.
        Ok(unsafe { launch.push(self, (), slot) })
    }
}

#[diagnostic::do_not_recommend]
impl<L: Layout> Pass<Argument<L>> for L {
    fn pass<'a>(self, launch: &mut Launch<'a>, slot: Slot) -> Result<Argument<L>, Error>
    where
        Self: 'a,
    {
        // SAFETY: a layout alone needs no check.
        Ok(unsafe { launch.push(Argument::new(self), (), slot) })
    }
}

/// Memory that a launch can borrow, to write if `WRITES`.
pub trait Lend<T, const WRITES: bool> {
    fn lend<'a>(self, launch: &mut Launch<'a>, slot: Slot) -> Result<*mut [T], Error>
    where
        Self: 'a;
}

macro_rules! tensors {
    ($($alias:ident $writes:literal $(, $Checked:ident)?;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: Plain, L: Layout, B: Lend<T, $writes>> Pass<$alias<T, L>> for (B, L) {
            fn pass<'a>(self, launch: &mut Launch<'a>, slot: Slot) -> Result<$alias<T, L>, Error>
            where
                Self: 'a,
            {
                let (elements, layout) = (self.0.lend(launch, slot)?, self.1);
                let argument = Argument::for_buffer::<T, 16>(layout, elements.addr() as u64, elements.len());
                $(let argument = $Checked::new(layout).and(argument);)?
                let argument = argument.map_err(|error| launch.refusal(slot, error))?;
                // SAFETY: it has just been checked, and the launch borrows it.
                Ok(unsafe { launch.push(elements.cast::<T>(), argument, slot) })
            }
        }
    )*};
}
tensors! {
    In false;
    NarrowIn false, Narrow;
    Out true;
    NarrowOut true, Narrow;
}

impl<'a> Launch<'a> {
    pub(super) fn refusal(&self, Slot(parameter, _): Slot, reason: impl core::fmt::Display) -> Error {
        Error::new(Cause::Argument, format_args!("`{parameter}` of `{}`: {reason}", self.kernel.name))
    }

    /// The launch's stream, if that can use the memory of `owner`.
    fn stream_for(&self, owner: &CudaStream, slot: Slot) -> Result<&'a CudaStream, Error> {
        let (device, context) = (self.device, owner.context());
        let stream = device.stream().filter(|stream| stream.context().cu_ctx() == context.cu_ctx());
        stream.map(|stream| &**stream).ok_or_else(|| {
            self.refusal(
                slot,
                format_args!(
                    "the buffer is in a context of GPU {}, and the launch is on {device}",
                    context.ordinal()
                ),
            )
        })
    }

    /// Shows the executor some `elements` of the buffer at `start`.
    fn on_cpu<T>(
        &mut self,
        start: *mut T,
        written: Option<*mut bool>,
        elements: Range<usize>,
        is_output: bool,
        slot: Slot,
    ) -> Result<*mut [T], Error> {
        if self.device.stream().is_some() {
            return Err(self.refusal(
                slot,
                format_args!("the buffer is on the CPU, and the launch is on {}", self.device),
            ));
        }
        let (Slot(name, parameter), element_bytes, start) =
            (slot, size_of::<T>(), start.wrapping_add(elements.start));
        let bytes = ptr::slice_from_raw_parts_mut(start.cast(), elements.len() * element_bytes);
        let written = written.map(|flags| flags.wrapping_add(elements.start * element_bytes));
        self.regions.push(Region { name, parameter, bytes, element_bytes, written, is_output, map: None });
        Ok(ptr::slice_from_raw_parts_mut(start, elements.len()))
    }
}

macro_rules! of_cudarc {
    ($($slice:ty, $writes:literal, $pointer:ident;)*) => {$(
        impl<T> Lend<T, $writes> for $slice {
            fn lend<'a>(self, launch: &mut Launch<'a>, slot: Slot) -> Result<*mut [T], Error>
            where
                Self: 'a,
            {
                let (stream, length) = (launch.stream_for(DeviceSlice::stream(self), slot)?, self.len());
                let (address, guard) = self.$pointer(stream);
                launch.guards.push(guard);
                Ok(ptr::slice_from_raw_parts_mut(ptr::without_provenance_mut(address as usize), length))
            }
        }
    )*};
}
of_cudarc! {
    &CudaSlice<T>, false, device_ptr;
    &CudaView<'_, T>, false, device_ptr;
    &CudaViewMut<'_, T>, false, device_ptr;
    &mut CudaSlice<T>, true, device_ptr_mut;
    &mut CudaViewMut<'_, T>, true, device_ptr_mut;
}

macro_rules! of_ours {
    ($($writes:literal, $part:ident, $pointer:ident $(, $mut:tt)?;)*) => {$(
        impl<T: Plain> Lend<T, $writes> for &$($mut)? Buffer<T> {
            fn lend<'a>(self, launch: &mut Launch<'a>, slot: Slot) -> Result<*mut [T], Error>
            where
                Self: 'a,
            {
                self.$part(..).lend(launch, slot)
            }
        }

        impl<T: Plain> Lend<T, $writes> for Part<&$($mut)? Buffer<T>> {
            fn lend<'a>(self, launch: &mut Launch<'a>, slot: Slot) -> Result<*mut [T], Error>
            where
                Self: 'a,
            {
                match &$($mut)? self.buffer.memory {
                    Memory::Cpu { lines, written } => {
                        let written = if let Some(flags) = written { Some(flags.$pointer() as *mut bool) } else { None };
                        launch.on_cpu(lines.$pointer() as *mut T, written, self.elements, $writes, slot)
                    }
                    Memory::Gpu(bytes, _) => {
                        let start = bytes.lend(launch, slot)?.cast::<T>().wrapping_add(self.elements.start);
                        Ok(ptr::slice_from_raw_parts_mut(start, self.elements.len()))
                    }
                }
            }
        }
    )*};
}
of_ours! {
    false, part, as_ptr;
    true, part_mut, as_mut_ptr, mut;
}
