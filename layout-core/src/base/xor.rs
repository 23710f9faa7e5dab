//! A swizzle on plain integers.

/// Moves the bits of `mask` down by `down` or up by `up`, and XORs them in. It is its own inverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Xor {
    mask: i64,
    down: u32,
    up: u32,
}

impl Xor {
    pub const NONE: Xor = Xor { mask: 0, down: 0, up: 0 };

    /// `Sw<bits,base,shift>`, which the algebra has accepted.
    pub const fn new(bits: i64, base: i64, shift: i64) -> Self {
        let (down, up) = if shift < 0 { (0, -shift) } else { (shift, 0) };
        match bits {
            0 => Xor::NONE,
            _ => Xor { mask: ((1 << bits) - 1) << (base + down), down: down as u32, up: up as u32 },
        }
    }

    #[inline]
    pub const fn is_none(self) -> bool {
        self.mask == 0
    }

    /// `==`, for constants.
    pub const fn is(self, other: Xor) -> bool {
        self.mask == other.mask && self.down == other.down && self.up == other.up
    }

    /// The bits that `offset` flips.
    #[inline]
    pub const fn flips(self, offset: i64) -> i64 {
        (offset & self.mask) >> self.down << self.up
    }

    #[inline]
    pub const fn apply(self, offset: i64) -> i64 {
        offset ^ (offset & self.mask) >> self.down << self.up
    }

    /// `apply` in 32 bits, which must hold all that are `touched`.
    #[inline]
    pub const fn apply_to_word(self, offset: u32) -> u32 {
        offset ^ (offset & self.mask as u32) >> self.down << self.up
    }

    /// The bits that are read or flipped.
    pub const fn touched(self) -> i64 {
        self.mask | self.flips(-1)
    }

    /// Adding a multiple of this to an offset adds the same to its image.
    pub const fn period(self) -> i64 {
        1 << (i64::BITS - self.touched().leading_zeros())
    }

    /// An offset stays within its aligned block of this many.
    pub const fn block(self) -> i64 {
        1 << (i64::BITS - self.flips(-1).leading_zeros())
    }
}
