//! The descriptor by which `wgmma` or `tcgen05` finds an operand in shared memory.

use super::swizzle::{Advice, SwizzleMode};
use crate::base::error::{Error, Why};
use crate::base::xor::Xor;
use crate::search::{Budget, Finding, FlatLayout, Flaw, Leaf};
use core::fmt;

/// The bytes that a descriptor's fields can count.
const REACH: i64 = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    Wgmma,
    Tcgen05,
}

/// The mode of an operand that runs along a line of shared memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Major {
    /// M of A, or N of B.
    MN,
    /// K.
    K,
}

/// Where `wgmma` or `tcgen05` finds one operand. All its numbers are bytes.
#[doc(alias("GmmaDescriptor", "SmemDescriptor"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MatrixDescriptor {
    family: Family,
    /// The instruction carries this, and not the 64 bits.
    pub major: Major,
    /// The hardware applies it to the final address.
    pub swizzle: SwizzleMode,
    /// From the start of the buffer to the element (0, 0), before the swizzle.
    pub start: i64,
    /// The leading dimension's offset.
    pub leading: i64,
    /// The stride dimension's offset.
    pub stride: i64,
    end: i64,
}

/// The 64 bits that an instruction takes. They print as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DescriptorBits(pub u64);

impl Family {
    const fn reads(self, bits: i64, major: Major) -> bool {
        matches!(
            (self, major, bits),
            (_, Major::K, 8 | 16 | 32)
                | (_, _, 16)
                | (Family::Tcgen05, Major::K, 4)
                | (Family::Tcgen05, _, 8 | 32)
        )
    }
}

impl MatrixDescriptor {
    /// For `front + layout`. `major` is 0 for MN, and 1 for K.
    pub(crate) const fn of(
        family: Family,
        front: i64,
        layout: &FlatLayout,
        bits: i64,
        major: i64,
    ) -> Finding<Self> {
        let (major, along_mode) = match major {
            0 => (Major::MN, 0),
            1 => (Major::K, 1),
            _ => return Err(Flaw::new(Why::NotAMajor, 0, 0)),
        };
        let shape = attempt!(operand_shape(layout, bits, major));
        let needs_32_byte_units = matches!((major, bits), (Major::MN, 32));
        let mut advice = Advice { shape, bits, is_k_major: along_mode == 1, otherwise: None };
        if !family.reads(bits, major) {
            advice.is_k_major = true;
            if !family.reads(bits, Major::K) {
                advice.otherwise = Some("another width");
            }
            return Err(advice.flaw(Why::MajorOrWidth, bits, 0));
        } else if needs_32_byte_units {
            advice.otherwise = Some("`Layout_MN_SW128_32B_Atom`");
        }
        let swizzle = match SwizzleMode::of(layout.swizzle, bits) {
            Some(mode) if matches!(mode, SwizzleMode::SW128_32B) == needs_32_byte_units => mode,
            _ => return Err(advice.flaw(Why::NoSuchSwizzle, bits, 0)),
        };

        // The hardware's layout, in elements, with the two steps that it leaves free read off ours.
        let (line, lines) = (swizzle.line() * 8 / bits, swizzle.lines());
        let (length, count) = (shape[along_mode], shape[1 - along_mode]);
        let (plain, used) = (
            FlatLayout { swizzle: Xor::NONE, start: 0, ..*layout },
            if length < line { length } else { line },
        );
        let along = if length > line { plain.at(line * [1, shape[0]][along_mode]) } else { 0 };
        let across = if count > lines { plain.at(lines * [shape[0], 1][along_mode]) } else { 0 };
        let off_pattern = advice.flaw(Why::OffPattern, swizzle.period(), swizzle.line());
        if length % used != 0 {
            return Err(off_pattern);
        }
        let mut modes = [[(lines, line), (count / lines, across)]; 2];
        modes[along_mode] = [(used, 1), (length / used, along)];
        let start = attempt!(field("start", layout.start.saturating_add(front), &advice));
        let (along, across) =
            (attempt!(field("step", along, &advice)), attempt!(field("step", across, &advice)));
        attempt!(same_function(&plain, modes, &advice));

        let period = swizzle.period();
        let is_on_pattern = start % period + used * bits / 8 <= swizzle.line()
            && (along | across) % period == 0
            && front % (period * 8 / bits) == 0;
        if !is_on_pattern && !swizzle.is_none() {
            return Err(off_pattern);
        }
        let last_line = (count / lines - 1) * across + (lines - 1) * swizzle.line();
        let end = start + last_line + (length / used - 1) * along + used * bits / 8;
        if end > REACH {
            return Err(Flaw::new(Why::PastSharedMemory, end, 0));
        }
        let (leading, stride) = match (major, swizzle.is_none()) {
            (Major::K, false) => (16, across),
            (Major::MN, true) => (across, along),
            _ => (along, across),
        };
        Ok(MatrixDescriptor { family, major, swizzle, start, leading, stride, end })
    }

