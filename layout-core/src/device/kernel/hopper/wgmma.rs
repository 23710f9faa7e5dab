//! The instruction `wgmma`, for every family and width.

use crate::device::atom_of::{AtomOf, Kind, is_same};
use crate::element::{BF16, E4M3, E5M2, Element, F16};
use crate::tables::member_name;
use crate::tensor::extent;
use crate::typed::Operand;
use crate::typed::atom::MmaAtom;

/// A thread's sums, of which an instruction uses the first so many words.
pub type Words = [u32; 128];

/// One of a family, as the row of the table and the atom's name give it.
#[derive(Clone, Copy)]
pub struct Instruction {
    pub n: usize,
    pub k: usize,
    pub has_a_in_registers: bool,
    /// `Element::FORMAT` of the sums, of A and of B.
    pub formats: [&'static str; 3],
    pub sum_bytes: usize,
    types: &'static str,
}

macro_rules! families {
    ($($shared:ident $registers:ident $k:tt $widths:ident $d:ident $a:ident $b:ident $types:literal;)*) => {
        &[$((
            [stringify!($shared), stringify!($registers)],
            Instruction {
                n: 0, k: $k, has_a_in_registers: false, formats: [<$d>::FORMAT, <$a>::FORMAT, <$b>::FORMAT],
                sum_bytes: size_of::<$d>(), types: $types,
            },
        ),)*]
    };
}
const FAMILIES: &[([&str; 2], Instruction)] = crate::tables::with_wgmma_families!(families);

impl Instruction {
    /// For a plan that is refused.
    pub const NONE: Instruction = Instruction { n: 8, ..FAMILIES[0].1 };

    /// That of the tiled MMA `P`. A user's atom may borrow a name, so its counts of values must agree too.
    pub const fn of<P: Operand>() -> Option<Self> {
        let Kind::Mma(name) = AtomOf::<P>::KIND else { return None };
        let values = [extent::<<AtomOf<P> as MmaAtom>::A, 1>(), extent::<<AtomOf<P> as MmaAtom>::B, 1>()];
        let n = 2 * extent::<<AtomOf<P> as MmaAtom>::C, 1>() as usize;
        each!(index, 0..2 * FAMILIES.len(), {
            let ((names, family), has_a_in_registers) = (&FAMILIES[index / 2], index % 2 == 1);
            let fits = values[0] as usize == if has_a_in_registers { family.k / 2 } else { 64 * family.k }
                && values[1] as usize == n * family.k;
            if fits
                && n.is_multiple_of(8)
                && n <= 256
                && is_same(member_name(names[index % 2], &[n]).as_str(), name)
            {
                return Some(Instruction { n, has_a_in_registers, ..*family });
            }
        });
        None
    }

    pub const fn words(&self) -> usize {
        self.n / 2 * self.sum_bytes / 4
    }

