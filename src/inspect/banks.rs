//! `layout banks`.

use super::expression::{Expression, layout_in};
use super::ownership::Instruction;
use super::{Options, Ownership, Result, counted, joined};
use crate::DynLayout;
use crate::validate::{BankConflicts, Sectors, bank_conflicts, find_swizzle, sectors};
use core::fmt::{self, Display};

/// What an access costs in NVIDIA's shared and global memory. It prints as `layout banks` does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Banks {
    /// From (thread, value) to an offset.
    pub access: DynLayout,
    /// The width of an element.
    pub element_bits: u32,
    /// The values that a thread moves in one instruction.
    pub vector: u32,
    /// The worst phase, if the offsets are in shared memory.
    pub conflicts: BankConflicts,
    /// If there are conflicts: the `(bits, base, shift)` of a swizzle that removes them, if one
    /// does. It takes the place of any that the layout has. The search may be past its
    /// [limit](crate::limits).
    pub swizzle: Result<Option<(u32, u32, i32)>>,
    /// The worst instruction, if the offsets are in global memory.
    pub sectors: Sectors,
}

/// Finds the bank conflicts and the coalescing of an access, by the model of [`bank_conflicts`].
///
/// The expression is a partition, whose thread does not matter, or a layout whose mode 0 is the
/// thread and whose other modes are its values.
///
/// ```
/// use layout_dsl::inspect::{Options, banks};
///
/// // Each thread reads 16 bytes of `f16` from its own row.
/// let rows = banks("(32,8):(64,1)", &Options::new())?;
/// assert_eq!((rows.vector, rows.conflicts.degree, rows.swizzle?), (8, 8, Some((3, 3, 3))));
/// assert_eq!(banks("Sw<3,3,3> o (32,8):(64,1)", &Options::new())?.conflicts.degree, 1);
/// # Ok::<(), layout_dsl::Error>(())
/// ```
///
/// # Errors
/// If the expression is refused or is neither of those, and as for [`bank_conflicts`].
pub fn banks(expression: impl Display, options: &Options) -> Result<Banks> {
    let expression = Expression::read(expression)?;
    let ownership = Ownership::of(&expression, options).transpose()?;
    let access = match (&ownership, expression.value.as_layout()) {
        (Some(ownership @ Ownership { memory: Some(memory), .. }), _) => ownership.access(memory)?,
        (None, Some(layout)) => layout,
        (None, None) if expression.value.as_placed().is_some() => layout_in(&expression.value)?,
        _ => {
            return Err(
                expression.expected("a partition of a layout, or a layout from (thread, value) to offsets")
            );
        }
    };
    let element_bits = expression.element_bits(options);
    let (most, is_exact) = match ownership.and_then(|ownership| ownership.instruction) {
        Some(Instruction { values, is_exact }) => (values, is_exact),
        None => (i64::MAX, false),
    };
    let is_whole =
        |&vector: &u32| i64::from(vector) <= most && bank_conflicts(&access, element_bits, vector).is_ok();
    let widest = || (1..8).rev().map(|log| 1 << log).find(is_whole);
    let vector =
        options.vector.or_else(|| if is_exact { most.try_into().ok() } else { widest() }).unwrap_or(1);
    let conflicts = bank_conflicts(&access, element_bits, vector)?;
    let swizzle = if conflicts.degree > 1 { find_swizzle(&access, element_bits, vector) } else { Ok(None) };
    Ok(Banks {
        sectors: sectors(&access, element_bits, vector)?,
        access,
        element_bits,
        vector,
        conflicts,
        swizzle,
    })
}

impl Display for Banks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Banks { access, element_bits, vector, conflicts, sectors, .. } = self;
        writeln!(f, "access    {access}")?;
        writeln!(f, "width     {} of {element_bits} bits a thread", counted((*vector).into(), "value"))?;
        if conflicts.degree == 1 {
            writeln!(f, "shared    no bank conflicts")?;
        } else {
            let BankConflicts { degree, bank, value, .. } = conflicts;
            let threads = joined(conflicts.threads(), ", ");
            writeln!(
                f,
                "shared    {degree}-way conflict: at value {value}, threads {threads} meet in bank {bank}"
            )?;
            match self.swizzle {
                Ok(Some((0, ..))) => writeln!(f, "remedy    remove the swizzle")?,
                Ok(Some((bits, base, shift))) if access.stride().is_none() => {
                    writeln!(f, "remedy    Sw<{bits},{base},{shift}>, in place of this swizzle")?;
                }
                Ok(Some((bits, base, shift))) => writeln!(f, "remedy    Sw<{bits},{base},{shift}>")?,
                Ok(None) => writeln!(f, "remedy    no swizzle helps; try padding")?,
                Err(error) => writeln!(f, "remedy    unknown: {error}")?,
            }
        }
        let verdict = if sectors.touched > sectors.needed { "not coalesced" } else { "coalesced" };
        let (touched, lines) =
            (counted(sectors.touched.into(), "sector"), counted(sectors.lines.into(), "line"));
        writeln!(f, "global    {verdict}: a warp touches {touched} in {lines}, and needs {}", sectors.needed)
    }
}
