//! Why a launch did not run, or did not end well.

use core::fmt;
use std::string::{String, ToString};

/// The kind of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// A buffer is short, misaligned or on another device, or a layout was refused.
    Argument,
    /// The grid or the shared memory is past the device's limits.
    Limit,
    /// The kernel was not built for this GPU, or for these generic arguments.
    NotBuilt,
    /// There is no GPU, or its driver gave an error.
    Driver,
    /// The kernel panicked.
    Panic,
    /// Two threads used the same memory with nothing to order them, and one changed it.
    Race,
    /// Memory was read before anything had been written to it.
    Unwritten,
    /// An access left its buffer, or the launch's shared memory.
    OutOfRange,
    /// An access did not start at a multiple of its size.
    Misaligned,
    /// Memory was used before its asynchronous copy had been waited for.
    InFlight,
    /// Threads wait for what will never come, such as a barrier or a shuffle that others miss.
    Deadlock,
}

/// Why a launch did not run, or did not end well. `{:?}` prints what `{}` does, since `main` shows that.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    cause: Cause,
    message: String,
    line: Option<(String, u32)>,
}

impl Error {
    #[doc(hidden)]
    pub fn new(cause: Cause, message: impl fmt::Display) -> Self {
        Error { cause, message: message.to_string(), line: None }
    }

    #[doc(hidden)]
    pub fn at(self, file: &str, line: u32) -> Self {
        Error { line: Some((file.into(), line)), ..self }
    }

    /// What kind of error it is.
    pub fn cause(&self) -> Cause {
        self.cause
    }

    /// The file and the line, if it arose in a kernel.
    pub fn line(&self) -> Option<(&str, u32)> {
        self.line.as_ref().map(|(file, line)| (file.as_str(), *line))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some((file, line)) = &self.line {
            write!(f, "{file}:{line}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Error {}

impl From<crate::base::error::Error> for Error {
    fn from(error: crate::base::error::Error) -> Self {
        Error::new(Cause::Argument, error)
    }
}

impl From<cudarc::driver::DriverError> for Error {
    fn from(error: cudarc::driver::DriverError) -> Self {
        Error::new(Cause::Driver, format_args!("the driver gave {:?}", error.0))
    }
}
