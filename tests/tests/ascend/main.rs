//! Ascend's layouts against formulas that share no code with them.

mod compiled;
mod offsets;
mod predicates;
mod refusals;
mod strides;
mod tensors;
mod tiles;
mod typed;

use layout_dsl::{DynLayout, DynValue, eval};

const BITS: [i64; 5] = [4, 8, 16, 32, 64];
const MATRIX_TAGS: [&str; 9] =
    ["RowMajor", "ColumnMajor", "zN", "nZ", "zZ", "nN", "L0C", "Weight4BitnZ", "zNUnAlign"];

struct Random(u64);

impl Random {
    fn below(&mut self, end: i64) -> i64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as i64 % end
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as i64) as usize]
    }

    /// `n` in the notation, static or not.
    fn leaf(&mut self, n: i64) -> String {
        if self.below(2) == 0 { format!("{n}") } else { format!("{{{n}}}") }
    }

    fn tuple(&mut self, entries: &[i64]) -> String {
        format!("({})", entries.iter().map(|&n| self.leaf(n)).collect::<Vec<_>>().join(","))
    }

    /// A matrix of any tag and element, and its rows and columns.
    fn matrix(&mut self) -> (DynLayout, [i64; 2]) {
        let (tag, bits) = (self.pick(&MATRIX_TAGS), self.pick(&BITS));
        let (r, c) = (1 + self.below(150), 1 + self.below(150));
        (parse(&format!("ascend({tag},{bits},{},{})", self.leaf(r), self.leaf(c))), [r, c])
    }
}

fn parse(text: &str) -> DynLayout {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn value(text: &str) -> DynValue {
    eval(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn origin(layout: &DynLayout) -> Vec<i64> {
    layout.origin_shape().to_integers().unwrap()
}

fn round_up(n: i64, unit: i64) -> i64 {
    (n + unit - 1) / unit * unit
}
