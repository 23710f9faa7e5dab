//! The launch that `#[kernel]` expands to.

use super::device::Gpu;
use super::pass::Slot;
use super::{Cause, Device, Error, Pass, Report};
use crate::kernel::Parameter;
use core::any::{TypeId, type_name};
use core::panic::Location;
use core::slice;
use cudarc::driver::{SyncOnDrop, result};
use layout_core::__private::kernel::{Region, Shape, run};
use std::{format, vec::Vec};

/// The blocks of a launch along x, y and z: a `u32`, or two or three in a tuple. The trait is sealed.
///
/// There may be 2³¹ − 1 along x and 65,535 along the others. A grid with no block runs nothing.
#[diagnostic::on_unimplemented(message = "a grid is a `u32`, or a tuple of two or three, and not `{Self}`")]
pub trait Grid: sealed::Axes {}

mod sealed {
    pub trait Axes {
        fn axes(self) -> [u32; 3];
    }
}

macro_rules! grids {
    ($($ty:ty, |$grid:pat_param| $axes:expr;)*) => {$(
        impl Grid for $ty {}

        impl sealed::Axes for $ty {
            fn axes(self) -> [u32; 3] {
                let $grid = self;
                $axes
            }
        }
    )*};
}
grids! {
    u32, |x| [x, 1, 1];
    (u32, u32), |(x, y)| [x, y, 1];
    (u32, u32, u32), |(x, y, z)| [x, y, z];
}

/// The PTX for each architecture, of which there is at least one, or why there is none.
pub type Builds = Result<&'static [&'static str], &'static str>;

/// One instance of a kernel.
pub struct Kernel {
    pub name: &'static str,
    pub entry: &'static str,
    pub ptx: Builds,
    pub threads: [u32; 3],
    pub shared_bytes: u32,
    pub cluster: u32,
    pub line: &'static Location<'static>,
}

/// The entry and the PTX that are listed for `Arguments`, a type that holds the kernel's generic arguments.
pub fn instance<Arguments: 'static>(
    name: &str,
    listed: &[(TypeId, &'static str, Builds)],
) -> Result<(&'static str, Builds), Error> {
    let found = listed.iter().find(|instance| instance.0 == TypeId::of::<Arguments>());
    found.map(|&(_, entry, ptx)| (entry, ptx)).ok_or_else(|| {
        let arguments = type_name::<Arguments>().split_once('<').unwrap_or_default().1;
        Error::new(
            Cause::NotBuilt,
            format_args!("`{name}` is not built for <{arguments}; add that to its `instances(…)`"),
        )
    })
}

pub struct Launch<'a> {
    pub(super) device: &'a Device,
    pub(super) kernel: Kernel,
    /// The bytes of the entry's parameters, and where each but the last starts.
    heads: Vec<u8>,
    starts: Vec<usize>,
    tails: Vec<u8>,
    pub(super) regions: Vec<Region>,
    /// Each orders other streams after the launch, when it is dropped.
    pub(super) guards: Vec<SyncOnDrop<'a>>,
}

impl<'a> Launch<'a> {
    pub fn new(device: &'a Device, kernel: Kernel) -> Self {
        let (heads, starts, tails) =
            (Vec::with_capacity(512), Vec::with_capacity(16), Vec::with_capacity(256));
        Launch { device, kernel, heads, starts, tails, regions: Vec::new(), guards: Vec::new() }
    }

    /// Checks the next parameter, and gives it as a thread of the CPU gets it.
    ///
    /// # Safety
    /// The result must be used only in this launch's `thread`.
    pub unsafe fn pass<P>(&mut self, name: &'static str, given: impl Pass<P> + 'a) -> Result<P, Error> {
        given.pass(self, Slot(name, self.starts.len() as u32))
    }

    /// # Safety
    /// The parts must have been checked.
    pub(super) unsafe fn push<P: Parameter>(&mut self, head: P::Head, tail: P::Tail, slot: Slot) -> P {
        self.starts.push(self.heads.len());
        // SAFETY: no part has padding, and the caller's promise.
        unsafe {
            self.heads.extend(slice::from_raw_parts((&raw const head).cast::<u8>(), size_of_val(&head)));
            self.tails.extend(slice::from_raw_parts((&raw const tail).cast::<u8>(), size_of_val(&tail)));
            P::join(head, tail, slot.1)
        }
    }

    /// # Safety
    /// All of the entry's parameters must have been passed, and `thread` call the kernel with them. The
    /// kernel must keep the promises of a launch.
    pub unsafe fn run(self, grid: impl Grid, thread: &dyn Fn()) -> Result<Report, Error> {
        let (grid, Kernel { name, threads, shared_bytes, cluster, line, .. }) = (grid.axes(), &self.kernel);
        self.check_limits(grid)?;
        let Some(Gpu { stream, card }) = &self.device.0 else {
            let shape = Shape {
                name,
                grid,
                threads: *threads,
                cluster: *cluster,
                shared_bytes: *shared_bytes as usize,
            };
            // SAFETY: the regions are borrowed for as long as the launch.
            return unsafe { run(shape, self.regions, line, thread) };
        };
        stream.context().bind_to_thread().map_err(|error| card.explain(error))?;
        let function = card.function(&self.kernel)?;
        if !grid.contains(&0) {
            let parameters = self.starts.iter().map(|&start| &self.heads[start..]).chain([&self.tails[..]]);
            let parameters = &mut Vec::from_iter(parameters.map(|bytes| bytes.as_ptr().cast_mut().cast()));
            // SAFETY: the caller's promise.
            unsafe {
                result::launch_kernel(
                    function,
                    grid.into(),
                    (*threads).into(),
                    *shared_bytes,
                    stream.cu_stream(),
                    parameters,
                )
            }
            .map_err(|error| card.explain(error))?;
        }
        Ok(Report::default())
    }

    fn check_limits(&self, grid: [u32; 3]) -> Result<(), Error> {
        /// The CPU allows what the roomiest GPUs do.
        const MOST_SHARED: u32 = 227 << 10;
        let (Kernel { name, shared_bytes, cluster, .. }, device) = (&self.kernel, self.device);
        let most_shared = device.0.as_ref().map_or(MOST_SHARED, |gpu| gpu.card.shared_bytes);
        let mut axes = grid.into_iter().zip([('x', i32::MAX as u32), ('y', 65_535), ('z', 65_535)]);
        let message = match axes.find(|(blocks, (_, most))| blocks > most) {
            Some((blocks, (axis, most))) => {
                format!("the grid of `{name}` has {blocks} blocks along {axis}, and may have {most}")
            }
            None if *shared_bytes > most_shared => {
                format!(
                    "`{name}` needs {shared_bytes} bytes of shared memory, and {device} gives a block {most_shared}"
                )
            }
            None if !grid[0].is_multiple_of(*cluster) => {
                format!(
                    "the grid of `{name}` has {} blocks along x, which are not whole clusters of {cluster}",
                    grid[0]
                )
            }
            None => return Ok(()),
        };
        Err(Error::new(Cause::Limit, message))
    }
}
