#!/usr/bin/env bash
# usage: gpu/probes.sh
#
# Reads what the library compiles to for a GPU, and needs none. Fails if
# - `copy` has an access of the wrong width, a warp-wide instruction is duplicated, or an offset has grown;
# - a conversion or a function of `tiled` is not the instruction that it should be;
# - an instruction does not assemble at what its page states, or would at something older;
# - a linear or Ascend layout of tests/codegen takes more instructions than its hand-written twin.
set -euo pipefail
# shellcheck source=gpu/toolchain.sh
source "$(dirname "$0")/toolchain.sh"

"$gpu/setup.sh"
mkdir -p "$out"
export PATH=$cuda_bin:$PATH
probes=$gpu/probes manifest=$gpu/probes/Cargo.toml cache=$gpu/target/layout-build target=nvptx64-nvidia-cuda
printed=$(cargo run --quiet --manifest-path "$gpu/../Cargo.toml" --target-dir "$gpu/target" \
    --package layout-build --example rustflags "$arch" "$cache")
{ read -r encoded && read -r own_flag; } <<<"$printed"
IFS=$'\x1f' read -ra flags <<<"$encoded"

# rustc warns in every crate that the PTX version is an unstable option, so only clippy may speak.
probes_cargo() {
    [[ $1 == clippy ]] || local encoded=$encoded$'\x1f-Awarnings'
    RUSTC_BOOTSTRAP=1 CARGO_ENCODED_RUSTFLAGS=$encoded cargo "$1" --quiet --locked --target $target \
        --profile gpu --config 'profile.gpu.inherits="release"' --manifest-path "$manifest" --target-dir "$cache" "${@:2}"
}

# Cargo does not track the PTX, so it must never find a probe fresh.
rm -rf "$cache/$target/gpu/.fingerprint"/probes-*
for name in accesses convergence offsets instructions; do
    probes_cargo rustc --example $name -- "$own_flag" --emit=asm="$out/$name.ptx"
    assemble "$out/$name.ptx"
done
for name in accesses convergence offsets; do
    python3 "$probes/check.py" "$out/$name.ptx"
done
python3 "$probes/expect.py" <"$out/instructions.ptx"

probes_cargo build --package layout-dsl
for name in linear ascend; do
    RUSTC_BOOTSTRAP=1 rustc --edition 2024 --crate-type rlib -O --emit=asm=- --out-dir "$cache" -Awarnings \
        --target $target "${flags[@]}" -Zmerge-functions=disabled -L "$cache/$target/gpu/deps" -L "$cache/gpu/deps" \
        --extern layout_dsl="$cache/$target/gpu/liblayout_dsl.rlib" "$gpu/../tests/codegen/$name.rs"
done | awk -f "$probes/twins.awk"

# The expanded source has every `asm!`, whether or not a kernel uses it.
manifest=$gpu/../layout-core/Cargo.toml
probes_cargo rustc --features kernels -- -Zunpretty=expanded | python3 "$probes/assemble.py"
probes_cargo clippy --features kernels -- -D warnings
manifest=$probes/Cargo.toml
probes_cargo clippy --examples -- -D warnings
manifest=$gpu/../benches/compile-time/attention/Cargo.toml
probes_cargo clippy -- -D warnings
