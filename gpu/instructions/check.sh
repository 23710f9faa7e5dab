#!/usr/bin/env bash
# usage: gpu/instructions/check.sh
#
# Assembles every instruction that the library can issue, at the architecture and PTX version that
# its page states, and fails if an older one would do. Then checks that each conversion and each
# function of `tiled` compiles to the instruction that it should. Needs no GPU.
set -euo pipefail
LAYOUT_GPU_ARCH=sm_90 # which has them all
# shellcheck source=gpu/toolchain.sh
source "$(dirname "$0")/../toolchain.sh"

"$gpu/setup.sh"
# The expanded source has every `asm!`, whether or not a kernel uses it.
nvptx_cargo rustc --package layout-core -- -Zunpretty=expanded |
    PATH=$cuda_bin:$PATH python3 "$gpu/instructions/assemble.py"

mkdir -p "$out"
nvptx_cargo build --package layout-dsl
built=$cargo_target/$nvptx/release
# LTO runs only if the library is made too.
RUSTC_BOOTSTRAP=1 rustc "${nvptx_flags[@]}" --target $nvptx --edition 2024 --crate-type staticlib \
    -O -Clto=fat -Ccodegen-units=1 -Dwarnings --extern "layout_dsl=$built/liblayout_dsl.rlib" \
    -L "$built/deps" -L "$cargo_target/release/deps" \
    --emit=link="$built/libinstructions.a" --emit=asm="$out/instructions.ptx" "$gpu/instructions/kernels.rs"
python3 "$gpu/instructions/expect.py" <"$out/instructions.ptx"
