//! The checks of an operation and the leaves of its result, as code.

use super::graph::Node;
use super::slots::Slot;
use super::twin::{Cause, Check, InMode, Int, NoSteps, Output, Steps, Then};
use super::{Faults, FormulaExt};

pub trait StepsExt: Node {
    /// As for a formula.
    const COST: u32;

    /// # Safety
    /// `inputs` must be the slots of the operands that the steps were made from, and `outputs` have
    /// room for the result's.
    unsafe fn run(inputs: *const Slot, outputs: *mut Slot, faults: &mut Faults);
}

impl StepsExt for NoSteps {
    const COST: u32 = 0;

    #[inline(always)]
    unsafe fn run(_: *const Slot, _: *mut Slot, _: &mut Faults) {}
}

impl<Condition: Int, C: Cause, A: Int, B: Int> StepsExt for Check<Condition, C, A, B> {
    const COST: u32 =
        Condition::Formula::COST.saturating_add(A::Formula::COST.saturating_add(B::Formula::COST));

    #[inline(always)]
    unsafe fn run(inputs: *const Slot, _: *mut Slot, faults: &mut Faults) {
        // SAFETY: the caller's promise.
        unsafe {
            let numbers = [A::Formula::value(inputs).value, B::Formula::value(inputs).value];
            faults.require(Condition::Formula::value(inputs), C::WHY, numbers);
        }
    }
}

impl<First: Steps, Second: Steps> StepsExt for Then<First, Second> {
    const COST: u32 = First::COST.saturating_add(Second::COST);

    #[inline(always)]
    unsafe fn run(inputs: *const Slot, outputs: *mut Slot, faults: &mut Faults) {
        // SAFETY: the caller's promise, and only the second has outputs.
        unsafe {
            First::run(inputs, outputs, faults);
            Second::run(inputs, outputs, faults);
        }
    }
}

impl<Checks: Steps, Mode: Int> StepsExt for InMode<Checks, Mode> {
    const COST: u32 = Checks::COST;

    #[inline(always)]
    unsafe fn run(inputs: *const Slot, outputs: *mut Slot, faults: &mut Faults) {
        let was_clean = faults.is_clean();
        // SAFETY: the caller's promise.
        unsafe { Checks::run(inputs, outputs, faults) };
        faults.locate(was_clean, Mode::VALUE as u8);
    }
}

impl<Leaf: Int, Later: Steps> StepsExt for Output<Leaf, Later> {
    const COST: u32 = Leaf::Formula::COST.saturating_add(Later::COST);

    #[inline(always)]
    unsafe fn run(inputs: *const Slot, outputs: *mut Slot, faults: &mut Faults) {
        // SAFETY: the caller's promise, and a prepared integer is an operand's leaf.
        unsafe {
            (*outputs).value = faults.admit(Leaf::Formula::value(inputs));
            if const { Leaf::IS_PREPARED } {
                (*outputs).reciprocal = (*inputs.add(Leaf::Formula::SLOT)).reciprocal;
            }
            Later::run(inputs, outputs.add(1), faults);
        }
    }
}
