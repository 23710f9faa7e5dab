//! What an operation leaves to run time: a formula for each integer that is not static, and its checks.

enum Formula {
    /// A run-time leaf of the operands, by its place among them.
    Input(Nat),
    Applied(Word, Arithmetic, Int, Int),
    /// By a condition, the second or else the third.
    Blended(Word, Int, Int, Int),
}
trait FormulaExt {}

enum Arithmetic {
    Sum,
    Difference,
    Product,
    Quotient,
    QuotientUp,
    Remainder,
    Least,
    Greatest,
    WithSign,
    Xor,
    Gcd,
    AtMost,
    Within,
    Equal,
    And,
    Or,
}
trait ArithmeticExt {}

enum Steps {
    NoSteps,
    /// A condition, and the reason and two numbers of its fault.
    Check(Int, Cause, Int, Int),
    Then(Steps, Steps),
    /// Checks whose fault belongs to a mode.
    InMode(Steps, Int),
    /// The next run-time leaf of the result, and those after it.
    Output(Int, Steps),
}
trait StepsExt {}

/// The run-time leaves of a result, in the order in which its public type visits them.
fn outputs(tree: Tree, later: Steps) -> Steps {
    match tree {
        Leaf(n) | Mode(n, _) => output(n, later),
        Node(items) => each_outputs(items, later),
        Whole(body, wrap) => wrap_outputs(wrap, outputs(body, stride_outputs(body, later))),
        Record(kind, fields) => match kind {
            Placement => outputs(fields, later),
            _ => later,
        },
        Wild => later,
    }
}

fn each_outputs(trees: Trees, later: Steps) -> Steps {
    match trees {
        Cons(head, tail) => outputs(head, each_outputs(tail, later)),
        Nil => later,
    }
}

fn stride_outputs(body: Tree, later: Steps) -> Steps {
    match body {
        Mode(_, d) => output(d, later),
        Node(items) => each_stride_outputs(items, later),
        _ => later,
    }
}

fn each_stride_outputs(trees: Trees, later: Steps) -> Steps {
    match trees {
        Cons(head, tail) => stride_outputs(head, each_stride_outputs(tail, later)),
        Nil => later,
    }
}

fn wrap_outputs(wrap: Wrap, later: Steps) -> Steps {
    match wrap {
        Bare => later,
        Under(_, offset) => output(offset, later),
        Moved(start) => outputs(start, later),
        Padded(origin, inner) => outputs(origin, wrap_outputs(inner, later)),
    }
}

fn output(a: Int, later: Steps) -> Steps {
    match a {
        Run(..) => Output(a, later),
        Basis(scale, _) => output(scale, later),
        _ => later,
    }
}
