//! Failing the build.

use super::{Form, Style};
use crate::base::error::{Error, Fault, Operands};

/// A refusal that the types alone settle.
#[derive(Clone, Copy)]
pub struct StaticRefusal {
    pub operation: &'static str,
    pub operands: &'static [Form],
    pub fault: Fault,
}

impl StaticRefusal {
    pub(super) const fn operands(&self, values: &[i64]) -> Operands {
        let mut text = Operands::new();
        Form::write_operands(self.operands, &mut { values }, Style::Input, &mut text);
        text
    }

    pub const fn error(&self, values: &[i64]) -> Error {
        Error::from_text(self.operation, self.fault, self.operands(values).as_str())
    }
}

/// Fails the build, if called in a constant, or panics.
#[track_caller]
pub const fn fail(refusal: Option<StaticRefusal>) {
    if let Some(refusal) = refusal {
        let message = refusal.fault.message(refusal.operation, refusal.operands(&[]).as_str());
        panic!("{}", message.as_str());
    }
}

/// `assert!` for constants, without the lines of `core` that rustc would show under it.
#[track_caller]
pub const fn ensure(holds: bool, message: &str) {
    if !holds {
        panic!("{}", message);
    }
}
