//! Runs a layout backwards: which coordinates have this offset?

use super::flat::CAPACITY;
use super::sums::Steps;
use super::{Budget, Finding, FlatLayout, Leaf};
use crate::base::error::Error;
use alloc::vec::Vec;

/// The steps for all questions to one search, which may be one for each cell of a picture.
const STEPS: u32 = 1 << 24;

/// Finds the 1-D indices that have an offset.
pub struct Search {
    steps: Steps,
    budget: Budget,
}

impl Search {
    /// The leaves are those of a layout that is not empty.
    pub fn new(leaves: &[Leaf]) -> Self {
        let mut layout = FlatLayout::POINT;
        leaves.iter().for_each(|&leaf| layout.push(leaf, 0));
        let mut steps = Steps::of(&layout);
        steps.prepare();
        Search { steps, budget: Budget::of(STEPS) }
    }

    /// At most `limit` of them, in rising order.
    pub fn indices(&mut self, offset: i128, limit: usize) -> Result<Vec<i64>, Error> {
        let Ok(target) = u64::try_from(offset - i128::from(self.steps.lowest)) else { return Ok(Vec::new()) };
        self.solutions(target, limit).map_err(|flaw| Error::from_text("owners", flaw.fault, "..."))
    }

    fn solutions(&mut self, target: u64, limit: usize) -> Finding<Vec<i64>> {
        let Search { steps, budget } = self;
        let (mut found, mut counts) = (Vec::new(), [0; CAPACITY]);
        let mut is_solved = steps.solve(steps.len, 0, target, &mut counts, budget)?;
        while is_solved && found.len() < limit {
            let moves = steps.steps[..steps.len].iter().zip(&counts);
            found.push(
                moves.fold(steps.lowest_index, |index, (step, &count)| index + count as i64 * step.weight),
            );
            is_solved = found.len() < limit && steps.solve_next(&mut counts, budget)?;
        }
        found.sort_unstable();
        Ok(found)
    }
}
