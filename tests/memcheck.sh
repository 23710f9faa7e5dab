#!/usr/bin/env bash
# Runs the tensors' tests under a memory checker. Further arguments pick tests by name.
#
#   tests/memcheck.sh        Valgrind, on the binary that `cargo test` builds
#   tests/memcheck.sh miri   Miri, which also sees aliasing, alignment and data races. It is
#                            slow, and needs `rustup +nightly component add miri rust-src`.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ ${1:-} == miri ]]; then
    exec cargo +nightly miri test -p layout-tests --test tensors -- "${@:2}"
fi
source .ci/tools.sh
need valgrind
# The features are those of `.ci/run`, so that nothing is built twice. The tests that are left out
# take two thirds of the time, and reach memory only as the others do.
cargo --config 'target."cfg(all())".runner = "valgrind --quiet --error-exitcode=1 --partial-loads-ok=no"' \
    test --workspace --all-features --test tensors -- --quiet \
    --skip elements:: --skip mma:: --skip scale:: --skip a_thousand_rows "$@"
