//! Seeded inputs.

use std::f32::consts::TAU;

use fastrand::Rng;

/// Random bits that depend on `index` alone, so that a reference need not chase its input through
/// memory. They are never the poison's, so an unwritten output cannot pass for a copy.
pub fn bits16(index: usize) -> u16 {
    Rng::with_seed(index as u64).u16(..u16::MAX)
}

/// As [`bits16`].
pub fn bits32(index: usize) -> u32 {
    Rng::with_seed(index as u64).u32(..u32::MAX)
}

/// Standard normal values. A tensor core's power, and so its speed, depends on the data.
pub fn normal<T>(seed: u64, length: usize, round: impl Fn(f32) -> T) -> Vec<T> {
    let mut rng = Rng::with_seed(seed);
    let draw = |_| {
        let radius = (-2.0 * (1.0 - rng.f32()).ln()).sqrt();
        round(radius * (TAU * rng.f32()).cos())
    };
    (0..length).map(draw).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    #[test]
    fn neighbouring_indices_give_unrelated_bits() {
        // 4096 uniform draws from 65535 values leave about 3970 distinct.
        for stride in [1, 64, 16384] {
            let values: HashSet<_> = (0..4096).map(|index| super::bits16(index * stride)).collect();
            assert!(values.len() > 3900, "{} at stride {stride}", values.len());
        }
    }
}
