"""Assembles each `asm!` of the expanded Rust source on standard input, alone in a kernel.

The many `mma.sync` share one with those that state the same needs, since starting ptxas takes most of the time.

Each template ends in a comment such as `// sm_80 and PTX 7.4`, which its page is made from too.
Those with a `$spell` or `$map` are whole only once layout-build has read them, so gpu/build.sh
assembles them in kernels instead.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

ASM = re.compile(r'\basm!\s*\(\s*("(?:[^"\\]|\\.)*")(.*?)\);\n', re.DOTALL)
GLOBAL_ASM = re.compile(r'\bglobal_asm!\s*\(\s*"([^"]*)"')
OPERAND = re.compile(r"\(reg(\d+)\)|\bconst\s+(\d*)")
NOT_AN_INSTRUCTION = re.compile(r'^"//|\$spell|\$map')
NEEDS = re.compile(r"sm_(\d+a?) and PTX (\d+\.\d)")

# Each list starts with the oldest that rustc can target.
ARCHITECTURES = [*map(str, [20, 30, 35, 50, 53, 60, 61, 70, 72, 75, 80, 86, 87, 89, 90]), "90a"]
VERSIONS = [
    f"{major}.{minor}"
    for major, minors in {3: [2], 4: range(4), 5: [0], 6: range(6), 7: range(9), 8: range(9), 9: [0]}.items()
    for minor in minors
]
# ptxas makes code for nothing older, but it holds an instruction to the `.target`.
OLDEST_OUTPUT = "75"
# Stands for a const parameter: a count of registers or of pending groups.
ANY_COUNT = "32"


def instructions(source: str) -> set[str]:
    """Each template, with a register of the right width or a constant in each slot."""
    return {
        json.loads(template).format(
            *(
                f"b{bits}_{n}" if bits else constant or ANY_COUNT
                for n, (bits, constant) in enumerate(OPERAND.findall(rest))
            )
        )
        for template, rest in ASM.findall(source)
        if not NOT_AN_INSTRUCTION.search(template)
    }


def refusal(declarations: str, instruction: str, architecture: str, version: str) -> str | None:
    """What ptxas says against the instruction."""
    registers = "".join(f".reg .b{bits} b{bits}_<256>;\n" for bits in (16, 32, 64))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "instruction.ptx")
        path.write_text(
            f".version {version}\n.target sm_{architecture}\n.address_size 64\n{declarations}\n"
            f".visible .entry kernel() {{\n{registers}{instruction}\nret;\n}}\n"
        )
        output = max(architecture, OLDEST_OUTPUT, key=ARCHITECTURES.index)
        command = ["ptxas", f"-arch=sm_{output}", str(path), "-o", os.devnull]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    return result.stderr if result.returncode or "Advisory" in result.stderr else None


def faults(declarations: str, instruction: str) -> Iterator[str]:
    """All that is untrue of what the instruction says that it needs."""
    stated = sorted(set(NEEDS.findall(instruction)))
    if not stated:
        yield "it does not say what it needs"
    for architecture, version in stated:
        if reason := refusal(declarations, instruction, architecture, version):
            yield reason
        older = [(one, version) for one in ARCHITECTURES[: ARCHITECTURES.index(architecture)][-1:]]
        older += [(architecture, one) for one in VERSIONS[: VERSIONS.index(version)][-1:]]
        for target in older:
            if not refuses_each(refusal(declarations, instruction, *target), instruction):
                yield f"sm_{target[0]} and PTX {target[1]} would do"


def refuses_each(reason: str | None, batch: str) -> bool:
    """Whether ptxas blames every `mma.sync` of a batch, or else the header."""
    lines = set(re.findall(r"line (\d+); error", reason or ""))
    return bool(reason) and (len(lines) >= batch.count("mma.sync") or "2" in lines)


def batched(found: list[str]) -> list[str]:
    batches = defaultdict(list)
    for one in found:
        batches[one.partition("//")[2] if one.startswith("mma.sync") else one].append(one)
    return ["\n".join(batch) for batch in batches.values()]


def main() -> None:
    source = sys.stdin.read()
    declarations, found = "\n".join(GLOBAL_ASM.findall(source)), sorted(instructions(source))
    if not found:
        sys.exit("error: the source has no `asm!`")
    errors = [f"error: {one}\n  {fault}" for one in batched(found) for fault in faults(declarations, one)]
    if errors:
        sys.exit("\n".join(errors))
    print(f"{len(found)} instructions assemble at what their pages state, and at nothing older")


if __name__ == "__main__":
    main()
