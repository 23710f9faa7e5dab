//! Shared and global memory, which judge each access before it is made.

use super::machine::{Machine, on_axes, pause_if_idle, step};
use super::shadow::{Agent, Shadow, Stamp, Use};
use super::traffic::Space;
use crate::device::failure::{Cause, Error};
use core::mem::MaybeUninit;
use std::string::String;
use std::{format, vec, vec::Vec};

/// Where the launch's shared memory starts. The library keeps what is below for its reductions.
pub const DYNAMIC_START: u32 = 1024;

/// The buffer of one of a kernel's tensors.
#[allow(missing_docs)]
pub struct Region {
    pub name: &'static str,
    /// The parameter's place in the signature.
    pub parameter: u32,
    pub bytes: *mut [u8],
    pub element_bytes: usize,
    /// A flag for each byte that has been written, unless all have.
    pub written: Option<*mut bool>,
    /// If not, there can be no race.
    pub is_output: bool,
}

#[derive(Clone, Copy)]
pub enum Address {
    Shared(u32),
    /// With the parameter that it came from, so that no overrun passes for an access to another buffer.
    Global(usize, u32),
}

pub struct Memory {
    shared: Vec<u8>,
    shadow_of_shared: Shadow,
    global: Vec<(Region, Shadow)>,
}

enum Fault {
    /// With the bytes that there are.
    OutOfRange(usize),
    Misaligned,
    Unwritten,
    Clash(Stamp),
}

impl Memory {
    pub fn new(regions: Vec<Region>) -> Self {
        let global = regions.into_iter().map(|region| (region, Shadow::default())).collect();
        Memory { shared: Vec::new(), shadow_of_shared: Shadow::default(), global }
    }

    pub fn renew_shared(&mut self, bytes: usize) {
        (self.shared, self.shadow_of_shared) = (vec![0; DYNAMIC_START as usize + bytes], Shadow::default());
    }

    fn index_of(&self, parameter: u32) -> usize {
        let index = self.global.iter().position(|(region, _)| region.parameter == parameter);
        index.expect("a tensor was kept from another launch")
    }
}

impl Machine {
    /// Records an access of `size` bytes that needs `alignment`, and gives the bytes.
    pub fn touch(
        &mut self,
        agent: Agent,
        did: Use,
        address: Address,
        [size, alignment]: [usize; 2],
    ) -> Result<*mut u8, Error> {
        let stamp = self.clock.stamp(agent, did, self.threads[self.running].line);
        self.judge(stamp, address, size, alignment).map_err(|fault| self.explain(fault, stamp, address, size))
    }

    fn judge(
        &mut self,
        stamp: Stamp,
        address: Address,
        size: usize,
        alignment: usize,
    ) -> Result<*mut u8, Fault> {
        let (memory, clock, reads) =
            (&mut self.memory, &self.clock, matches!(stamp.did, Use::Read | Use::Atomic));
        let (bytes, start, written, shadow) = match address {
            Address::Shared(at) => {
                (&raw mut memory.shared[..], at as usize, None, Some(&mut memory.shadow_of_shared))
            }
            Address::Global(at, parameter) => {
                let index = memory.index_of(parameter);
                let (region, shadow) = &mut memory.global[index];
                assert!(region.is_output || stamp.did == Use::Read, "a tensor was kept from another launch");
                (
                    region.bytes,
                    at.wrapping_sub(region.bytes.addr()),
                    region.written,
                    region.is_output.then_some(shadow),
                )
            }
        };
        if start > bytes.len() || size > bytes.len() - start {
            return Err(Fault::OutOfRange(bytes.len()));
        } else if !start.is_multiple_of(alignment) {
            return Err(Fault::Misaligned);
        }
        if let Some(shadow) = shadow {
            shadow.each(start..start + size, |history| {
                history.add(stamp, clock).map_err(Fault::Clash)?;
                match (address, history.exclusive) {
                    (Address::Shared(_), None) => Err(Fault::Unwritten),
                    _ => Ok(()),
                }
            })?;
        }
        // SAFETY: the range is inside the region, which is valid during the launch. Only an output is written.
        unsafe {
            match written.map(|flags| core::ptr::slice_from_raw_parts_mut(flags.add(start), size)) {
                Some(flags) if !reads => (*flags).fill(true),
                Some(flags) if (*flags).contains(&false) => return Err(Fault::Unwritten),
                _ => {}
            }
            Ok(bytes.cast::<u8>().add(start))
        }
    }

