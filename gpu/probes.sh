#!/usr/bin/env bash
# usage: gpu/probes.sh
#
# Compiles the kernels in gpu/probes. Fails if `copy` has an access of the wrong width, a warp-wide
# instruction is duplicated, an offset has grown, or a refusal loses its line. Needs no GPU.
set -euo pipefail
# shellcheck source=gpu/toolchain.sh
source "$(dirname "$0")/toolchain.sh"

"$gpu/setup.sh"
mkdir -p "$out"
for name in accesses convergence offsets; do
    rust_cubin "$name" --example "$name"
    PATH=$cuda_bin:$PATH python3 "$gpu/probes/check.py" "$out/$name.ptx"
done

if errors=$(rust_cubin refused --example refused 2>&1) || [[ $errors != *"// the mistake"* ]]; then
    die "gpu/probes/refused.rs must fail on its own line: $errors"
fi
