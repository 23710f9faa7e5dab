// Reasons that rooms share.

reasons! {
    base:
    NotAnInteger "expected an integer"
    NoSuchMode "there is no mode {0}: the rank is {1}"
    OutOfBounds "the coordinate {0} is outside an extent of {1}"
    NotPositive "expected a positive integer, not {0}"
    NotAPowerOfTwo "{0} is not a power of two"
    Overflow "a size, stride or offset does not fit in 64 bits"
    SwizzleNegative "a swizzle's bit count and base must not be negative, and one is {0}"
    SwizzleOverlaps "a swizzle of {0} bits needs a shift of at least {0}, not {1}"
    SwizzleTooWide "the swizzle reaches bit {0}, and offsets have 62"
    ElementLimit "{0} elements are past the limit of {1} that can be listed"
    LeafLimit "{0} leaves are past the limit of {1}"
    NotAMajor "the major mode must be `K` or `MN`"
}
