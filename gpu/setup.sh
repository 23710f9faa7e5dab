#!/usr/bin/env bash
# usage: gpu/setup.sh [--peers]
#
# Installs what the checks in this folder need: ptxas, cuobjdump, nvdisasm, and Rust's sources if missing.
#   --peers  also nvcc and the CuTe headers, for the CuTe twins and the compile-time benchmark
#
# Everything goes into $LAYOUT_GPU_TOOLS (default: layout-dsl in $XDG_CACHE_HOME or ~/.cache), and
# what is already there is kept. Needs pip, and rustup's rust-src or micromamba; no GPU and no root.
set -euo pipefail
source "$(dirname "$0")/toolchain.sh"

nvcc_wheel=nvidia-cuda-nvcc==13.0.88 # holds ptxas too
# The disassemblers have no 13.0 wheels.
cuda_wheels=("$nvcc_wheel" nvidia-cuda-cuobjdump==13.2.86 nvidia-cuda-nvdisasm==13.2.86)
peer_wheels=(
    "$nvcc_wheel" nvidia-nvvm==13.0.88 nvidia-cuda-crt==13.0.88
    nvidia-cuda-runtime==13.0.96 nvidia-cuda-cccl==13.0.85 nvidia-cutlass==4.2.0.0
)

# provide DIRECTORY INSTALLER [ARG...]: runs `INSTALLER NEW_DIRECTORY ARG...` unless DIRECTORY
# was already made from those arguments. The directory appears only once it is complete.
provide() {
    local directory=$1 installer=$2 stamp="${*:3}"
    [[ -f $directory/.stamp && $(<"$directory/.stamp") == "$stamp" ]] && return
    echo "installing $directory"
    mkdir "$scratch/new"
    "$installer" "$scratch/new" "${@:3}"
    echo "$stamp" >"$scratch/new/.stamp"
    rm -rf "$directory"
    mv "$scratch/new" "$directory"
}

install_wheels() {
    PIP_ROOT_USER_ACTION=ignore python3 -m pip install --quiet --disable-pip-version-check \
        --no-deps --no-compile --only-binary=:all: --target "$1" "${@:2}"
}

install_rust_src() {
    command -v micromamba >/dev/null || die "no Rust sources: run \`rustup component add rust-src\`"
    micromamba create --yes --quiet --no-deps --prefix "$1/conda" --channel conda-forge "rust-src=$2"
    mv "$1/conda/lib" "$1"
}

case "$*" in
'') peers=false ;;
--peers) peers=true ;;
-h | --help) usage && exit ;;
*) usage >&2 && exit 2 ;;
esac

mkdir -p "$tools"
# Checkouts share the directory, so one installs at a time.
exec 9>"$tools/.lock"
flock 9
scratch=$(mktemp -d "$tools/.scratch.XXXXXX")
trap 'rm -rf "$scratch"' EXIT

provide "$tools/cuda" install_wheels "${cuda_wheels[@]}"
if [[ ${RUST_SRC_PATH:-} == "$tools"/* ]]; then
    provide "$tools/rust-src-$rust_version" install_rust_src "$rust_version"
fi
if $peers; then
    provide "$tools/peers" install_wheels "${peer_wheels[@]}"
fi
