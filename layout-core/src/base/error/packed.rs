//! The operands of an `Error`, at half a byte a character.
//!
//! This keeps `Error` under the 128 bytes at which clippy warns every caller that returns one.

use super::text::Operands;

const COMMON: &[u8; 14] = b"0123456789(),:";
/// The next two nibbles are any byte.
const ESCAPE: u8 = 14;
const END: u8 = 15;
const NIBBLES: usize = 152;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Packed([u8; NIBBLES / 2]);

impl Packed {
    pub const fn new(text: &str) -> Self {
        let mut packed = Packed([END << 4 | END; NIBBLES / 2]);
        let (mut rest, mut at) = (text.as_bytes(), 0);
        while let [byte, tail @ ..] = rest {
            let mut code = 0;
            while code < COMMON.len() && COMMON[code] != *byte {
                code += 1;
            }
            // The last nibble is kept for the mark of a cut: an escape with nothing after it.
            let needed = if code < COMMON.len() { 1 } else { 3 };
            if at + needed >= NIBBLES {
                packed.set(NIBBLES - 1, ESCAPE);
                break;
            }
            packed.set(at, code as u8);
            if needed == 3 {
                packed.set(at + 1, *byte >> 4);
                packed.set(at + 2, *byte & 15);
            }
            (rest, at) = (tail, at + needed);
        }
        packed
    }

    pub const fn unpack(&self) -> Operands {
        let (mut text, mut at) = (Operands::new(), 0);
        while at < NIBBLES - 1 && self.get(at) != END {
            if self.get(at) == ESCAPE {
                text.byte(self.get(at + 1) << 4 | self.get(at + 2));
                at += 3;
            } else {
                text.byte(COMMON[self.get(at) as usize]);
                at += 1;
            }
        }
        if self.get(NIBBLES - 1) == ESCAPE {
            text.word("...");
        }
        text
    }

    const fn get(&self, at: usize) -> u8 {
        self.0[at / 2] >> (at % 2 * 4) & 15
    }

    const fn set(&mut self, at: usize, nibble: u8) {
        let shift = at % 2 * 4;
        self.0[at / 2] = self.0[at / 2] & !(15 << shift) | nibble << shift;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_prefix_comes_back_whole_or_marked_as_cut() {
        let long = "Sw<3,3,3> o 0 o ((8,16),({32},2)):((32,256),(1,-4096)), ".repeat(4);
        let mut cut = 0;
        for end in 0..long.len() {
            let text = Packed::new(&long[..end]).unpack();
            match text.as_str().strip_suffix("...") {
                Some(start) => {
                    assert!(end > 80 && long[..end - 1].starts_with(start));
                    cut += 1;
                }
                None => assert_eq!(text.as_str(), &long[..end]),
            }
        }
        assert!(cut > 0);
    }
}
