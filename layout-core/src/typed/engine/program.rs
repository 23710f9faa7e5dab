//! Steps with large formulas, as a list in which each value is computed once.
//!
//! Written out, a formula can grow exponentially with the run-time leaves, and so would its code and the
//! names in its debug information. So no function here is generic in one: a constant lists the operations,
//! and an optimised build unrolls the loop over them.

use super::Faults;
use super::arithmetic::{Arithmetic, Division};
use super::slots::Slot;
use crate::base::checked::Checked;
use crate::base::error::Why;
use crate::typed::unroll::{Count, unrolled};
use core::marker::PhantomData;
use core::mem::MaybeUninit;

#[derive(Clone, Copy)]
pub enum Kind {
    Constant(i64),
    Input(usize),
    Applied(Arithmetic, Division),
    Blended,
    Check(Why),
    Output,
    Sequence,
    InMode(u8),
}

/// A formula or a step, as data.
pub struct Node {
    kind: Kind,
    /// They are static. Behind a reference, rustc would check them all again for each node above them.
    operands: *const [&'static Node],
    /// Tells formulas apart, as a `TypeId` would: a constant can compare neither those nor addresses.
    identity: u128,
}

impl Node {
    pub const fn new(kind: Kind, operands: &'static [&'static Node]) -> Node {
        const fn mixed(so_far: u128, next: u128) -> u128 {
            const ODD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
            let once = (so_far.rotate_left(41) ^ next).wrapping_mul(ODD);
            let twice = (once ^ once >> 64).wrapping_mul(ODD);
            twice ^ twice >> 64
        }
        let mut identity = match kind {
            Kind::Constant(value) => mixed(1, value as u64 as u128),
            Kind::Input(slot) => mixed(2, slot as u128),
            Kind::Applied(arithmetic, division) => mixed(3, (arithmetic as u128) << 8 | division as u128),
            _ => mixed(4, 0),
        };
        let mut rest = operands;
        while let [operand, later @ ..] = rest {
            (identity, rest) = (mixed(identity, operand.identity), later);
        }
        Node { kind, operands, identity }
    }
}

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

/// No operand within the limits nests its formulas deeper.
const MOST_DEPTH: usize = 1024;

impl<const ROOM: usize> Program<ROOM> {
    /// Fills `ROOM` only if the steps do not fit.
    const fn of(steps: &'static Node) -> Self {
        let blank = Instruction { kind: Kind::Sequence, operands: [0; 3], mode: None };
        let mut program = Program { instructions: [blank; ROOM], len: 0 };
        // An open hash table of the formulas so far, and their instructions.
        let mut known = [(0, u16::MAX); ROOM];
        // For each node on the way down: what it will be, and how many of its operands are done.
        let mut path = [(steps, blank, 0); MOST_DEPTH];
        let (mut depth, mut outputs) = (1, 0);
        while depth > 0 && program.len < ROOM {
            let (node, mut instruction, done) = path[depth - 1];
            let is_formula =
                matches!(node.kind, Kind::Constant(_) | Kind::Input(_) | Kind::Applied(..) | Kind::Blended);
            let mut bucket = node.identity as usize % ROOM;
            while known[bucket].1 != u16::MAX && known[bucket].0 != node.identity {
                bucket = (bucket + 1) % ROOM;
            }
            let mut place = known[bucket].1;
            if !is_formula || place == u16::MAX {
                // SAFETY: `Node::new` took a static reference.
                let operands = unsafe { &*node.operands };
                if done < operands.len() {
                    let mode = match (instruction.mode, node.kind) {
                        (None, Kind::InMode(mode)) => Some(mode),
                        (outermost, _) => outermost,
                    };
                    path[depth] = (operands[done], Instruction { mode, ..blank }, 0);
                    depth += 1;
                    continue;
                }
                if let Kind::Output = node.kind {
                    (instruction.operands[1], outputs) = (outputs, outputs + 1);
                }
                place = program.len as u16;
                if is_formula {
                    known[bucket] = (node.identity, place);
                }
                program.instructions[program.len] = Instruction { kind: node.kind, ..instruction };
                program.len += !matches!(node.kind, Kind::Sequence | Kind::InMode(_)) as usize;
            }
            depth -= 1;
            if depth > 0 {
                let (_, parent, done) = &mut path[depth - 1];
                parent.operands[*done] = place;
                *done += 1;
            }
        }
        program
    }
}

/// Steps, under a short name.
pub trait Listed {
    const STEPS: &'static Node;
}

struct Fitted<S, const ROOM: usize>(PhantomData<S>);

#[allow(long_running_const_eval)]
impl<S: Listed, const ROOM: usize> Fitted<S, ROOM> {
    const PROGRAM: &'static Program<ROOM> = &Program::of(S::STEPS);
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
