#!/usr/bin/env python3
"""Times `invert_and_compose` here and in Triton, on the same operands, and checks that both agree.

It needs `pip install 'triton==3.9.*'` and no GPU. It exits 1 if Triton is the quicker in any case.
"""

import ast
import subprocess
import sys
import timeit
from pathlib import Path

import triton
from triton.tools import LinearLayout

ROOT = Path(__file__).resolve().parents[2]
CALLS, ROUNDS = 1_000, 100


def to_triton(text):
    """Reads `linear(name(basis,…),…,out(name(size),…))`, with two or more out-dims."""
    *ins, outs = ast.parse(text, mode="eval").body.args
    bases = [(dim.func.id, [ast.literal_eval(basis) for basis in dim.args]) for dim in ins]
    names, sizes = zip(*((dim.func.id, dim.args[0].value) for dim in outs.args))
    return LinearLayout.from_bases(bases, names, sizes, require_surjective=False)


def nanoseconds(statement, **names):
    rounds = timeit.repeat(statement, globals=names, number=CALLS, repeat=ROUNDS)
    return min(rounds) / CALLS * 1e9


def main():
    command = ["cargo", "bench", "--quiet", "-p", "layout-dsl", "--bench", "linear"]
    lines = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout
    print(f"| case | layout-dsl | Triton {triton.__version__} | of which Python | ratio without it |")
    print("|---|--:|--:|--:|--:|")
    ratios = []
    for line in lines.splitlines():
        name, ours, *layouts = line.split("\t")
        a, b, result = map(to_triton, layouts)
        if a.invert_and_compose(b) != result:
            sys.exit(f"{name}: the results differ")
        theirs = nanoseconds("a.invert_and_compose(b)", a=a, b=b)
        # The same call on empty layouts: the binding's cost, and a little of Triton's own.
        binding = nanoseconds("a.invert_and_compose(a)", a=LinearLayout())
        ratios.append((theirs - binding) / float(ours))
        print(f"| {name} | {ours} ns | {theirs:.0f} ns | {binding:.0f} ns | {ratios[-1]:.0f}× |")
    sys.exit(min(ratios) < 1)


if __name__ == "__main__":
    main()
