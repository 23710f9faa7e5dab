//! What went wrong, apart from the operation and operands that it went wrong with.

use super::Why;
use super::text::Message;

/// Stands for a number that is known only at run time, in a message made at compile time.
pub const UNKNOWN: i64 = i64::MIN;

/// Ends each part of a witness. The parts stand before the operands, which are what gets cut short.
pub const END_OF_PART: u8 = 0x1f;

/// What `{name}` stands for, in the order of the constants in `algebra/parameters.rs`.
const PARAMETERS: &[&str] = &["rows", "cols", "n", "batch_stride", "c1", "h", "w", "kh", "kw", "cout"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fault {
    pub why: Why,
    /// The top-level mode at fault, if the operation went mode by mode.
    pub mode: Option<u8>,
    pub numbers: [i64; 2],
}

impl Fault {
    #[inline(always)]
    pub const fn new(why: Why, first: i64, second: i64) -> Self {
        Fault { why, mode: None, numbers: [first, second] }
    }

    /// `operation(operands): reason`. A syntax error is its reason alone, in which `{hint}` and
    /// `{text}` stand for the two.
    pub const fn message(&self, operation: &str, operands: &str) -> Message {
        let mut text = Message::new();
        let (witness, operands) = if self.why.is_syntax() { ("", operands) } else { split_witness(operands) };
        if !self.why.is_syntax() {
            let is_swizzle = matches!(operation.as_bytes(), b"Sw" | b"ByteSw");
            text.word(operation);
            text.word(if is_swizzle { "<" } else { "(" });
            text.word(operands);
            text.word(if is_swizzle { ">: " } else { "): " });
        }
        if let Some(mode) = self.mode {
            text.word("in mode ");
            text.number(mode as i64);
            text.word(", ");
        }
        let mut template = self.why.template().as_bytes();
        loop {
            template = match template {
                [b'{', slot @ (b'0' | b'1'), b'}', rest @ ..] => {
                    match self.numbers[(*slot - b'0') as usize] {
                        UNKNOWN => text.byte(b'?'),
                        number => text.number(number),
                    }
                    rest
                }
                [b'{', slot @ b'a'..=b'f', b'}', rest @ ..] => {
                    write_part(witness.as_bytes(), *slot - b'a', &mut text);
                    rest
                }
                [b'{', slot @ (b'h' | b't'), _, _, _, b'}', rest @ ..] => {
                    text.word(if *slot == b'h' { operation } else { operands });
                    rest
                }
                [b'{', b'n', b'a', b'm', b'e', b'}', rest @ ..] => {
                    text.word(PARAMETERS[self.numbers[1] as usize % PARAMETERS.len()]);
                    rest
                }
                [byte, rest @ ..] => {
                    text.byte(*byte);
                    rest
                }
                [] => return text,
            };
        }
    }
}

const fn split_witness(text: &str) -> (&str, &str) {
    let mut end = text.len();
    while end > 0 && text.as_bytes()[end - 1] != END_OF_PART {
        end -= 1;
    }
    text.split_at(end)
}

const fn write_part(mut witness: &[u8], mut index: u8, out: &mut Message) {
    while let [byte, rest @ ..] = witness {
        match (*byte, index) {
            (END_OF_PART, 0) => return,
            (END_OF_PART, _) => index -= 1,
            (byte, 0) => out.byte(byte),
            _ => {}
        }
        witness = rest;
    }
    out.byte(b'?');
}
