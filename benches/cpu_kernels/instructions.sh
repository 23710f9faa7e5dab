#!/usr/bin/env bash
# Counts the instructions of each case in main.rs with Callgrind, which load on the machine cannot change.
set -euo pipefail
cd "$(dirname "$0")/../.."
program=$(cargo bench --bench cpu_kernels --no-run 2>&1 | sed -n 's/.*Executable .*(\(.*\))/\1/p')
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

dumps=()
for kernel in transpose transpose_by_hand gemm gemm_by_hand; do
    dumps+=("--dump-after=cpu_kernels::measured_$kernel")
done
valgrind --quiet --tool=callgrind --toggle-collect='cpu_kernels::measured_*' "${dumps[@]}" \
    --callgrind-out-file="$out/run" "$program" --once | tail -n +2 | cut -d' ' -f1,2 >"$out/names"

part=0
while read -r name; do
    ours=$(sed -n 's/^totals: //p' "$out/run.$((part + 1))")
    theirs=$(sed -n 's/^totals: //p' "$out/run.$((part + 2))")
    part=$((part + 2))
    awk -v name="$name" -v a="$ours" -v b="$theirs" 'BEGIN { printf "%-24s%12d%12d%8.3f\n", name, a, b, a / b }'
done <"$out/names"
