#!/usr/bin/env bash
# usage: gpu/lint.sh
#
# Runs rustfmt, clippy and the host tests on the two crates here, which are outside the workspace.
set -euo pipefail
source "$(dirname "$0")/toolchain.sh"

"$gpu/setup.sh"
for crate in kernels launch; do
    cargo fmt --check --manifest-path "$gpu/$crate/Cargo.toml"
done
nvptx_cargo clippy --lib --examples --all-features -- -D warnings

launch=(--quiet --manifest-path "$gpu/launch/Cargo.toml" --target-dir "$cargo_target")
cargo clippy "${launch[@]}" --all-targets -- -D warnings
cargo test "${launch[@]}"
