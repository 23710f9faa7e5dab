//! The commonest static integers, each a type of its own, and tables of their arithmetic.
//!
//! `Int8` means what `Pos<U8>` does, and the two may be mixed. But rustc looks up a product of two such types in
//! two steps, where their bits take a dozen.

use crate::translate::{Members, integer, natural};

pub const SMALL: [u64; 21] =
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768];

/// What a function of two integers gives for small ones, if it has a table.
pub fn table(function: &str) -> Option<fn(u64, u64) -> String> {
    fn truth(holds: bool) -> String {
        integer(holds.into())
    }
    // A divisor of 0 counts as 1.
    Some(match function {
        "add" => |a, b| integer(a + b),
        "sub" => |a, b| if a < b { format!("Neg<{}>", natural(b - a)) } else { integer(a - b) },
        "mul" => |a, b| integer(a * b),
        "div" => |a, b| integer(a / b.max(1)),
        "div_up" => |a, b| integer(a.div_ceil(b.max(1))),
        "rem" => |a, b| integer(a % b.max(1)),
        "least" => |a, b| integer(a.min(b)),
        "greatest" => |a, b| integer(a.max(b)),
        "le" => |a, b| truth(a <= b),
        "eq" => |a, b| truth(a == b),
        "is" => |a, b| format!("B{}", u8::from(a == b)),
        "below" => |a, b| format!("B{}", u8::from(a < b)),
        _ => return None,
    })
}

/// Adds `function` to the integers' members. `by_bits_function` has all that its table lacks.
pub fn tabulate(
    members: &mut Members,
    function: &str,
    sort: &str,
    others: &[&String],
    entry: fn(u64, u64) -> String,
) {
    let mut add =
        |variant: Option<String>, text: String| *members.entry(("Int".into(), variant)).or_default() += &text;
    add(None, format!("type {function}<b_: Int,>: {sort};"));
    for &other in others {
        add(Some(other.clone()), format!("type {function}<b_: Int,> = by_bits_{function}<Self,b_,>;"));
    }
    for a in SMALL {
        let row = format!("{function}_from_{a}<>");
        add(None, format!("type {row}: {sort};"));
        add(Some(format!("Int{a}")), format!("type {function}<b_: Int,> = <b_ as Int>::{row};"));
        for b in SMALL {
            add(Some(format!("Int{b}")), format!("type {row} = {};", entry(a, b)));
        }
        for &other in others {
            let first = if other == "Neg" { format!("once_known<Int{a},F0,>") } else { format!("Int{a}") };
            add(Some(other.clone()), format!("type {row} = by_bits_{function}<{first},Self,>;"));
        }
    }
}
