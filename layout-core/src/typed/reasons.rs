// What only typed operands get wrong.

reasons! {
    typed:
    OperandRange "an integer operand is outside the range of `i64`, so its true value is not shown; did a subtraction wrap?"
    NoSuchType "no layout has this type; name a type with `Layout!`, which spells it as the operations do"
}
