//! Integer operands that a refusal calls by name.

use super::*;

// Places in `PARAMETERS`, in `error/fault.rs`.
pub const ROWS: Int = int(0);
pub const COLUMNS: Int = int(1);
pub const BATCHES: Int = int(2);
pub const BATCH_STRIDE: Int = int(3);
pub const CHANNEL_GROUPS: Int = int(4);
pub const HEIGHT: Int = int(5);
pub const WIDTH: Int = int(6);
pub const KERNEL_HEIGHT: Int = int(7);
pub const KERNEL_WIDTH: Int = int(8);
pub const OUTPUT_CHANNELS: Int = int(9);

pub fn named_extent(operand: &Tree, name: Int) -> Result<Int> {
    require(truth(is_integer(operand)), Why::ParameterNotInteger, 0, name)?;
    require(le(0, number(operand)), Why::ParameterNegative, number(operand), name)?;
    Ok(number(operand))
}
