//! `Why`, gathered from each room's `reasons.rs`. Compile-time and run-time errors share its messages.
//!
//! It is one enum whichever rooms are built, so their rows are read here as plain text.

/// `reasons! { room: Name "message" … }` defines `room!`, which hands those rows to `gather!`.
macro_rules! reasons {
    ($room:ident: $($name:ident $template:literal)*) => {
        macro_rules! $room {
            ($rooms:tt $found:tt) => { gather! { $rooms $found $($name $template)* } };
        }
    };
}

macro_rules! gather {
    ([$room:ident $($rooms:ident)*] [$($found:tt)*] $($rows:tt)*) => {
        $room! { [$($rooms)*] [$($found)* $($rows)*] }
    };
    ([] [$($found:tt)*] $($rows:tt)*) => { define! { $($found)* $($rows)* } };
}

macro_rules! define {
    ($($name:ident $template:literal)*) => {
        /// Why an operation refused. `{0}` and `{1}` in a message stand for the fault's numbers.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Why {
            $(#[doc = concat!("`", $template, "`")] $name,)*
        }

        impl Why {
            #[doc(hidden)]
            pub const ALL: &[Why] = &[$(Why::$name),*];

            #[doc(hidden)]
            pub const fn template(self) -> &'static str {
                match self {
                    $(Why::$name => $template,)*
                }
            }
        }
    };
}

include!("../../notation/reasons.rs");
include!("../reasons.rs");
include!("../../f2/reasons.rs");
include!("../../search/reasons.rs");
include!("../../hardware/reasons.rs");
include!("../../algebra/reasons.rs");
include!("../../typed/reasons.rs");
include!("../../validate/reasons.rs");
include!("../../tensor/reasons.rs");
include!("../../dynamic/reasons.rs");
include!("../../families/reasons.rs");
include!("../../interop/reasons.rs");
include!("../../device/reasons.rs");

gather! { [notation base f2 search hardware algebra typed validate tensor dynamic families interop device] [] }

impl Why {
    /// Whether the text could not be read, so that there is no operation to name.
    pub(crate) const fn is_syntax(self) -> bool {
        self as usize <= Why::NestingLimit as usize
    }
}
