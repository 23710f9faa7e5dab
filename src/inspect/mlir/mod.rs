//! Triton's attributes, as MLIR prints them, rewritten as calls of the notation.

mod encodings;
mod syntax;

use super::Result;
use crate::limits::TEXT_LENGTH;
use crate::notation::{self, Span};
use alloc::string::{String, ToString};
use syntax::{Aliases, Cursor, Type};

/// What [`from_mlir`] gives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Translation {
    /// The expression, with a call in the place of each attribute.
    pub notation: String,
    /// The width of an element in the first type that states one.
    pub element_bits: Option<u32>,
}

/// Rewrites the attributes of Triton and of Intel's backend in an expression as calls of the notation.
/// Text that has none comes back as it is.
///
/// An attribute needs its tensor's shape. It stands in a `tensor<…>` or a `!ttg.memdesc<…>`, or else takes
/// `shape`, which is `128,64`, `128x64` or `tensor<128x64xf16>`. Aliases such as `#mma = …` may come first,
/// and if nothing follows them, the last is meant.
///
/// ```
/// use layout_dsl::inspect::from_mlir;
///
/// let text = "#mma = #ttg.nvidia_mma<{versionMajor = 2, versionMinor = 0, warpsPerCTA = [2, 2], instrShape = [16, 8]}>
///             tensor<64xf32, #ttg.slice<{dim = 1, parent = #mma}>>";
/// assert_eq!(from_mlir(text, None)?.notation, "sliced(nvidia_mma(2,(2,2),(16,8),(64,1)),1)");
/// # Ok::<(), layout_dsl::Error>(())
/// ```
///
/// # Errors
/// If an attribute is malformed, unknown, or lacks a shape or a key; has a key that is not understood; or is
/// refused by its function. [`Error::columns`](crate::Error::columns) says where.
pub fn from_mlir(text: &str, shape: Option<&str>) -> Result<Translation> {
    let unchanged = || Translation { notation: text.into(), element_bits: None };
    if text.len() > TEXT_LENGTH {
        return Ok(unchanged());
    }
    let given = shape.map(syntax::given_type).transpose()?;
    // Each character stays one, so columns stay too.
    let plain: String = text.chars().map(notation::plain).collect();
    let (mut cursor, mut aliases) = (Cursor::new(&plain), Aliases::new());
    let (mut done, mut last_alias, mut has_changed) =
        (Translation { notation: String::new(), element_bits: None }, None, false);
    let write = |done: &mut Translation, encoding: Cursor, ty: Option<&Type>, aliases: &Aliases| {
        done.notation += &encodings::call(encoding, ty, aliases)?;
        done.element_bits = done.element_bits.or(ty.and_then(|ty| ty.element_bits));
        Result::Ok(())
    };
    // The evaluator refuses what has grown past the limit.
    while !cursor.rest().is_empty() && done.notation.len() <= TEXT_LENGTH {
        if let Some(name) = cursor.definition() {
            last_alias = Some(cursor);
            aliases.insert(name, cursor);
            cursor.skip_attribute()?;
        } else if cursor.is_at_type() {
            let (ty, encoding) = cursor.encoded_type()?;
            write(&mut done, encoding, Some(&ty), &aliases)?;
        } else if cursor.is_at_attribute(&aliases) {
            write(&mut done, cursor, given.as_ref(), &aliases)?;
            cursor.skip_attribute()?;
        } else {
            done.notation += cursor.other();
            continue;
        }
        has_changed = true;
    }
    if let Some(encoding) = last_alias.filter(|_| notation::is_blank(&done.notation)) {
        done.notation.clear();
        write(&mut done, encoding, given.as_ref(), &aliases)?;
    }
    Ok(if has_changed {
        Translation { notation: done.notation.trim().to_string(), ..done }
    } else {
        unchanged()
    })
}

/// A refusal of the text at `span`.
fn fault(text: &str, span: Span, why: crate::Why, hint: &'static str, quote: &str) -> crate::Error {
    notation::linear::located(
        &notation::refusal(hint, why, [0, 0], &notation::shortened(quote, 30)),
        span,
        text,
    )
}
