//! Runs a layout backwards: which coordinates have this offset?

use super::Result;
use super::expression::refusal;
use crate::Why;
use alloc::vec::Vec;
use core::cmp::Reverse;

/// One picture, or one question, may take this many steps.
const STEPS: i64 = 1 << 24;

#[derive(Clone, Copy, Debug)]
pub struct Leaf {
    pub extent: i64,
    pub stride: i64,
}

pub fn offset_at(leaves: &[Leaf], mut index: i64) -> i64 {
    let mut offset = 0;
    for leaf in leaves {
        offset += index % leaf.extent * leaf.stride;
        index /= leaf.extent;
    }
    offset
}

struct Digit {
    extent: i128,
    stride: i128,
    /// What one step adds to the 1-D index.
    weight: i64,
    /// The lowest and the highest sum of the digits after this one.
    rest: [i128; 2],
}

/// Tries the longest strides first, so that strides which nest leave no choice.
pub struct Search {
    digits: Vec<Digit>,
    steps_left: i64,
}

impl Search {
    /// The leaves are those of a layout that is not empty.
    pub fn new(leaves: &[Leaf]) -> Self {
        let (mut digits, mut weight) = (Vec::new(), 1);
        for &Leaf { extent, stride } in leaves.iter().filter(|leaf| leaf.extent > 1) {
            digits.push(Digit { extent: extent.into(), stride: stride.into(), weight, rest: [0; 2] });
            weight *= extent;
        }
        digits.sort_by_key(|digit| Reverse((digit.stride.abs(), digit.weight)));
        let mut rest = [0; 2];
        for digit in digits.iter_mut().rev() {
            digit.rest = rest;
            rest[usize::from(digit.stride > 0)] += (digit.extent - 1) * digit.stride;
        }
        Search { digits, steps_left: STEPS }
    }

    /// At most `limit` of the 1-D indices that have this offset, in rising order.
    pub fn indices(&mut self, offset: i128, limit: usize) -> Result<Vec<i64>> {
        let mut found = Vec::new();
        self.descend(0, offset, 0, limit, &mut found)?;
        found.sort_unstable();
        Ok(found)
    }

    fn descend(
        &mut self,
        level: usize,
        left: i128,
        index: i64,
        limit: usize,
        found: &mut Vec<i64>,
    ) -> Result<()> {
        let Some(&Digit { extent, stride, weight, rest: [lowest, highest] }) = self.digits.get(level) else {
            found.extend((left == 0).then_some(index));
            return Ok(());
        };
        let (least, most) =
            if stride < 0 { (lowest - left, highest - left) } else { (left - highest, left - lowest) };
        let (first, last) = match stride.abs() {
            0 if left == 0 => (0, extent),
            0 => return Ok(()),
            step => (-(-least).div_euclid(step), most.div_euclid(step)),
        };
        for digit in first.max(0)..=last.min(extent - 1) {
            if found.len() == limit {
                break;
            }
            self.steps_left -= 1;
            if self.steps_left < 0 {
                return Err(refusal("owners", Why::SearchLimit, [STEPS, 0], "..."));
            }
            self.descend(level + 1, left - digit * stride, index + digit as i64 * weight, limit, found)?;
        }
        Ok(())
    }
}
