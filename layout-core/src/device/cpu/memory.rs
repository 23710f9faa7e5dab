//! Shared and global memory, which judge each access before it is made.

use super::clock::{Agent, Clock, Stamp, Use};
use super::findings::Fault;
use super::machine::{Machine, pause_if_idle, step};
use super::shadow::{History, Shadow};
use super::tma::EncodedMap;
use super::traffic::Space;
use crate::device::failure::Error;
use core::mem::MaybeUninit;
use std::{vec, vec::Vec};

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
    /// If TMA is what reaches it.
    pub map: Option<EncodedMap>,
}

#[derive(Clone, Copy)]
pub enum Address {
    Shared(u32),
    /// In the shared memory of the cluster's block of this rank.
    Remote(u32, usize),
    /// With the parameter that it came from, so that no overrun passes for an access to another buffer.
    Global(usize, u32),
}

pub struct Memory {
    /// Of each block of the cluster.
    shared: Vec<(Vec<u8>, Shadow)>,
    global: Vec<(Region, Shadow)>,
}

impl Memory {
    pub fn new(regions: Vec<Region>) -> Self {
        let global = regions.into_iter().map(|region| (region, Shadow::default())).collect();
        Memory { shared: Vec::new(), global }
    }

    pub fn renew_shared(&mut self, blocks: usize, bytes: usize) {
        self.shared =
            (0..blocks).map(|_| (vec![0; DYNAMIC_START as usize + bytes], Shadow::default())).collect();
    }

    pub fn region(&self, parameter: u32) -> &Region {
        &self.global[self.index_of(parameter)].0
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
        self.record(stamp, address, [size, alignment])
    }

    pub fn record(
        &mut self,
        stamp: Stamp,
        address: Address,
        [size, alignment]: [usize; 2],
    ) -> Result<*mut u8, Error> {
        self.judge(stamp, address, size, alignment).map_err(|fault| self.explain(fault, stamp, address, size))
    }

    fn judge(
        &mut self,
        stamp: Stamp,
        address: Address,
        size: usize,
        alignment: usize,
    ) -> Result<*mut u8, Fault> {
        let rank = if let Address::Remote(_, rank) = address { rank } else { self.rank() };
        let (memory, clock, reads) =
            (&mut self.memory, &self.clock, matches!(stamp.did, Use::Read | Use::Atomic));
        let (bytes, start, written, shadow) = match address {
            Address::Shared(at) | Address::Remote(at, _) => {
                let (bytes, shadow) = &mut memory.shared[rank];
                (&raw mut bytes[..], at as usize, None, Some(shadow))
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
                    (Address::Shared(_) | Address::Remote(..), None) => Err(Fault::Unwritten),
                    (_, Some(write))
                        if stamp.did == Use::Fetching && !clock.is_fenced(&write, stamp.agent) =>
                    {
                        Err(Fault::Unfenced(write))
                    }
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
            Address::Shared(at) | Address::Remote(at, _) => {
                self.meter.count(thread.line, Space::Shared, did, size, lane, at as usize)
            }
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

    fn each_shared(&mut self, (address, size): (u32, usize), mut visit: impl FnMut(&mut History, &Clock)) {
        let (rank, clock) = (self.rank(), &self.clock);
        let Ok(()) = self.memory.shared[rank].1.each(address as usize..address as usize + size, |history| {
            visit(history, clock);
            Ok::<_, core::convert::Infallible>(())
        });
    }

    /// Ends the flight of a copy, which counts as written only now: as late as the hardware may write it.
    pub fn land(&mut self, bytes: (u32, usize)) {
        let agent = Agent::thread(self.running);
        self.each_shared(bytes, |history, clock| {
            history.exclusive = history.exclusive.map(|copy| clock.stamp(agent, Use::Write, copy.line));
        });
    }

    pub fn finish_read(&mut self, agent: Agent, bytes: (u32, usize)) {
        self.each_shared(bytes, |history, clock| history.finish_read(agent, clock));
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
