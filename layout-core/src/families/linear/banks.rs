//! Laying a tile out in shared memory so that neither its writers nor its readers meet a bank
//! conflict.
//!
//! Memory has 32 banks of 4 bytes. A warp's access is served 128 bytes' worth of lanes at a time,
//! and at most 32. Two of those lanes conflict if they touch different words of one bank.
//!
//! From the lowest up, an offset's bits choose an element of a vector, a part of a word, a bank
//! and a row. Lanes differ by an XOR of lane bases, so it is enough that no such XOR lies in the
//! span of the part and row bits. Each side's lanes span no more dimensions than there are bank
//! bits, and two such subspaces always have a common complement.

use super::span::Span;
use alloc::vec::Vec;

const WORD_BYTES: i64 = 4;
const ROW_BYTES: i64 = 128;
pub const WIDEST_ACCESS: i64 = 16;

/// One side's packed bases.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub registers: &'a [u64],
    pub lanes: &'a [u64],
    /// Those of the registers and lanes, and every other that moves an address.
    pub all: &'a [u64],
}

pub struct Arrangement {
    /// The element at each offset that is a power of two.
    pub offsets: Vec<u64>,
    /// The log₂ of the elements in one access.
    pub vector_bits: usize,
}

/// Arranges the span of `plain`, which lists the offset bases of the unswizzled tile. It departs
/// from that order only where a conflict forces it to.
#[inline]
pub fn arrange(plain: &[u64], sides: [Side; 2], element_bytes: i64) -> Arrangement {
    // A bit that one register basis alone sets, on both sides, keeps vectors whole and aligned.
    let is_vector = |&bit: &u64| {
        let is_alone = |side: &Side| side.all.iter().filter(|&basis| basis & bit != 0).count() == 1;
        bit.is_power_of_two() && sides.iter().all(|side| side.registers.contains(&bit) && is_alone(side))
    };
    let most = (WIDEST_ACCESS / element_bytes).ilog2() as usize;
    let vector: Vec<u64> = plain.iter().copied().filter(is_vector).take(most).collect();
    let rest: Vec<u64> = plain.iter().copied().filter(|basis| !vector.contains(basis)).collect();

    let access_bytes = element_bytes << vector.len();
    let part_bits = (WORD_BYTES / access_bytes).max(1).ilog2() as usize;
    let bank_bits = ((ROW_BYTES / access_bytes.max(WORD_BYTES)).ilog2() as usize).min(rest.len());
    let mut lanes = sides.map(|side| Span::of(&side.lanes[..side.lanes.len().min(bank_bits)]));

    let mut same_bank = Vec::new();
    while same_bank.len() + bank_bits < rest.len() {
        let is_clear = |span: &Span, basis: u64| span.solve(basis).is_none();
        let clear_of = |spans: &[Span]| {
            rest.iter().copied().rfind(|&basis| spans.iter().all(|span| is_clear(span, basis)))
        };
        // Failing a basis that is clear of both, one of each is in the other span, and so their
        // XOR is in neither. Neither span is everything yet.
        let swizzled = || Some(clear_of(&lanes[..1])? ^ clear_of(&lanes[1..])?);
        let Some(basis) = clear_of(&lanes).or_else(swizzled) else { unreachable!() };
        lanes.iter_mut().for_each(|span| span.insert(basis, 0));
        same_bank.push(basis);
    }
    same_bank.sort_unstable();

    let (mut taken, mut banks) = (Span::of(&same_bank), Vec::new());
    for &basis in &rest {
        if taken.solve(basis).is_none() {
            taken.insert(basis, 0);
            banks.push(basis);
        }
    }
    let (parts, rows) = same_bank.split_at(part_bits.min(same_bank.len()));
    Arrangement { offsets: [&vector, parts, &banks, rows].concat(), vector_bits: vector.len() }
}
