//! Gaussian elimination over F₂, on vectors that fit in a word.

/// All the XORs of the columns inserted so far.
#[derive(Clone, Copy)]
pub struct Span {
    /// At index `i`, a member whose highest set bit is `i`, or 0.
    members: [u64; 64],
    /// The pivot columns that XOR to each member, as a mask.
    recipes: [u64; 64],
    /// The columns that added nothing, as a mask.
    pub free: u64,
    pub rank: u32,
}

impl Span {
    #[inline(never)]
    pub const fn of(columns: &[u64]) -> Span {
        let mut span = Span { members: [0; 64], recipes: [0; 64], free: 0, rank: 0 };
        each!(column, 0..columns.len(), {
            span.insert(columns[column], 1 << column);
        });
        span
    }

    /// Adds a vector, which solutions will know as `label`.
    pub const fn insert(&mut self, vector: u64, label: u64) {
        let (rest, recipe) = self.reduce(vector);
        if rest == 0 {
            self.free |= label;
        } else {
            let top = rest.ilog2() as usize;
            (self.members[top], self.recipes[top]) = (rest, recipe ^ label);
            self.rank += 1;
        }
    }

    /// The one set of pivots that XOR to `vector`. It uses no later column than it must.
    pub const fn solve(&self, vector: u64) -> Option<u64> {
        match self.reduce(vector) {
            (0, recipe) => Some(recipe),
            _ => None,
        }
    }

    const fn reduce(&self, mut vector: u64) -> (u64, u64) {
        let mut recipe = 0;
        while vector != 0 {
            let top = vector.ilog2() as usize;
            if self.members[top] == 0 {
                break;
            }
            vector ^= self.members[top];
            recipe ^= self.recipes[top];
        }
        (vector, recipe)
    }

    /// The basis in rising order in which no member has another's highest bit: single bits,
    /// wherever the span has them.
    #[cfg(feature = "alloc")]
    #[inline]
    pub fn simplest_basis(&self) -> alloc::vec::Vec<u64> {
        let mut basis = alloc::vec::Vec::<u64>::new();
        for &member in self.members.iter().filter(|&&member| member != 0) {
            basis.push(basis.iter().fold(member, |member, lower| member.min(member ^ lower)));
        }
        basis
    }
}

/// The XOR of the columns that `mask` selects.
pub const fn combine(columns: &[u64], mut mask: u64) -> u64 {
    let mut sum = 0;
    while mask != 0 {
        sum ^= columns[mask.trailing_zeros() as usize];
        mask &= mask - 1;
    }
    sum
}
