//! The layouts of scales, for a format that is chosen at run time.

use crate::base::error::Error;
use crate::dynamic::{DynLayout, DynOperand, call};
use crate::notation::functions;

macro_rules! constructors {
    ($($name:ident($($x:ident),*);)*) => {$(
        #[doc = concat!("[`", stringify!($name), "`](fn@crate::", stringify!($name), "), with a refusal as an error.")]
        pub fn $name($($x: impl DynOperand),*) -> Result<Self, Error> {
            call(&functions::$name, [$($x.tree()),*]).map(DynLayout)
        }
    )*};
}

/// The layouts of [`scale`](crate::scale). A `major` is [`MN_MAJOR`](super::MN_MAJOR) or
/// [`K_MAJOR`](super::K_MAJOR).
impl DynLayout {
    constructors! {
        blockwise_sfa(block, major, problem);
        blockwise_sfb(block, major, problem);
        blockwise_smem_sfa(block, major, tile);
        blockwise_smem_sfb(block, major, tile);
        block_scaled_atom(vector, major);
        block_scaled_sfa(vector, problem);
        block_scaled_sfb(vector, problem);
        block_scaled_sfd(vector, major, problem);
        block_scaled_smem_sfa(vector, mma, tile);
        block_scaled_smem_sfb(vector, mma, tile);
        block_scaled_tmem_sfa(vector, mma, tile);
        block_scaled_tmem_sfb(vector, mma, tile);
    }
}
