//! Refusals that static values settle, and checks of the others.

/// A variant of `Why`.
enum Cause {}

enum CopyAtom {}

enum MmaAtom {}

enum Unit {
    Nothing,
}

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

enum Verdict {
    Holds,
    Fails,
    Overflows,
    Undecided,
}

fn verdict(condition: Int) -> Verdict {
    match condition {
        Pos(n) => {
            if nat_is_zero(n) {
                Fails
            } else {
                Holds
            }
        }
        Run(..) => Undecided,
        Huge => Overflows,
        _ => Holds,
    }
}

fn require(condition: Int, why: Cause, first: Int, second: Int) -> Result<()> {
    match verdict(condition) {
        Holds => Ok(()),
        Fails => Err(fault(why, first, second)),
        Overflows => Err(fault(Why::Overflow, 0, 0)),
        Undecided => Guarded((), Check(condition, why, first, second)),
    }
}

fn in_mode(result: Result<Tree>, mode: Int) -> Result<Tree> {
    match result {
        Ok(_) => result,
        Guarded(tree, checks) => Guarded(tree, InMode(checks, mode)),
        Err(refusal) => Err(with_mode(refusal, mode)),
    }
}

fn with_mode(refusal: Refusal, mode: Int) -> Refusal {
    match refusal {
        Refused(why, _, first, second) => Refused(why, mode, first, second),
    }
}
