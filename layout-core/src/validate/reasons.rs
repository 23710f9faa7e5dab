// Why a check cannot be made.

reasons! {
    validate:
    NeedsStatic "an operand has run-time leaves, so the build cannot settle this; use the `check_` form"
}
