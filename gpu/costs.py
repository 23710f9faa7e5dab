"""Prints what each kernel in the cubins costs, and checks ours against their budgets.

Needs cuobjdump and nvdisasm on PATH; gpu/build.sh runs it so.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    registers: int
    instructions: int
    loop: int
    barriers: int
    stack: int


def measure(cubin):
    """Yields the name and cost of each kernel in a cubin."""

    def dump(flag):
        return subprocess.check_output(["cuobjdump", flag, cubin], text=True)

    resources = {
        name: (int(registers), int(stack))
        for name, registers, stack in re.findall(
            r"Function (\S+):\s+REG:(\d+) STACK:(\d+)", dump("-res-usage")
        )
    }
    listings = dump("-sass").split("Function : ")[1:]
    if not listings:
        sys.exit(f"error: {cubin} holds no kernel")
    for listing in sorted(listings):
        name = listing.split()[0]
        opcodes = re.findall(r"/\*[0-9a-f]{4,}\*/\s+(?:@!?\w+\s+)?(\w+)", listing)
        # The padding NOPs and the branch to itself that closes every kernel never run.
        instructions = len(opcodes) - opcodes.count("NOP") - 1
        # An instruction has 16 bytes, and a loop ends in a branch backwards.
        branches = re.findall(r"/\*([0-9a-f]{4,})\*/[^;]*\bBRA\b[^;]*0x([0-9a-f]+)", listing)
        loop = max((int(start, 16) - int(target, 16)) // 16 + 1 for start, target in branches)
        registers, stack = resources[name]
        yield name, Cost(registers, instructions, loop, opcodes.count("BAR"), stack)


def read_budgets(path):
    rows = (line.partition("#")[0].split() for line in path.read_text().splitlines())
    return {row[0]: Cost(*map(int, row[1:])) for row in rows if row}


def breaches(cost, budget):
    for field, used, allowed in zip(Cost._fields, cost, budget):
        # A barrier too few is as much a bug as one too many.
        if used > allowed or (field == "barriers" and used != allowed):
            yield f"{field} {used}, budget {allowed}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--budgets", type=Path, required=True)
    parser.add_argument("cubins", nargs="+")
    args = parser.parse_args()
    budgets = read_budgets(args.budgets)

    errors = []
    print(f"{'kernel':33}", *(f"{field:>12}" for field in Cost._fields))
    for cubin in args.cubins:
        for name, cost in measure(cubin):
            print(f"{name:33}", *(f"{count:12}" for count in cost))
            if not name.startswith("cute_"):
                for breach in breaches(cost, budgets[name]):
                    errors.append(f"error: {name}: {breach} (in {args.budgets})")
    if errors:
        sys.exit("\n".join(errors))


if __name__ == "__main__":
    main()
