//! The steps of a typed walk, in the same order, but for those that lie past an edge.

use super::flat::{Flat, Flatten};
use crate::tensor::walk::Step;
use crate::tensor::{MOST_DIGITS, Run};

pub struct Walker {
    layouts: [Flat; 2],
    edges: [Flat; 2],
    size: i64,
    /// The positions of a run's digits, in rising order and then 0s.
    digits: [i64; MOST_DIGITS],
    /// How far past its first index a run may have its first place that is inside.
    slack: i64,
    /// The indices from one run to the next, and the lowest digit that breaks this pattern, or 0.
    gap: i64,
    period: i64,
    /// The next step with its offsets under the swizzles, and how many steps are left in its line.
    next: Step,
    left: i64,
    strides: [i64; 2],
}

impl Walker {
    /// The layouts and edges must all have `size`. With no `slack`, only steps whose first place is
    /// inside both edges are taken.
    pub fn new(
        layouts: [&dyn Flatten; 2],
        edges: [Option<&dyn Flatten>; 2],
        size: i64,
        run: &Run,
        slack: i64,
    ) -> Walker {
        let mut walker = Walker {
            layouts: [Flat::BLANK; 2],
            edges: [Flat::BLANK; 2],
            size,
            digits: run.rising(),
            slack,
            gap: 1,
            period: 0,
            next: Step { index: 0, offsets: [0; 2] },
            left: 0,
            strides: [0; 2],
        };
        for side in 0..2 {
            walker.layouts[side].load(layouts[side]);
            if let Some(edge) = edges[side] {
                walker.edges[side].load(edge);
            }
        }
        for &position in &walker.digits {
            if position != walker.gap {
                walker.period = position;
                break;
            }
            walker.gap *= 2;
        }
        walker.strides = [0, 1].map(|side| walker.layouts[side].leaves[0].stride.wrapping_mul(walker.gap));
        walker
    }

    /// Finds the next steps whose offsets are evenly spaced, if any step is left.
    fn start_line(&mut self) -> bool {
        let mut index = self.next.index;
        'search: while index < self.size {
            // A run starts where all its digits are 0.
            let mut digit = 0;
            while digit < self.digits.len() && self.digits[digit] != 0 {
                let position = self.digits[digit];
                if index / position % 2 == 1 {
                    index += position - index % position;
                    continue 'search;
                }
                digit += 1;
            }
            let mut length = self.layouts[0].line(index).min(self.layouts[1].line(index));
            if self.period != 0 {
                length = length.min(self.period - index % self.period);
            }
            for edge in &self.edges {
                let inside = if edge.axes == 0 { length } else { edge.inside(index) };
                if inside == 0 {
                    match edge.next_inside(index, self.size) {
                        end if end == self.size => return false,
                        next if next - self.slack > index => {
                            index = next - self.slack;
                            continue 'search;
                        }
                        _ => {}
                    }
                }
                length = length.min(inside);
            }
            self.next =
                Step { index, offsets: [self.layouts[0].offset(index), self.layouts[1].offset(index)] };
            self.left = (length - 1).max(0) / self.gap + 1;
            return true;
        }
        false
    }

    #[inline]
    pub fn step(&mut self) -> Option<Step> {
        if self.left == 0 && !self.start_line() {
            return None;
        }
        let Step { index, offsets: [a, b] } = self.next;
        self.left -= 1;
        self.next.index = index + self.gap;
        self.next.offsets = [a.wrapping_add(self.strides[0]), b.wrapping_add(self.strides[1])];
        Some(Step { index, offsets: [self.layouts[0].swizzle.apply(a), self.layouts[1].swizzle.apply(b)] })
    }
}

/// A whole walk, for a debug build, which so has one copy of the loop and of its large frame.
pub fn each_step(layouts: [&dyn Flatten; 2], size: i64, run: &Run, visit: &mut dyn FnMut(Step)) {
    let mut walker = Walker::new(layouts, [None; 2], size, run, 0);
    while let Some(step) = walker.step() {
        visit(step);
    }
}

/// The same, with the two offsets of each place that is inside both edges.
pub fn each_place(
    layouts: [&dyn Flatten; 2],
    edges: [Option<&dyn Flatten>; 2],
    size: i64,
    visit: &mut dyn FnMut([i64; 2]),
) {
    let mut walker = Walker::new(layouts, edges, size, &Run::SINGLE, 0);
    while let Some(step) = walker.step() {
        visit(step.offsets);
    }
}
