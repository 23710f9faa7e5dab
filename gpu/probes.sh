#!/usr/bin/env bash
# usage: gpu/probes.sh
#
# Compiles the kernels in gpu/probes, and fails if `copy` has an access of the wrong width, or the
# compiler has duplicated a warp-wide instruction. Needs no GPU.
set -euo pipefail
# shellcheck source=gpu/toolchain.sh
source "$(dirname "$0")/toolchain.sh"

"$gpu/setup.sh"
mkdir -p "$out"
for name in accesses convergence; do
    rust_cubin "$name" --example "$name"
    PATH=$cuda_bin:$PATH python3 "$gpu/probes/check.py" "$out/$name.ptx"
done
