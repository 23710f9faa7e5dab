//! What TMA does. It follows the driver's arguments and the hardware's rules, and knows no layout.

use super::clock::{Agent, Use};
use super::machine::{Machine, step, with};
use super::memory::Address;
use crate::device::failure::{Cause, Error};
use crate::element::{BF16, F16};
use std::vec::Vec;

/// The arguments of `cuTensorMapEncodeTiled`, but for the address.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct EncodedMap {
    /// `Element::FORMAT`
    pub format: &'static str,
    pub rank: usize,
    pub dims: [u64; 5],
    /// In bytes, from the second dimension on.
    pub strides: [u64; 4],
    pub sides: [u32; 5],
    /// The driver's code: the bits that it flips.
    pub swizzle: u32,
}

/// A swizzle that flips `bits` bits of a shared address.
pub(super) fn swizzled(address: u32, bits: u32) -> u32 {
    address ^ (address >> 3 & ((1 << bits) - 1) << 4)
}

/// Sixteen bytes of a box.
struct Unit {
    shared: u32,
    global: Address,
    /// How many of them lie inside the tensor.
    inside: usize,
}

fn units(machine: &Machine, parameter: u32, corner: [u32; 5], start: u32) -> Result<Vec<Unit>, Error> {
    let region = machine.memory.region(parameter);
    let (map, size) = (region.map.expect("a map was kept from another launch"), region.element_bytes as u64);
    if !start.is_multiple_of(128) || !(u64::from(corner[0]) * size).is_multiple_of(16) {
        let message = "a box must start on 128 bytes of shared memory, and on 16 of global memory";
        return Err(machine.error(Cause::Misaligned, machine.running, format_args!("{message}")));
    }
    let volume: u64 = map.sides[..map.rank].iter().map(|&side| u64::from(side)).product();
    let unit = |element: u64| {
        let (mut rest, mut offset, mut inside) = (element, 0u64, 16);
        for (dim, &corner) in corner.iter().enumerate().take(map.rank) {
            let at = u64::from(corner) + rest % u64::from(map.sides[dim]);
            rest /= u64::from(map.sides[dim]);
            offset = offset.wrapping_add(at.wrapping_mul(if dim == 0 { size } else { map.strides[dim - 1] }));
            inside = inside.min(map.dims[dim].saturating_sub(at) * if dim == 0 { size } else { 16 });
        }
        let global = Address::Global(region.bytes.addr().wrapping_add(offset as usize), parameter);
        Unit {
            shared: swizzled(start + (element * size) as u32, map.swizzle),
            global,
            inside: inside as usize,
        }
    };
    Ok((0..volume).step_by(16 / size as usize).map(unit).collect())
}

/// Loads a box into the thread's own block, or by multicast into the first so many `blocks` of its cluster.
pub fn load(parameter: u32, corner: [u32; 5], to: u32, barrier: u32, blocks: usize) {
    step(|machine| {
        let (units, agent) = (units(machine, parameter, corner, to)?, Agent::thread(machine.running));
        for rank in if blocks == 1 { machine.rank()..machine.rank() + 1 } else { 0..blocks } {
            let stamp = machine.deliver(barrier, rank, 16 * units.len() as u64)?;
            for unit in &units {
                let target = machine.record(stamp, Address::Remote(unit.shared, rank), [16; 2])?;
                let source =
                    (unit.inside > 0).then(|| machine.touch(agent, Use::Read, unit.global, [unit.inside, 1]));
                // SAFETY: both have been found to be in range, and are different memories.
                unsafe {
                    target.write_bytes(0, 16);
                    source
                        .transpose()?
                        .inspect(|&source| target.copy_from_nonoverlapping(source, unit.inside));
                }
            }
        }
        Ok(())
    });
}

/// Stores a box, or combines it by `add`, `min` or `max` with what is there.
pub fn store(parameter: u32, corner: [u32; 5], from: u32, operation: Option<&str>) {
    step(|machine| {
        let (agent, did) =
            (Agent::thread(machine.running), if operation.is_some() { Use::Atomic } else { Use::Write });
        let region = machine.memory.region(parameter);
        let (format, size) = (region.map.map_or("", |map| map.format), region.element_bytes);
        for unit in units(machine, parameter, corner, from)?.into_iter().filter(|unit| unit.inside > 0) {
            let source =
                machine.touch(agent, Use::Fetching, Address::Shared(unit.shared), [unit.inside, 16])?;
            let target = machine.touch(agent, did, unit.global, [unit.inside, 1])?;
            machine.threads[machine.running].stores.open.push((unit.shared, unit.inside));
            // SAFETY: both have been found to be in range, and are different memories.
            let (source, target) = unsafe {
                (
                    core::slice::from_raw_parts(source, unit.inside),
                    core::slice::from_raw_parts_mut(target, unit.inside),
                )
            };
            match operation {
                None => target.copy_from_slice(source),
                Some(operation) => {
                    target
                        .chunks_mut(size)
                        .zip(source.chunks(size))
                        .for_each(|(old, new)| combine(format, operation, old, new));
                }
            }
        }
        Ok(())
    });
}

fn combine(format: &str, operation: &str, old: &mut [u8], new: &[u8]) {
    macro_rules! through {
        ($Bits:ty, $widen:expr, $add:expr, $narrow:expr) => {{
            let [a, b] = [&*old, new]
                .map(|bytes| $widen(<$Bits>::from_ne_bytes(bytes.try_into().expect("it is one element"))));
            let result = match operation {
                "add" => $add(a, b),
                "min" => a.min(b),
                _ => a.max(b),
            };
            old.copy_from_slice(&$narrow(result).to_ne_bytes());
        }};
    }
    let (sum, same) = (|a: f32, b: f32| a + b, core::convert::identity::<f32>);
    match format {
        "F16" => through!(u16, |bits| f32::from(F16(bits)), sum, |x| F16::nearest(x).0),
        "BF16" => through!(u16, |bits| f32::from(BF16(bits)), sum, |x| BF16::nearest(x).0),
        "f32" => through!(f32, same, sum, same),
        "u32" => through!(u32, u32::from, u32::wrapping_add, u32::from),
        "i32" => through!(i32, i32::from, i32::wrapping_add, i32::from),
        "u64" => through!(u64, u64::from, u64::wrapping_add, u64::from),
        _ => through!(i64, i64::from, i64::wrapping_add, i64::from),
    }
}

pub fn commit_stores() {
    with(|machine| machine.threads[machine.running].stores.commit());
}

pub fn wait_for_stores(pending: usize) {
    with(|machine| {
        let (finished, agent) =
            (machine.threads[machine.running].stores.finish(pending), Agent::thread(machine.running));
        finished.into_iter().for_each(|bytes| machine.finish_read(agent, bytes));
    });
}
