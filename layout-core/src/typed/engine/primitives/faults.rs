//! Refusals that static values settle.

/// A variant of `Why`.
#[types_only]
enum Cause {}

#[types_only]
enum CopyAtom {}

#[types_only]
enum MmaAtom {}

enum Unit {
    Nothing,
}

#[types_only]
enum Refusal {
    /// The reason, the mode or -1, and two numbers.
    Refused(Cause, Int, Int, Int),
}
trait RefusalExt {}
trait TreeResultExt {}
trait UnitResultExt {}

fn fault(why: Cause, first: Int, second: Int) -> Refusal {
    Refused(why, 0 - 1, first, second)
}

fn require(condition: Int, why: Cause, first: Int, second: Int) -> Result<()> {
    match condition {
        Pos(n) => {
            if nat_is_zero(n) {
                Err(fault(why, first, second))
            } else {
                Ok(())
            }
        }
        Huge => Err(fault(Why::Overflow, 0, 0)),
        _ => Ok(()),
    }
}

unsafe extern "Rust" {
    fn in_mode(result: Result<Tree>, mode: Int) -> Result<Tree>;
}

fn with_mode(refusal: Refusal, mode: Int) -> Refusal {
    match refusal {
        Refused(why, _, first, second) => Refused(why, mode, first, second),
    }
}
