"""Samples operations from the algebra vectors and writes them as Rust and as CuTe C++."""

import random
import re

SEED = 1
# The only function in the vectors that gives an integer, not a layout.
GIVES_INTEGER = "max_common_vector("
# What is done with each resulting layout, in Rust and in C++. `at` compiles its index arithmetic too.
USES = {
    "alone": ("{}", "{}"),
    "size": ("{}.size().get()", "size({})"),
    "at": ("{}.at(0)", "{}(0)"),
}

RUST_HEAD = """\
#![allow(unused_imports)]
use layout_dsl::prelude::*;
use std::hint::black_box;
"""
CPP_HEAD = """\
#include <cute/layout.hpp>
using namespace cute;
template <class T> void black_box(T value) { asm volatile("" : : "r"(&value) : "memory"); }
"""


def sample(vectors, count):
    lines = vectors.read_text().splitlines()
    cases = [line.split("\t") for line in lines if line and not line.startswith("#")]
    valid = [expression for expression, expected in cases if expected != "error"]
    return random.Random(SEED).sample(valid, count)


def rust_source(expressions, use):
    # Without `inline(never)` rustc would leave small functions uncompiled, for callers to inline.
    return RUST_HEAD + "".join(
        f"#[inline(never)] pub fn operation_{index}() {{ black_box({rust_value(expression, use)}); }}\n"
        for index, expression in enumerate(expressions)
    )


def cpp_source(expressions, use):
    return CPP_HEAD + "".join(
        f"void operation_{index}() {{ black_box({cpp_value(expression, use)}); }}\n"
        for index, expression in enumerate(expressions)
    )


def rust_value(expression, use):
    # The macro refuses `((3,6))`, which rustfmt would change, and takes `((3,6),)`.
    expression = re.sub(r"\((\([^()]*\))\)", r"(\1,)", expression)
    return ("{}" if expression.startswith(GIVES_INTEGER) else USES[use][0]).format(f"layout!({expression})")


def cpp_value(expression, use):
    return ("{}" if expression.startswith(GIVES_INTEGER) else USES[use][1]).format(to_cpp(expression))


def to_cpp(expression):
    """Translates the part of the notation that the algebra vectors use."""
    tokens = re.findall(r"-?\w+|\S", expression)[::-1]

    def items(closer):
        found = [layout()]
        while (token := tokens.pop()) == ",":
            found.append(layout())
        if token != closer:
            raise ValueError(f"unexpected {token!r} in {expression}")
        return found

    def term():
        token = tokens.pop()
        if token == "(":
            return call("make_tuple", items(")"))
        if token == "<":
            return call("make_tile", items(">"))
        if token == "_":
            return token
        if token.isidentifier() and tokens.pop() == "(":
            return call(token, items(")"))
        return f"Int<{int(token)}>{{}}"

    def call(function, arguments):
        if function in ("upcast", "downcast"):
            operand, factor = arguments
            return f"{function}<{factor}.value>({operand})"
        return f"{function}({','.join(arguments)})"

    def layout():
        shape = term()
        if tokens[-1:] != [":"]:
            return shape
        tokens.pop()
        return f"make_layout({shape},{term()})"

    return layout()
