//! Shuffles and votes.

use crate::element::Plain;
use core::mem::transmute_copy;

/// Sends each word of `value` through `exchange`.
#[inline(always)]
fn by_words<T: Plain>(value: T, exchange: impl Fn(u32) -> u32) -> T {
    const { assert!(size_of::<T>() <= 16, "a shuffle moves 16 bytes at most") };
    let mut words = [0u32; 4];
    // SAFETY: `T` is plain bits, and fits in the words.
    unsafe {
        words.as_mut_ptr().cast::<T>().write_unaligned(value);
        let word = |n: usize| if 4 * n < size_of::<T>() { exchange(words[n]) } else { 0 };
        transmute_copy(&[word(0), word(1), word(2), word(3)])
    }
}

macro_rules! shuffles {
    ($($(#[$doc:meta])* $name:ident($by:ident) = $mode:literal $bound:literal, |$lane:ident| $source:expr;)*) => {$(
        $(#[$doc])*
        ///
        #[doc = concat!("Only the low five bits of `", stringify!($by), "` count. It needs ", needs!(warp_sync), ".")]
        #[inline(always)]
        #[track_caller]
        pub fn $name<T: Plain>(value: T, $by: u32) -> T {
            on_cpu!({
                let (values, $lane, $by) = (cpu::across_warp(stringify!($name), value), super::lane(), $by % 32);
                values.get($source as usize).copied().unwrap_or(value)
            });
            by_words(value, #[inline(always)] |mut word| {
                // SAFETY: the launch's promise; it touches only registers.
                unsafe {
                    ptx!(needs!(warp_sync), concat!("shfl.sync.", $mode, ".b32 {0}, {0}, {1}, ", $bound, ", -1;"), inout(reg32) word, in(reg32) $by, options(nomem, nostack))
                };
                word
            })
        }
    )*};
}
shuffles! {
    /// The `value` of the lane `from`.
    #[doc(alias("__shfl_sync", "shfl.sync", "shuffle_sync"))]
    shuffle(from) = "idx" 31, |lane| from;
    /// The `value` of the lane whose number differs from this one's in the bits of `mask`.
    #[doc(alias("__shfl_xor_sync", "shuffle_sync_bfly"))]
    shuffle_xor(mask) = "bfly" 31, |lane| lane ^ mask;
    /// The `value` of the lane that is `distance` below this one, or its own if there is none.
    #[doc(alias = "__shfl_up_sync")]
    shuffle_up(distance) = "up" 0, |lane| lane.wrapping_sub(distance);
    /// The `value` of the lane that is `distance` above this one, or its own if there is none.
    #[doc(alias = "__shfl_down_sync")]
    shuffle_down(distance) = "down" 31, |lane| lane + distance;
}

/// The `vote` of each lane, as the bit of its number.
#[doc = concat!("It needs ", needs!(warp_sync), ".")]
#[doc(alias("__ballot_sync", "vote.sync"))]
#[inline(always)]
#[track_caller]
pub fn ballot(vote: bool) -> u32 {
    on_cpu!(cpu::across_warp("ballot", vote).iter().rfold(0, |bits, &vote| bits << 1 | u32::from(vote)));
    let bits: u32;
    // SAFETY: the launch's promise; it touches only registers.
    unsafe {
        ptx!(needs!(warp_sync), "{{ .reg .pred p; setp.ne.u32 p, {1}, 0;\nvote.sync.ballot.b32 {0}, p, -1; }}", out(reg32) bits, in(reg32) u32::from(vote), options(nomem, nostack))
    };
    bits
}

/// Whether any lane of the warp votes yes.
#[doc(alias = "__any_sync")]
#[inline(always)]
#[track_caller]
pub fn any(vote: bool) -> bool {
    ballot(vote) != 0
}

/// Whether all lanes of the warp vote yes.
#[doc(alias = "__all_sync")]
#[inline(always)]
#[track_caller]
pub fn all(vote: bool) -> bool {
    ballot(vote) == u32::MAX
}
