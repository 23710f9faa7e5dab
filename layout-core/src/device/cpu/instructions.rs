//! What `cp.async`, `ldmatrix`, `stmatrix` and `mma.sync` do. The lanes' places follow the PTX manual and
//! not the library's atoms, so a wrong atom gives a wrong answer here too.

use super::clock::{Agent, Use};
use super::machine::{step, together, with};
use super::memory::Address;
use super::traffic::Space;
use crate::element::{BF16, E4M3, E5M2, F16};

/// `cp.async`, of bytes that have been read already.
pub fn start_copy(to: u32, bytes: &[u8]) {
    step(|machine| {
        let target = machine.access(Use::InFlight, Address::Shared(to), [bytes.len(); 2])?;
        // SAFETY: the target is in range, and no kernel has a reference to it.
        unsafe { target.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        machine.threads[machine.running].copies.open.push((to, bytes.len()));
        Ok(())
    });
}

pub fn commit_copies() {
    with(|machine| machine.threads[machine.running].copies.commit());
}

pub fn wait_for_copies(pending: usize) {
    with(|machine| {
        let finished = machine.threads[machine.running].copies.finish(pending);
        finished.into_iter().for_each(|bytes| machine.land(bytes));
    });
}

/// `ldmatrix` or `stmatrix`. Lane `8·m + r` names row `r` of matrix `m`, and has a word of each matrix.
pub fn move_matrices(stores: bool, transposes: bool, row: u32, words: &mut [u32]) {
    let (name, did) = if stores { ("stmatrix", Use::Write) } else { ("ldmatrix", Use::Read) };
    let (count, mut mine) = (words.len(), (row, [[0u16; 2]; 4]));
    words.iter().zip(&mut mine.1).for_each(|(word, halves)| *halves = [*word as u16, (word >> 16) as u16]);
    together::<32, _>(name, &mut mine, |machine, lanes| {
        let (warp, line) = ((machine.running / 32) as u8, machine.threads[machine.running].line);
        for lane in 0..8 * count {
            let (address, matrix, row) = (lanes[lane].0, lane / 8, lane % 8);
            let start = machine.touch(Agent { warp, lane: None }, did, Address::Shared(address), [16; 2])?;
            machine.meter.count(line, Space::Shared, did, 16, lane, address as usize);
            for column in 0..8 {
                let (across, along) = if transposes { (column, row) } else { (row, column) };
                let half = &mut lanes[4 * across + along / 2].1[matrix][along % 2];
                // SAFETY: the row is in range.
                unsafe {
                    let place = start.cast::<u16>().add(column);
                    if stores { place.write_unaligned(*half) } else { *half = place.read_unaligned() }
                }
            }
        }
        Ok(())
    });
    words
        .iter_mut()
        .zip(mine.1)
        .for_each(|(word, [low, high])| *word = u32::from(high) << 16 | u32::from(low));
}

/// The bits of an MMA's input, and its value in the low bits of a word.
pub(super) fn decoder(format: &str) -> (usize, fn(u32) -> f32) {
    match format {
        "F16" => (16, |x| F16(x as u16).into()),
        "BF16" => (16, |x| BF16(x as u16).into()),
        "f32" => (32, |x| f32::from_bits(x & !0x1fff)),
        "E4M3" => (8, |x| E4M3(x as u8).into()),
        "E5M2" => (8, |x| E5M2(x as u8).into()),
        "i8" => (8, |x| (x as i8).into()),
        "u8" => (8, |x| (x as u8).into()),
        _ => unreachable!("no MMA takes {format}"),
    }
}

/// Adds to sum `n` of a thread's registers.
pub(super) fn accumulate(format: &str, sums: &mut [u32], n: usize, product: f64, saturates: bool) {
    match format {
        "f32" => sums[n] = ((f64::from(f32::from_bits(sums[n])) + product) as f32).to_bits(),
        "i32" if saturates => sums[n] = (sums[n] as i32).saturating_add(product as i32) as u32,
        "i32" => sums[n] = sums[n].wrapping_add_signed(product as i32),
        _ => {
            let (word, shift) = (&mut sums[n / 2], n % 2 * 16);
            let half = F16::nearest((f64::from(f32::from(F16((*word >> shift) as u16))) + product) as f32);
            *word = *word & !(0xffff << shift) | u32::from(half.0) << shift;
        }
    }
}

/// An `m16n8` MMA on elements of these formats. Products are summed in `f64`, and rounded once.
pub fn multiply([input, sum]: [&str; 2], a: [u32; 4], b: [u32; 2], c: &mut [u32]) {
    let mut mine = (a, b, [0u32; 4]);
    mine.2[..c.len()].copy_from_slice(c);
    together::<32, _>("mma.sync", &mut mine, |_, lanes| {
        let (bits, decode) = decoder(input);
        let in_word = 32 / bits;
        let (mut a, mut b) = ([[0.0f64; 32]; 16], [[0.0f64; 32]; 8]);
        for (lane, (words_a, words_b, _)) in lanes.iter().enumerate() {
            for (half, n) in (0..2).flat_map(|half| (0..in_word).map(move |n| (half, n))) {
                let (row, k) = (lane / 4, (4 * half + lane % 4) * in_word + n);
                let value = |word: u32| f64::from(decode(word >> (n * bits)));
                (a[row][k], a[row + 8][k]) = (value(words_a[2 * half]), value(words_a[2 * half + 1]));
                b[row][k] = value(words_b[half]);
            }
        }
        for (lane, (_, _, c)) in lanes.into_iter().enumerate() {
            for n in 0..4 {
                let (row, column) = (&a[lane / 4 + n / 2 * 8], &b[lane % 4 * 2 + n % 2]);
                // Unoptimised, as tests are, this is several times as quick as an iterator.
                let (mut product, mut k) = (0.0, 0);
                while k < 8 * in_word {
                    (product, k) = (product + row[k] * column[k], k + 1);
                }
                accumulate(sum, c, n, product, false);
            }
        }
        Ok(())
    });
    c.copy_from_slice(&mine.2[..c.len()]);
}
