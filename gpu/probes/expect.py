"""Holds each kernel of the PTX on standard input to its comments `// expect COUNT INSTRUCTION`."""

import re
import sys


def main() -> None:
    kernels = sys.stdin.read().split(".entry ")[1:]
    errors = []
    for kernel in kernels:
        name, expected = kernel.partition("(")[0], re.findall(r"// expect (\d+) (\S+)", kernel)
        if not expected:
            errors.append(f"error: {name} expects nothing")
        for count, instruction in expected:
            found = len(re.findall(rf"^\s*(?:@\S+\s+)?{re.escape(instruction)}", kernel, re.MULTILINE))
            if found != int(count):
                errors.append(f"error: {name} has {found} of `{instruction}`, and should have {count}")
    if errors or not kernels:
        sys.exit("\n".join(errors) or "error: the PTX has no kernel")
    print(f"{len(kernels)} kernels have the instructions that they expect")


if __name__ == "__main__":
    main()
