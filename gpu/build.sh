#!/usr/bin/env bash
# usage: gpu/build.sh [--peers]
#
# Assembles the kernels for sm_90, prints what each costs, and fails if one breaks its line of
# gpu/budgets.txt. Needs no GPU. To run them, `cargo run --release` in this folder is enough.
#   --peers  also builds the CuTe twins, and leaves in target/gpu all that a timed run needs
set -euo pipefail
source "$(dirname "$0")/toolchain.sh"

case "$*" in
'' | --peers) "$gpu/setup.sh" "$@" ;;
-h | --help) usage && exit ;;
*) usage >&2 && exit 2 ;;
esac

mkdir -p "$out"
cubins=()
if (($#)); then
    gpu_cargo build --release
    cp -f "$gpu/target/release/kernels" "$ptx"/*.ptx "$out"
    for source in "$gpu"/cute/*.cu; do
        twin=$(basename "$source" .cu)
        cute_cubin "$twin"
        cubins+=("$out/cute_$twin.cubin")
    done
else
    gpu_cargo check
fi

for kernel in $(sed '/^#/d; s/ .*//' "$gpu/budgets.txt"); do
    assemble "$ptx/$kernel.ptx"
    cubins+=("$out/$kernel.cubin")
done
# These show that each family of wgmma and each form of TMA assembles.
for file in "$ptx"/{from_shared,from_registers,relay}_*.ptx; do
    assemble "$file"
done
PATH=$cuda_bin:$PATH python3 "$gpu/costs.py" --budgets "$gpu/budgets.txt" "${cubins[@]}"
