//! A text buffer that works in constants, so that a failed build reads like a run-time error.

/// Up to `N` bytes; what does not fit is replaced by `...`.
#[derive(Clone, Copy)]
pub struct Text<const N: usize> {
    bytes: [u8; N],
    len: usize,
}

/// Room for a whole message.
pub type Message = Text<1024>;
/// Room for the operands in a message.
pub type Operands = Text<600>;

impl<const N: usize> Text<N> {
    pub const fn new() -> Self {
        Text { bytes: [0; N], len: 0 }
    }

    /// Bytes outside ASCII may be cut apart at the end; `as_str` drops such a tail.
    pub const fn byte(&mut self, byte: u8) {
        if self.len < N {
            self.bytes[self.len] = byte;
            self.len += 1;
        } else {
            (self.bytes[N - 3], self.bytes[N - 2], self.bytes[N - 1]) = (b'.', b'.', b'.');
        }
    }

    #[inline(never)]
    pub const fn word(&mut self, word: &str) {
        let mut index = 0;
        while index < word.len() {
            self.byte(word.as_bytes()[index]);
            index += 1;
        }
    }

    #[inline(never)]
    pub const fn number(&mut self, number: i64) {
        if number < 0 {
            self.byte(b'-');
        }
        let magnitude = number.unsigned_abs();
        let mut unit = 1;
        while magnitude / unit >= 10 {
            unit *= 10;
        }
        while unit > 0 {
            self.byte(b'0' + (magnitude / unit % 10) as u8);
            unit /= 10;
        }
    }

    pub const fn as_str(&self) -> &str {
        let mut len = self.len;
        loop {
            match core::str::from_utf8(self.bytes.split_at(len).0) {
                Ok(text) => return text,
                Err(error) => len = error.valid_up_to(),
            }
        }
    }
}

impl<const N: usize> core::fmt::Write for Text<N> {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        self.word(text);
        Ok(())
    }
}