    /// The halves of its types, and what follows its predicate: the signs of A and B, and whether each is MN-major.
    #[cfg(target_arch = "nvptx64")]
    const fn spelled(&self, [a, b]: [bool; 2]) -> [u128; 3] {
        let (first, second) = self.types.split_at(self.types.len() / 2);
        let last = match (self.k, self.has_a_in_registers) {
            _ if is_same(self.formats[0], "i32") => "",
            (16, true) => [", 1, 1, 0", ", 1, 1, 1"][b as usize],
            (16, false) => {
                [", 1, 1, 0, 0", ", 1, 1, 0, 1", ", 1, 1, 1, 0", ", 1, 1, 1, 1"][2 * a as usize + b as usize]
            }
            _ => ", 1, 1",
        };
        [super::spelled(first), super::spelled(second), super::spelled(last)]
    }
}

/// An instruction as a type, from which `asm!` can take its constants.
pub trait Issued {
    const INSTRUCTION: Instruction;
    const IS_MN_MAJOR: [bool; 2];
}

/// A's descriptor, its registers, B's descriptor, and whether to add to the sums.
type Operands = (u64, [u32; 4], u64, bool);

/// # Safety
/// The whole warpgroup must reach the same call, after a `wgmma.fence`, with descriptors of its shared memory.
#[cfg(not(target_arch = "nvptx64"))]
pub unsafe fn issue<I: Issued>(sums: &mut Words, (a, registers, b, keep): Operands) {
    use crate::device::cpu::wgmma;
    let Instruction { n, formats, types, has_a_in_registers, .. } = I::INSTRUCTION;
    let instruction = wgmma::Instruction {
        formats,
        n,
        saturates: types.ends_with("satfinite"),
        is_mn_major: I::IS_MN_MAJOR,
    };
    wgmma::multiply(&instruction, [(!has_a_in_registers).then_some(a), Some(b)], registers, keep, sums);
}

/// A function for each count of words, which has those of the rows before it and its own as operands.
#[cfg(target_arch = "nvptx64")]
macro_rules! instructions {
    ([$($rows:tt)*] [$($earlier:tt)*] $name:ident $count:literal [$($own:tt)*] $($later:tt)*) => {
        instructions!([$($rows)* $name $count [$($earlier)* $($own)*]] [$($earlier)* $($own)*] $($later)*);
    };
    ([$($name:ident $count:literal $words:tt)*] $all:tt) => {
        $(
            #[inline(always)]
            unsafe fn $name<I: Issued>(sums: &mut Words, (a, registers, b, keep): Operands) {
                // SAFETY: the caller's promise.
                unsafe {
                    if const { I::INSTRUCTION.has_a_in_registers } {
                        instructions!(@ I sums $words b keep "{{{a0}, {a1}, {a2}, {a3}}}"
                            a0 = in(reg32) registers[0], a1 = in(reg32) registers[1], a2 = in(reg32) registers[2], a3 = in(reg32) registers[3])
                    } else {
                        instructions!(@ I sums $words b keep "{a}" a = in(reg64) a)
                    }
                }
            }
        )*

        /// # Safety
        /// As on a CPU.
        #[inline(always)]
        pub unsafe fn issue<I: Issued>(sums: &mut Words, operands: Operands) {
            let issue: unsafe fn(&mut Words, Operands) = const {
                match I::INSTRUCTION.words() {
                    $($count => $name::<I>,)*
                    _ => unreachable!(),
                }
            };
            // SAFETY: the caller's promise.
            unsafe { issue(sums, operands) }
        }
    };
    (@ $I:ident $sums:ident [$first:tt $($word:tt)*] $b:ident $keep:ident $text:literal $($a:tt)*) => {
        ptx!(
            needs!(wgmma),
            concat!(
                "{{ .reg .pred p; setp.ne.u32 p, {keep}, 0;\nwgmma.mma_async.sync.aligned.m64n{n}k{k}.$spell({first})$spell({second}) {{{0}",
                $(", {", $word, "}",)* "}}, ", $text, ", {b}, p$spell({last}); }}"
            ),
            inout(reg32) $sums[0], $(inout(reg32) $sums[$word],)* $($a)*, b = in(reg64) $b, keep = in(reg32) u32::from($keep),
            n = const $I::INSTRUCTION.n, k = const $I::INSTRUCTION.k,
            first = const $I::INSTRUCTION.spelled($I::IS_MN_MAJOR)[0],
            second = const $I::INSTRUCTION.spelled($I::IS_MN_MAJOR)[1],
            last = const $I::INSTRUCTION.spelled($I::IS_MN_MAJOR)[2],
            options(nostack)
        )
    };
}
#[cfg(target_arch = "nvptx64")]
instructions! { [] []
    with_2 2 [0 1]  with_4 4 [2 3]  with_6 6 [4 5]  with_8 8 [6 7]
    with_10 10 [8 9]  with_12 12 [10 11]  with_14 14 [12 13]  with_16 16 [14 15]
    with_18 18 [16 17]  with_20 20 [18 19]  with_22 22 [20 21]  with_24 24 [22 23]
    with_26 26 [24 25]  with_28 28 [26 27]  with_30 30 [28 29]  with_32 32 [30 31]
    with_34 34 [32 33]  with_36 36 [34 35]  with_38 38 [36 37]  with_40 40 [38 39]
    with_42 42 [40 41]  with_44 44 [42 43]  with_46 46 [44 45]  with_48 48 [46 47]
    with_50 50 [48 49]  with_52 52 [50 51]  with_54 54 [52 53]  with_56 56 [54 55]
    with_58 58 [56 57]  with_60 60 [58 59]  with_62 62 [60 61]  with_64 64 [62 63]
    with_68 68 [64 65 66 67]  with_72 72 [68 69 70 71]  with_76 76 [72 73 74 75]
    with_80 80 [76 77 78 79]  with_84 84 [80 81 82 83]  with_88 88 [84 85 86 87]
    with_92 92 [88 89 90 91]  with_96 96 [92 93 94 95]  with_100 100 [96 97 98 99]
    with_104 104 [100 101 102 103]  with_108 108 [104 105 106 107]  with_112 112 [108 109 110 111]
    with_116 116 [112 113 114 115]  with_120 120 [116 117 118 119]  with_124 124 [120 121 122 123]
    with_128 128 [124 125 126 127]
}
