//! Steps with large formulas, as a list in which each value is computed once.
//!
//! Written out, a formula can grow exponentially with the run-time leaves, and so would its code and the
//! names in its debug information. So no function here is generic in one: a constant lists the operations,
//! and an optimised build unrolls the loop over them.

use super::Faults;
use super::arithmetic::Division;
use super::graph::{Kind, Node};
use super::slots::Slot;
use crate::base::checked::Checked;
use crate::typed::unroll::{Count, unrolled};
use core::marker::PhantomData;
use core::mem::MaybeUninit;

#[derive(Clone, Copy)]
struct Instruction {
    kind: Kind,
    /// The instructions that gave its operands. An output has its own place second.
    operands: [u16; 3],
    /// The mode that a check blames.
    mode: Option<u8>,
}

struct Program<const ROOM: usize> {
    instructions: [Instruction; ROOM],
    len: usize,
}

/// A program in the making.
struct Listing<const ROOM: usize> {
    program: Program<ROOM>,
    /// An open hash table of the formulas so far: the identity of each, and its instruction.
    known: [Option<(u128, u16)>; ROOM],
    outputs: u16,
    skips_steps: bool,
}

impl<const ROOM: usize> Listing<ROOM> {
    /// Fills `ROOM` only if the steps do not fit.
    const fn of<S: Listed>() -> Program<ROOM> {
        let blank = Instruction { kind: Kind::Sequence, operands: [0; 3], mode: None };
        let program = Program { instructions: [blank; ROOM], len: 0 };
        let mut listing = Listing { program, known: [None; ROOM], outputs: 0, skips_steps: true };
        // rustc calls only so many deep. The outputs lead down in small steps, so their formulas go first.
        listing.add::<S::Outputs>(None);
        listing.skips_steps = false;
        listing.add::<S::Steps>(None);
        listing.program
    }

    /// Gives the instruction of a formula. Only a constant calls this, so it never becomes code.
    const fn add<N: Node>(&mut self, outer_mode: Option<u8>) -> u16 {
        if self.program.len == ROOM {
            return 0;
        }
        if let Some(identity) = N::IDENTITY
            && let Some((_, place)) = *self.entry(identity)
        {
            return place;
        }
        let mode = match (outer_mode, N::KIND) {
            (None, Kind::InMode(mode)) => Some(mode),
            _ => outer_mode,
        };
        let first = if N::OPERANDS > 0 { self.add::<N::First>(mode) } else { 0 };
        if let Kind::Output = N::KIND {
            self.push(None, Instruction { kind: N::KIND, operands: [first, self.outputs, 0], mode });
            self.outputs += !self.skips_steps as u16;
        }
        let second = if N::OPERANDS > 1 { self.add::<N::Second>(mode) } else { 0 };
        let third = if N::OPERANDS > 2 { self.add::<N::Third>(mode) } else { 0 };
        match N::KIND {
            Kind::Output | Kind::Sequence | Kind::InMode(_) => 0,
            kind => self.push(N::IDENTITY, Instruction { kind, operands: [first, second, third], mode }),
        }
    }

    const fn push(&mut self, identity: Option<u128>, instruction: Instruction) -> u16 {
        let place = self.program.len;
        if place == ROOM || identity.is_none() && self.skips_steps {
            return 0;
        }
        if let Some(identity) = identity {
            *self.entry(identity) = Some((identity, place as u16));
        }
        (self.program.instructions[place], self.program.len) = (instruction, place + 1);
        place as u16
    }

    /// The program must have room, so that the table has.
    const fn entry(&mut self, identity: u128) -> &mut Option<(u128, u16)> {
        let mut bucket = identity as usize % ROOM;
        while matches!(self.known[bucket], Some((other, _)) if other != identity) {
            bucket = (bucket + 1) % ROOM;
        }
        &mut self.known[bucket]
    }
}

/// Steps and the outputs among them, under a short name.
pub trait Listed {
    type Steps: Node;
    type Outputs: Node;
}

struct Fitted<S, const ROOM: usize>(PhantomData<S>);

