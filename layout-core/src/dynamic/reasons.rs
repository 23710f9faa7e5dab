// Why a `DynLayout` does not fit a type.

reasons! {
    dynamic:
    TypeMismatch "the layout does not have the structure and static values of the type"
    LeafDoesNotFit "a run-time leaf does not fit in the type that would hold it"
}
