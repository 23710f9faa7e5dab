// Why text cannot be read. `NestingLimit` stays last, as `Why::is_syntax` counts up to it.

reasons! {
    notation:
    Expected "expected {hint}, not {text}"
    NotAKeyword "expected one of {text}"
    Unclosed "this `{text}` is never closed"
    UnknownName "`{text}` is not a name in the notation"
    MisspeltName "`{text}` is not a name in the notation; did you mean `{hint}`?"
    WrittenOtherwise "`{text}` {hint}"
    OperandCount "`{hint}` takes {text}, not {0}"
    IntegerRange "`{text}` does not fit in 64 bits"
    TextLimit "the text is past the limit of {1} bytes"
    NestingLimit "the expression is nested more than {1} deep"
}
