//! The table that ties `Const<N>` to typenum's integers, in both directions.

use crate::small::SMALL;
use std::collections::BTreeSet;
use std::fmt::Write;

/// 0 to `dense`, and 1 to 64 times any power of two, below 2^32. Half of a listed number is listed,
/// so a natural can be looked up bit by bit.
fn listed(dense: u64) -> BTreeSet<u64> {
    let round = (1..=64u64).flat_map(|n| (0..32).map(move |shift| n << shift));
    (0..=dense).chain(round).filter(|&n| n < 1 << 32).collect()
}

/// Starts from typenum's own aliases, since most of the table's text would be these types.
fn unsigned(n: u64) -> String {
    match n {
        0..=1024 => format!("typenum::U{n}"),
        _ => format!("UInt<{},B{}>", unsigned(n / 2), n % 2),
    }
}

pub fn impls() -> String {
    let listed = listed(4096);
    let entry = |n: u64| match listed.contains(&n) {
        true => format!("Const<{n}>"),
        false => "Unlisted".into(),
    };
    let mut text = String::new();
    for &n in &listed {
        let unsigned = unsigned(n);
        let (even, odd) = (entry(2 * n), entry(2 * n + 1));
        let row = format!("({unsigned},{even},{odd})");
        let row = if SMALL.contains(&n) { format!("(twin::Int{n},{row})") } else { row };
        let _ = write!(
            text,
            "#[doc(hidden)] #[diagnostic::do_not_recommend] \
             impl Static for Const<{n}> {{ type Row = {row}; }}"
        );
    }
    text
}

/// rustc compares each pair of impls, so this table is the shorter one.
pub fn impls_for_u32() -> String {
    let row = |n| {
        format!("#[diagnostic::do_not_recommend] impl Widens for ConstU32<{n}> {{ type Same = Const<{n}>; }}")
    };
    listed(512).into_iter().map(row).collect()
}
