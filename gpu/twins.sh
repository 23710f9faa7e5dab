#!/usr/bin/env bash
# usage: gpu/twins.sh
#
# Compiles the linear and Ascend pairs of tests/codegen to PTX, and fails if one that uses the library
# takes more instructions than its hand-written twin. Needs no GPU.
set -euo pipefail
source "$(dirname "$0")/toolchain.sh"

"$gpu/setup.sh"
nvptx_cargo build
built=$cargo_target/$nvptx/release/deps
library=$(ls -t "$built"/liblayout_dsl-*.rlib | head -1)

for name in linear ascend; do
    RUSTC_BOOTSTRAP=1 rustc --edition 2024 --crate-type rlib -O --emit=asm=- --out-dir "$cargo_target" \
        --target $nvptx "${nvptx_flags[@]}" -Zmerge-functions=disabled \
        -L "$built" -L "$cargo_target/release/deps" --extern layout_dsl="$library" \
        "$gpu/../tests/codegen/$name.rs"
done | awk '
    /^\.visible \.func/ { name = $NF; sub(/\(.*/, "", name) }
    /^}/ { name = "" }
    # Moving parameters and results is not arithmetic.
    name && /^\t[a-z@]/ && !/\.param|^\tret/ { count[name]++ }
    END {
        printf "%-32s %8s %8s\n", "PTX instructions", "library", "by hand"
        for (name in count) if (sub(/_library$/, "", name)) {
            ours = count[name "_library"]; theirs = count[name "_hand"] + 0; pairs++
            printf "%-32s %8d %8d%s\n", name, ours, theirs, (ours > theirs ? "  error: more" : "") | "sort"
            failed += ours > theirs
        }
        exit failed || !pairs
    }'