    pub(crate) const fn encode(&self, address: i64) -> Finding<DescriptorBits> {
        if address < 0 || address % self.swizzle.period() != 0 {
            return Err(Flaw::new(Why::BufferAddress, address, self.swizzle.period()));
        } else if address > REACH - self.end {
            return Err(Flaw::new(Why::PastSharedMemory, address.saturating_add(self.end), 0));
        }
        let fields = ((address + self.start) / 16) | (self.leading / 16) << 16 | (self.stride / 16) << 32;
        let code: u64 = [0, 6, 4, 2, 1][self.swizzle as usize];
        Ok(DescriptorBits(fields as u64 | (matches!(self.family, Family::Tcgen05) as u64) << 46 | code << 61))
    }

    /// The 64 bits, for a buffer at this shared address.
    ///
    /// # Errors
    /// Unless that is a multiple of the swizzle's period, and the operand still ends by 2¹⁸.
    pub fn bits(&self, address: i64) -> Result<DescriptorBits, Error> {
        let refused =
            |flaw: Flaw| Error::new("descriptor_bits", flaw.fault, format_args!("{self}, {address}"));
        self.encode(address).map_err(refused)
    }
}

const fn operand_shape(layout: &FlatLayout, bits: i64, major: Major) -> Finding<[i64; 2]> {
    if layout.rank != 2 {
        return Err(Flaw::new(Why::OperandRank, layout.rank as i64, 0));
    }
    let (rows, depth) = if layout.size == 0 { (0, 0) } else { (layout.extent(0), layout.extent(1)) };
    if depth.saturating_mul(bits) != 256 {
        return Err(Flaw::new(Why::OperandDepth, depth, bits));
    }
    let unit = if matches!(major, Major::MN) && bits < 16 { 128 / bits } else { 8 };
    if rows % unit != 0 || rows > 256 {
        Err(Flaw::new(Why::OperandRows, rows, unit))
    } else {
        Ok([rows, depth])
    }
}

/// A count of elements, in bytes.
const fn field(name: &str, elements: i64, advice: &Advice) -> Finding<i64> {
    let bits = elements.saturating_mul(advice.bits);
    match 0 <= bits && bits < 8 * REACH && bits % 128 == 0 {
        true => Ok(bits / 8),
        false => Err(advice.flaw(Why::DescriptorField, elements, 0).phrase(&[name], &[])),
    }
}

/// `modes` has the extent and stride of each of the hardware's leaves.
const fn same_function(ours: &FlatLayout, modes: [[(i64, i64); 2]; 2], advice: &Advice) -> Finding {
    let (mut hardware, mut leaf) = (FlatLayout::POINT, 0);
    while leaf < 4 {
        let (extent, stride) = modes[leaf / 2][leaf % 2];
        hardware.push(Leaf { extent, stride }, leaf / 2);
        leaf += 1;
    }
    let Err(flaw) = ours.same_function(&hardware, &mut Budget::compile_time()) else { return Ok(()) };
    let index = flaw.fault.numbers[0];
    Err(advice.flaw(Why::NotCanonical, hardware.at(index), ours.at(index)).coordinate(ours, index))
}

impl fmt::Display for MatrixDescriptor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let MatrixDescriptor { family, major, swizzle, start, leading, stride, .. } = self;
        let name = ["wgmma", "tcgen05"][*family as usize];
        write!(f, "{name}({major:?},{swizzle:?},start({start}),leading({leading}),stride({stride}))")
    }
}

impl fmt::Display for DescriptorBits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:#018x}", self.0)
    }
}
