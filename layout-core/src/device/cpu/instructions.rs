//! What `cp.async`, `ldmatrix` and `stmatrix` do. The lanes' places follow the PTX manual and not the library's
//! atoms, so a wrong atom gives a wrong answer here too.

use super::clock::{Agent, Use};
use super::machine::{step, together, with};
use super::memory::Address;
use super::traffic::Space;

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