#[allow(long_running_const_eval)]
impl<S: Listed, const ROOM: usize> Fitted<S, ROOM> {
    const PROGRAM: &'static Program<ROOM> = &Listing::of::<S>();
}

impl<S: Listed, const ROOM: usize> Count for Fitted<S, ROOM> {
    /// A longer program stays a loop.
    const COUNT: usize = if ROOM <= 2048 { Self::PROGRAM.len } else { 0 };
}

pub type Runner = unsafe fn(*const Slot, *mut Slot, &mut Faults);

/// Each of these leaves the steps to the next if they do not fit.
macro_rules! runners {
    ($($name:ident $room:literal $next:expr;)*) => {$(
        /// # Safety
        /// As for `StepsExt::run`.
        #[inline(always)]
        pub unsafe fn $name<S: Listed>(inputs: *const Slot, outputs: *mut Slot, faults: &mut Faults) {
            let run: Runner = const { if Fitted::<S, $room>::PROGRAM.len < $room { run::<S, $room> } else { $next } };
            // SAFETY: the caller's promise.
            unsafe { run(inputs, outputs, faults) }
        }
    )*};
}
runners! {
    run_listed 256 run_long::<S>;
    run_long 2048 run_longer::<S>;
    run_longer 8192 run_longest::<S>;
    run_longest 32768 panic!("this operation has too many run-time leaves; use a `DynLayout`");
}

/// It has a frame of its own in a debug build, where each copy would keep its room on the stack.
///
/// # Safety
/// As for `StepsExt::run`.
#[inline]
unsafe fn run<S: Listed, const ROOM: usize>(inputs: *const Slot, outputs: *mut Slot, faults: &mut Faults) {
    let (program, mut values) = (Fitted::<S, ROOM>::PROGRAM, MaybeUninit::<[Slot; ROOM]>::uninit());
    let values = values.as_mut_ptr().cast();
    let mut execute = |place: u32| {
        // SAFETY: the caller's promise, and the instructions come in order.
        unsafe {
            execute(&program.instructions[place as usize], place as usize, values, inputs, outputs, faults)
        }
    };
    unrolled::<Fitted<S, ROOM>>(&mut execute);
    (Fitted::<S, ROOM>::COUNT as u32..program.len as u32).for_each(execute);
}

/// # Safety
/// As for `StepsExt::run`, and `values` must hold those of the instructions before `place`, and have room.
#[inline(always)]
unsafe fn execute(
    instruction: &Instruction,
    place: usize,
    values: *mut Slot,
    inputs: *const Slot,
    outputs: *mut Slot,
    faults: &mut Faults,
) {
    // SAFETY: the caller's promise. A prepared divisor is an input, whose slot was copied whole.
    unsafe {
        let [a, b, c] = instruction.operands.map(|operand| values.add(operand.into()));
        (*values.add(place)).value = match instruction.kind {
            Kind::Constant(value) => Checked::new(value),
            Kind::Input(slot) => return values.add(place).copy_from_nonoverlapping(inputs.add(slot), 1),
            Kind::Applied(arithmetic, division) => {
                let (a, b) = match (division, (*a).value, (*b).value) {
                    (Division::None, a, b) => (a, b),
                    (Division::Wide, a, b) => a.divide(b, false),
                    (Division::Narrow, a, b) => a.divide(b, true),
                    (Division::Prepared, a, divisor) => (*b).reciprocal.assume_init().divide(a, divisor),
                };
                arithmetic.apply(a, b)
            }
            Kind::Blended => (*a).value.blend((*b).value, (*c).value),
            Kind::Check(why) => {
                let was_clean = faults.is_clean();
                faults.require((*a).value, why, [(*b).value.value, (*c).value.value]);
                return instruction.mode.into_iter().for_each(|mode| faults.locate(was_clean, mode));
            }
            Kind::Output => {
                let output = Slot { value: faults.admit((*a).value), reciprocal: (*a).reciprocal };
                return outputs.add(instruction.operands[1].into()).write(output);
            }
            Kind::Sequence | Kind::InMode(_) => return,
        };
    }
}
