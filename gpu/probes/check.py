"""Holds the probes in a PTX file, and in the cubin beside it, to what the file's comments say is due.

    // accesses of KERNEL: 4 LDG.128, 4 STS.128    its loads and stores in SASS, with their bits
    // warp-wide of KERNEL: 1 bar.sync             its instructions in PTX that threads must reach together
    // length of KERNEL: 25                         the most SASS instructions, none of them a trap

Needs cuobjdump and nvdisasm on PATH; gpu/probes.sh runs it so.
"""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path


def split_kernels(listing: str, opening: str) -> dict[str, str]:
    parts = re.split(rf"{opening}(\w+)", listing)
    return dict(zip(parts[1::2], parts[2::2]))


def accesses(sass: str) -> Counter[str]:
    found = re.findall(r"\*/\s+(?:@!?\w+\s+)?((?:LD|ST)[GSL]?)\b(?:\.E)?(?:\.[US]?(\d+))?", sass)
    return Counter(f"{opcode}.{bits or 32}" for opcode, bits in found)


def warp_wide(ptx: str) -> Counter[str]:
    return Counter(re.findall(r"^\s*(?:@\S+\s+)?([a-z.]+\.sync)\b", ptx, re.MULTILINE))


def length(sass: str) -> int:
    opcodes = re.findall(r"/\*[0-9a-f]{4,}\*/\s+(?:@!?\w+\s+)?(\w+)", sass)
    # The padding NOPs and the branch to itself that closes every kernel never run.
    return len(opcodes) - opcodes.count("NOP") - 1


def main(path: Path) -> None:
    ptx = path.read_text()
    sass = subprocess.check_output(["cuobjdump", "-sass", path.with_suffix(".cubin")], text=True)
    in_ptx, in_sass = split_kernels(ptx, r"\.entry "), split_kernels(sass, "Function : ")
    claims = re.findall(r"// (accesses|warp-wide|length) of (\w+): (.*)", ptx)
    if not claims or {name for _, name, _ in claims} != set(in_ptx):
        sys.exit(f"error: {path} must hold kernels, and say what is due in each")

    errors = []
    for kind, name, claim in sorted(claims):
        if kind == "length":
            count, traps = length(in_sass[name]), in_sass[name].count("BPT.TRAP")
            print(f"{name:24} {count:3} instructions")
            if count > int(claim) or traps:
                errors.append(f"error: {name} has {count} instructions for {claim}, and {traps} traps")
            continue
        due = Counter({opcode: int(count) for count, opcode in re.findall(r"(\d+) ([\w.]+)", claim)})
        found = accesses(in_sass[name]) if kind == "accesses" else warp_wide(in_ptx[name])
        if found != due:
            errors.append(f"error: {name} has {dict(found)}, where {dict(due)} are due")
    print(f"{path.stem}: {len(claims) - len(errors)} of {len(claims)} probes hold")
    if errors:
        sys.exit("\n".join(errors))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
