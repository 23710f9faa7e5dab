//! The swizzle that removes an access's bank conflicts, as a line that the user can add.

use crate::subject::{Subject, Term, last_call};
use layout_dsl::inspect::{Banks, banks};

pub struct Cure {
    pub swizzle: String,
    pub term: Term,
    /// Of the cured access, so that the page offers nothing untried.
    pub banks: Banks,
}

pub fn cure(subject: &Subject, found: &Banks) -> Option<Cure> {
    let (bits, base, shift) = found.swizzle.ok()??;
    let swizzle = if bits == 0 { String::new() } else { format!("Sw<{bits},{base},{shift}>") };
    let prefix = if bits == 0 { String::new() } else { format!("{swizzle} o ") };
    let rewrite = |text: &str| {
        let span = match subject.memory() {
            Some(memory) => *last_call(text)?.1.get(memory)?,
            None => layout_dsl::notation::read(text).ok()?.span,
        };
        let (before, layout, after) = (&text[..span.start], &text[span.start..span.end], &text[span.end..]);
        Some(match found.access.stride() {
            Some(_) => format!("{before}{prefix}{layout}{after}"),
            None => format!("{before}{prefix}get_nonswizzle_portion({layout}){after}"),
        })
    };
    let notation = rewrite(&subject.whole.notation)?;
    let options = subject.options.clone().element_bits(found.element_bits).vector(found.vector);
    let banks = banks(&notation, &options).ok().filter(|cured| cured.conflicts.degree == 1)?;
    let term = Term::new(&rewrite(&subject.whole.written).unwrap_or(notation.clone()), &notation);
    Some(Cure { swizzle, term, banks })
}
