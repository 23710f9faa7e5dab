# Where gpu/setup.sh keeps its tools, and how each compiler is called. Source it from bash.
# The scripts and the compile-time benchmark share it, so what is timed is what is built.

gpu=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
out=$(dirname "$gpu")/target/gpu # all that a GPU machine needs
tools=${LAYOUT_GPU_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/layout-dsl}
[[ $tools == /* ]] || tools=$PWD/$tools

arch=sm_90
ptx=$gpu/target/ptx/kernels/$arch
cuda_bin=$tools/cuda/nvidia/cu13/bin
nvcc=$tools/peers/nvidia/cu13/bin/nvcc
cuda_include=$tools/peers/nvidia/cu13/include
cute_include=$tools/peers/cutlass_library/source/include

rust_version=$(rustc --version | cut -d' ' -f2)
sources=lib/rustlib/src/rust/library
[[ -d $(rustc --print sysroot)/$sources ]] || export RUST_SRC_PATH=${RUST_SRC_PATH:-$tools/rust-src-$rust_version/$sources}

die() {
    echo "error: $*" >&2
    exit 1
}

# Prints the comment that opens the running script.
usage() {
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
}

# gpu_cargo SUBCOMMAND [ARG...]: cargo on the crate in this folder.
gpu_cargo() {
    cargo "$1" --quiet --locked --manifest-path "$gpu/Cargo.toml" --target-dir "$gpu/target" "${@:2}"
}

# assemble FILE.ptx: to a cubin of that name in $out. -Werror passes the notes C75xx, by which ptxas says
# that it has serialised wgmma or ignored setmaxnreg.
assemble() {
    local target=$arch notes
    ! grep -qx '.target sm_90a' "$1" || target=sm_90a
    notes=$("$cuda_bin/ptxas" -arch="$target" -Werror -v "$1" -o "$out/$(basename "$1" .ptx).cubin" 2>&1) || die "$notes"
    ! grep 'C75[0-9][0-9]' <<<"$notes" || die "ptxas has made $1 slower than it was written"
}

# cute_cubin KERNEL: gpu/cute/KERNEL.cu to $out/cute_KERNEL.cubin.
cute_cubin() {
    "$nvcc" -std=c++17 -O3 -DNDEBUG --expt-relaxed-constexpr -arch="$arch" -cubin \
        -I"$cute_include" "$gpu/cute/$1.cu" -o "$out/cute_$1.cubin"
}
