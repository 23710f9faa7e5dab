//! What `mma.sync` does. The lanes' places follow the PTX manual and not the library's atoms, so a wrong atom
//! gives a wrong answer here too.

use super::machine::together;
use crate::element::{BF16, E4M3, E5M2, F16, I4, Plain, U4};
use std::{vec, vec::Vec};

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
        "I4" => (4, |x| I4::low_bits(x as u8).get().into()),
        "U4" => (4, |x| U4::low_bits(x as u8).get().into()),
        "U1" => (1, |x| (x & 1) as f32),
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

/// One instruction, in the words of its PTX.
pub struct Mma {
    pub m: usize,
    pub k: usize,
    /// `.row.col` or the like.
    pub orders: &'static str,
    /// `Element::FORMAT` of A, of B and of the sums.
    pub formats: [&'static str; 3],
    /// What follows the types, such as `.satfinite`.
    pub ending: &'static str,
}

/// A lane's registers for one operand, of which an instruction uses the first so many.
type Words = [u32; 16];

/// Gives `A·Bᵀ + C`. Doubles take a fused multiply-add for each K. Other products are summed in `f64`, and
/// rounded once.
pub fn multiply<A: Plain, B: Plain, C: Plain>(mma: &Mma, a: A, b: B, c: C) -> C {
    const { assert!(size_of::<A>() <= 64 && size_of::<B>() <= 64 && size_of::<C>() <= 64) };
    let mut mine = [[0; 16]; 3];
    // SAFETY: each operand is plain bits, and fits in its words.
    unsafe {
        mine[0].as_mut_ptr().cast::<A>().write_unaligned(a);
        mine[1].as_mut_ptr().cast::<B>().write_unaligned(b);
        mine[2].as_mut_ptr().cast::<C>().write_unaligned(c);
    }
    mma.meet(&mut mine);
    // SAFETY: as above.
    unsafe { mine[2].as_ptr().cast::<C>().read_unaligned() }
}

fn double(words: &Words, n: usize) -> f64 {
    // SAFETY: any bits are doubles.
    (unsafe { core::mem::transmute::<Words, [f64; 8]>(*words) })[n]
}

impl Mma {
    fn meet(&self, mine: &mut [Words; 3]) {
        together::<32, _>("mma.sync", mine, |_, mut lanes| {
            let [a, b] = [0, 1].map(|operand| self.matrix(operand, &lanes));
            let (saturates, is_xor) = (self.ending == ".satfinite", self.ending == ".xor.popc");
            let (format, is_in_quad_pairs) = (self.formats[2], self.is_in_quad_pairs());
            for (lane, [.., sums]) in lanes.iter_mut().map(|operands| &mut **operands).enumerate() {
                let (first, member) = quad_pair(lane);
                for n in 0..if is_in_quad_pairs { 8 } else { self.m / 4 } {
                    let (row, column) = match is_in_quad_pairs {
                        true if format == "f32" => {
                            (first + (member & 5) + (n & 2), first + (member & 2) + (n & 5))
                        }
                        true => (first + member, first + n),
                        false => (lane / 4 + n / 2 * 8, lane % 4 * 2 + n % 2),
                    };
                    let (row, column) = (&a[row * self.k..][..self.k], &b[column * self.k..][..self.k]);
                    if format == "f64" {
                        let sum =
                            row.iter().zip(column).fold(double(sums, n), |sum, (x, y)| x.mul_add(*y, sum));
                        // SAFETY: a double is two words.
                        let words = unsafe { core::mem::transmute::<[u8; 8], [u32; 2]>(sum.to_ne_bytes()) };
                        sums[2 * n..][..2].copy_from_slice(&words);
                        continue;
                    }
                    // Unoptimised, as tests are, this is several times as quick as an iterator.
                    let (mut product, mut k) = (0.0, 0);
                    while k < self.k {
                        product += if is_xor { (row[k] - column[k]).abs() } else { row[k] * column[k] };
                        k += 1;
                    }
                    accumulate(format, sums, n, product, saturates);
                }
            }
            Ok(())
        });
    }

    /// Volta's instruction makes four products, each by eight lanes.
    fn is_in_quad_pairs(&self) -> bool {
        self.k == 4 && self.formats[0] == "F16"
    }

    /// A or B, a row of K after another. Quad pairs have eight rows each.
    fn matrix(&self, operand: usize, lanes: &[&mut [Words; 3]; 32]) -> Vec<f64> {
        let (format, is_in_quad_pairs) = (self.formats[operand], self.is_in_quad_pairs());
        let is_k_major = [self.orders.starts_with(".row"), self.orders.ends_with(".col")][operand];
        let decoder = (format != "f64").then(|| decoder(format));
        let in_register = decoder.map_or(1, |(bits, _)| 32 / bits);
        let rows = if is_in_quad_pairs { 32 } else { [self.m, 8][operand] };
        let mut matrix = vec![0.0; rows * self.k];
        for register in 0..rows * self.k / 32 / in_register {
            // Registers go down by eight rows first, and then along K.
            let (down, along) = (register % (rows / 8) * 8, register / (rows / 8) * 4);
            for (lane, operands) in lanes.iter().enumerate() {
                let (words, (first, member)) = (&operands[operand], quad_pair(lane));
                for part in 0..in_register {
                    let (row, k) = match is_in_quad_pairs {
                        true if is_k_major => (first + member, 2 * register + part),
                        true => (first + (member & 4) + 2 * register + part, lane % 4),
                        false => (down + lane / 4, (along + lane % 4) * in_register + part),
                    };
                    matrix[row * self.k + k] = match decoder {
                        Some((bits, decode)) => decode(words[register] >> (part * bits)).into(),
                        None => double(words, register),
                    };
                }
            }
        }
        matrix
    }
}

/// The first row of a lane's quad pair, and the lane's place among those eight.
fn quad_pair(lane: usize) -> (usize, usize) {
    (lane / 4 % 4 * 8, lane % 4 + lane / 16 * 4)
}
