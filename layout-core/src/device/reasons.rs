// Why an instruction or a launch is refused.

reasons! {
    device:
    NoVectors "this needs runs of {1} neighbouring elements, each starting at a multiple of {1}, and the types show only {0}; a run-time stride can be a `Multiple`"
    NotKnownAligned "the tensor is not known to start at a multiple of {0} bytes; see `assume_aligned`"
    InstructionCount "{0} and {1} elements are not the two sides of the same number of instructions"
    ThreadCounts "one operand has tensors for {0} threads and another for {1}"
}
