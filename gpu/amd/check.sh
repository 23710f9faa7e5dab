#!/usr/bin/env bash
# usage: gpu/amd/check.sh
#
# Compiles a GEMM for AMD's gfx942, with no GPU. Fails unless its sums stay in registers round the loop over K.
set -euo pipefail
# shellcheck source=gpu/toolchain.sh
source "$(dirname "$0")/../toolchain.sh"

"$gpu/setup.sh"
export RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR=$gpu/target/amd
target=amdgcn-amd-amdhsa sysroot=$CARGO_TARGET_DIR/$rust_version assembly=$CARGO_TARGET_DIR/gemm.s
export CARGO_ENCODED_RUSTFLAGS=-Ctarget-cpu=gfx942$'\x1f'--sysroot=$sysroot

# library NAME SOURCE
library() {
    rustc --edition=2024 --crate-type=rlib -O --cap-lints=allow -Zforce-unstable-if-unmarked --target $target \
        -Ctarget-cpu=gfx942 --sysroot "$sysroot" --out-dir "$sysroot/lib/rustlib/$target/lib" --crate-name "$1" "$2"
}
if [[ ! -e $sysroot/lib/rustlib/$target/lib/libcompiler_builtins.rlib ]]; then
    library core "${RUST_SRC_PATH:-$(rustc --print sysroot)/lib/rustlib/src/rust/library}/core/src/lib.rs"
    library compiler_builtins - <<<'#![feature(compiler_builtins)] #![compiler_builtins] #![no_std]'
fi

options=(--quiet --locked --release --target "$target" --manifest-path "$gpu/amd/Cargo.toml")
cargo fmt --check --manifest-path "$gpu/amd/Cargo.toml"
cargo clippy "${options[@]}" -- -D warnings
# Cargo does not track the assembly, so it must never find the kernel fresh.
cargo clean "${options[@]}" --package amd
# For this target LLVM cannot tell that a closure's reference to a fragment is not null. The test that it keeps pins
# the fragment in memory until the end of its pipeline, so it takes a second one to reach registers.
cargo rustc "${options[@]}" -- '-Cpasses=default<O3>' --emit=asm="$assembly"

grep -E 'vgpr_count|segment_fixed_size:' "$assembly"
[[ $(grep -c v_mfma_f32_16x16x16 "$assembly") -ge 4 ]] || die "the kernel lacks its MFMAs"
grep -q '\.group_segment_fixed_size: 0$' "$assembly" || die "the sums went to LDS"
grep -q '\.private_segment_fixed_size: 0$' "$assembly" || die "the sums went to scratch memory"
