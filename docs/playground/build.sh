#!/usr/bin/env bash
# Builds the library for the browser, into page/library/. The folder page/ is then the whole site.
# It takes the name of a Cargo profile: `dev` builds sooner, and gives a slower page.
set -euo pipefail
cd "$(dirname "$0")"
profile=${1:-release}

cargo build --locked --profile "$profile" --target wasm32-unknown-unknown --target-dir target
cargo run --locked --package bind --target-dir target -- \
    "target/wasm32-unknown-unknown/${profile/#dev/debug}/playground.wasm" page/library
