//! What `wgmma` does. It follows the descriptors' bits and the PTX manual, and knows no layout.

use super::clock::{Agent, Use};
use super::machine::{Machine, together, with};
use super::memory::Address;
use super::mma::{accumulate, decoder};
use super::tma::swizzled;
use crate::device::failure::{Cause, Error};
use core::ops::Range;
use std::{vec, vec::Vec};

/// What an instruction's text says.
#[derive(Clone, Copy)]
pub struct Instruction {
    /// `Element::FORMAT` of the sums, of A and of B.
    pub formats: [&'static str; 3],
    pub n: usize,
    pub saturates: bool,
    pub is_mn_major: [bool; 2],
}

/// One thread's operands.
struct Operands {
    /// That of A is `None` if A is in the `registers`.
    descriptors: [Option<u64>; 2],
    registers: [u32; 4],
    keep: bool,
    sums: [u32; 128],
}

/// A row of an operand: 32 bytes along K.
type Row = [f64; 32];

/// Reads some `rows` of an operand in shared memory, for each of some `warps`.
fn fetch(
    machine: &mut Machine,
    descriptor: u64,
    is_mn_major: bool,
    format: &str,
    rows: Range<usize>,
    warps: Range<usize>,
) -> Result<Vec<Row>, Error> {
    let [start, leading, stride] = [0, 16, 32].map(|at| (descriptor >> at) as usize % (1 << 14) * 16);
    let flipped = (4 - (descriptor >> 62) as u32) % 4;
    let (along, across) = if is_mn_major && flipped == 0 { (stride, leading) } else { (leading, stride) };
    let ((bits, decode), width) = (decoder(format), 16 << flipped);
    let (mut found, size) = (vec![[0.0; 32]; rows.len()], bits / 8);
    let (lines, bytes) =
        if is_mn_major { (0..32 / size, rows.start * size..rows.end * size) } else { (rows.clone(), 0..32) };
    for (line, x) in lines.flat_map(|line| bytes.clone().step_by(16).map(move |x| (line, x))) {
        let plain = start + line / 8 * across + line % 8 * width + x / width * along + x % width;
        let (address, mut unit) = (swizzled(plain as u32, flipped), [0; 20]);
        for warp in warps.clone() {
            let source =
                machine.touch(Agent::warp(warp), Use::Fetching, Address::Shared(address), [16; 2])?;
            // SAFETY: it has been found to be in range.
            unsafe { source.copy_to_nonoverlapping(unit.as_mut_ptr(), 16) };
            machine.threads[32 * warp].batches.open.push((address, 16));
        }
        for at in (0..16).step_by(size) {
            let (row, k) = if is_mn_major { ((x + at) / size, line) } else { (line, (x + at) / size) };
            found[row - rows.start][k] =
                decode(u32::from_le_bytes([unit[at], unit[at + 1], unit[at + 2], unit[at + 3]])).into();
        }
    }
    Ok(found)
}

/// A warp's 16 rows of A, from its lanes' registers.
fn from_registers(lanes: &[&mut Operands], format: &str) -> Vec<Row> {
    let ((bits, decode), mut rows) = (decoder(format), vec![[0.0; 32]; 16]);
    for (lane, operands) in lanes.iter().enumerate() {
        for (word, n) in (0..4).flat_map(|word| (0..32 / bits).map(move |n| (word, n))) {
            let k = (word / 2 * 4 + lane % 4) * (32 / bits) + n;
            rows[lane / 4 + word % 2 * 8][k] = decode(operands.registers[word] >> (n * bits)).into();
        }
    }
    rows
}

/// Products are summed in `f64`, and rounded once.
pub fn multiply(
    instruction: &Instruction,
    descriptors: [Option<u64>; 2],
    registers: [u32; 4],
    keep: bool,
    sums: &mut [u32; 128],
) {
    let (Instruction { formats: [of_sums, of_a, of_b], n, saturates, is_mn_major }, depth) =
        (*instruction, 256 / decoder(instruction.formats[1]).0);
    let mut mine = Operands { descriptors, registers, keep, sums: if keep { *sums } else { [0; 128] } };
    together::<128, _>("wgmma", &mut mine, |machine, mut threads| {
        if threads.iter().any(|other| (other.descriptors, other.keep) != (descriptors, keep)) {
            let message = "the threads of a warpgroup give one `wgmma` different operands in shared memory";
            return Err(machine.error(Cause::Argument, machine.running, format_args!("{message}")));
        }
        let first = machine.around(machine.running, 128).start / 32;
        let b = fetch(machine, descriptors[1].unwrap_or(0), is_mn_major[1], of_b, 0..n, first..first + 4)?;
        for (warp, lanes) in threads.chunks_mut(32).enumerate() {
            let a = match descriptors[0] {
                Some(a) => fetch(
                    machine,
                    a,
                    is_mn_major[0],
                    of_a,
                    16 * warp..16 * warp + 16,
                    first + warp..first + warp + 1,
                )?,
                None => from_registers(lanes, of_a),
            };
            for (lane, operands) in lanes.iter_mut().enumerate() {
                for sum in 0..n / 2 {
                    let (row, column) =
                        (&a[lane / 4 + sum / 2 % 2 * 8], &b[sum / 4 * 8 + lane % 4 * 2 + sum % 2]);
                    let product = row[..depth].iter().zip(column).map(|(a, b)| a * b).sum();
                    accumulate(of_sums, &mut operands.sums, sum, product, saturates);
                }
            }
        }
        Ok(())
    });
    *sums = mine.sums;
}

/// Closes a batch, and gives its number.
pub fn commit() -> usize {
    let mut number = 0;
    together::<32, _>("wgmma.commit_group", &mut number, |machine, lanes| {
        let batch = machine.threads[machine.running / 32 * 32].batches.commit();
        lanes.into_iter().for_each(|number| *number = batch);
        Ok(())
    });
    number
}

/// Waits for all but the last `pending` batches, and says whether `batch` is then over.
pub fn wait(pending: usize, batch: usize) -> bool {
    together::<32, _>("wgmma.wait_group", &mut (), |machine, _| {
        let (warp, first) = (Agent::warp(machine.running / 32), machine.running / 32 * 32);
        machine.threads[first]
            .batches
            .finish(pending)
            .into_iter()
            .for_each(|bytes| machine.finish_read(warp, bytes));
        Ok(())
    });
    with(|machine| batch < machine.threads[machine.running / 32 * 32].batches.finished)
}