    #[cold]
    fn explain(&self, fault: Fault, new: Stamp, address: Address, size: usize) -> Error {
        let (noun, owner, unit, start, reserved) = match address {
            Address::Shared(at) => (
                "byte",
                "shared memory".into(),
                1,
                at.wrapping_sub(DYNAMIC_START) as i32 as isize,
                DYNAMIC_START as usize,
            ),
            Address::Global(at, parameter) => {
                let region = &self.memory.global[self.memory.index_of(parameter)].0;
                let start = at.wrapping_sub(region.bytes.addr()) as isize;
                ("element", format!("`{}`", region.name), region.element_bytes as isize, start, 0)
            }
        };
        let place = match (start.div_euclid(unit), start.wrapping_add(size as isize - 1).div_euclid(unit)) {
            (first, last) if first == last => format!("{noun} {first} of {owner}"),
            (first, last) => format!("{noun}s {first} to {last} of {owner}"),
        };
        let (cause, reason) = match fault {
            Fault::OutOfRange(bytes) => {
                (Cause::OutOfRange, format!("which has {} {noun}s", (bytes - reserved) / unit as usize))
            }
            Fault::Misaligned => {
                (Cause::Misaligned, format!("and {size} bytes must start at a multiple of {size}"))
            }
            Fault::Unwritten => (Cause::Unwritten, "to which nothing has been written".into()),
            Fault::Clash(old @ Stamp { did: Use::InFlight, .. }) => (
                Cause::InFlight,
                format!("before {} has waited for the copy that it started at {}", name(old.agent), old.line),
            ),
            Fault::Clash(old) => {
                let (who, did, line) =
                    (name(old.agent), ["read", "wrote", "updated"][old.did as usize], old.line);
                let reason = match old.block == new.block {
                    true => format!("which {who} {did} at {line}, with no barrier between"),
                    false => format!(
                        "which {who} of block {:?} {did} at {line}",
                        on_axes(old.block, self.shape.grid)
                    ),
                };
                (Cause::Race, reason)
            }
        };
        let does = ["reads", "writes", "updates", "starts a copy to"][new.did as usize];
        self.error(cause, self.running, format_args!("{} {does} {place}, {reason}", name(new.agent)))
    }

    /// The running thread's own access, which also counts as traffic and, at a new address, as progress.
    pub fn access(
        &mut self,
        did: Use,
        address: Address,
        [size, alignment]: [usize; 2],
    ) -> Result<*mut u8, Error> {
        let bytes = self.touch(Agent::thread(self.running), did, address, [size, alignment])?;
        let (thread, lane) = (&mut self.threads[self.running], self.running % 32);
        match address {
            Address::Shared(at) => self.meter.count(thread.line, Space::Shared, did, size, lane, at as usize),
            Address::Global(at, _) => self.meter.count(thread.line, Space::Global, did, size, lane, at),
        }
        if thread.recent.contains(&bytes.addr()) {
            self.idle_steps += 1;
        } else {
            let [a, b, c, _] = thread.recent;
            (thread.recent, self.idle_steps) = ([bytes.addr(), a, b, c], 0);
        }
        Ok(bytes)
    }

    /// Ends the flight of a copy, which counts as written only now: as late as the hardware may write it.
    pub fn land(&mut self, address: u32, size: usize) {
        let (agent, clock) = (Agent::thread(self.running), &self.clock);
        let Ok(()) =
            self.memory.shadow_of_shared.each(address as usize..address as usize + size, |history| {
                history.exclusive = history.exclusive.map(|copy| clock.stamp(agent, Use::Write, copy.line));
                Ok::<_, core::convert::Infallible>(())
            });
    }
}

fn name(agent: Agent) -> String {
    match agent.lane {
        Some(lane) => format!("thread {}", 32 * u32::from(agent.warp) + u32::from(lane)),
        None => format!("warp {}", agent.warp),
    }
}

/// An access to shared memory is always one instruction, and so needs the alignment of a vector.
fn size_and_alignment<V>(address: Address) -> [usize; 2] {
    [size_of::<V>(), if let Address::Shared(_) = address { size_of::<V>() } else { align_of::<V>() }]
}

/// # Safety
/// Any bits must be a `V`.
pub unsafe fn load<V: Copy>(address: Address) -> V {
    pause_if_idle();
    let bytes = step(|machine| machine.access(Use::Read, address, size_and_alignment::<V>(address)));
    // SAFETY: the bytes are in range, and the caller's promise.
    unsafe { bytes.cast::<V>().read_unaligned() }
}

/// # Safety
/// `V` must have no padding.
pub unsafe fn store<V: Copy>(address: Address, value: V) {
    // SAFETY: the caller's promise.
    unsafe { replace(Use::Write, address, |_: MaybeUninit<V>| MaybeUninit::new(value)) };
}

/// An atomic update, which gives what was there.
///
/// # Safety
/// As for both `load` and `store`.
pub unsafe fn modify<V: Copy>(address: Address, change: impl FnOnce(V) -> V) -> V {
    // SAFETY: the caller's promise.
    unsafe { replace(Use::Atomic, address, change) }
}

/// # Safety
/// As for `modify`.
unsafe fn replace<V: Copy>(did: Use, address: Address, change: impl FnOnce(V) -> V) -> V {
    pause_if_idle();
    step(|machine| {
        let bytes = machine.access(did, address, size_and_alignment::<V>(address))?;
        // SAFETY: the bytes are in range and may be written, and the caller's promise.
        unsafe {
            let old = bytes.cast::<V>().read_unaligned();
            bytes.cast::<V>().write_unaligned(change(old));
            let as_bytes = |start: *const u8| core::slice::from_raw_parts(start, size_of::<V>());
            if as_bytes(bytes) != as_bytes((&raw const old).cast()) {
                machine.idle_steps = 0;
            }
            Ok(old)
        }
    })
}
