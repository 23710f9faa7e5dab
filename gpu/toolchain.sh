# Where gpu/setup.sh keeps its tools, and how each compiler is called. Source it from bash.
# The scripts and the compile-time benchmark share it, so what is timed is what is built.

gpu=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
out=$(dirname "$gpu")/target/gpu
cargo_target=$out-cargo # apart, so that $out is all a GPU machine needs
tools=${LAYOUT_GPU_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/layout-dsl}
[[ $tools == /* ]] || tools=$PWD/$tools

arch=${LAYOUT_GPU_ARCH:-sm_90}
nvptx=nvptx64-nvidia-cuda
rust_version=$(rustc --version | cut -d' ' -f2)
oldest_rust=1.95 # the first with LLVM 22, and so with -opt-disable

sysroot=$tools/sysroot-$rust_version
cuda_bin=$tools/cuda/nvidia/cu13/bin
nvcc=$tools/peers/nvidia/cu13/bin/nvcc
cuda_include=$tools/peers/nvidia/cu13/include
cute_include=$tools/peers/cutlass_library/source/include

die() {
    echo "error: $*" >&2
    exit 1
}

# Prints the comment that opens the running script.
usage() {
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
}

nvptx_flags=(
    "--sysroot=$sysroot" "-Ctarget-cpu=$arch"
    # Without these four, rustc copies barriers into divergent branches, which PTX leaves undefined.
    -Zmir-enable-passes=-JumpThreading
    -Cllvm-args=-jump-threading-threshold=0
    -Cllvm-args=-simplifycfg-max-small-block-size=0
    -Cllvm-args=-opt-disable=callsite-splitting
)

# nvptx_cargo SUBCOMMAND [ARG...]: cargo on gpu/kernels, for the GPU.
nvptx_cargo() {
    # Unlike RUSTFLAGS, the encoded form survives a space in a path.
    RUSTC_BOOTSTRAP=1 CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${nvptx_flags[*]}") \
        cargo "$1" --quiet --release --target $nvptx \
        --manifest-path "$gpu/kernels/Cargo.toml" --target-dir "$cargo_target" "${@:2}"
}

# rust_cubin NAME [ARG...]: to $out/NAME.{ptx,cubin}, from the kernel crate with the feature NAME,
# or else from what the arguments for cargo pick.
rust_cubin() {
    local choice=("${@:2}")
    ((${#choice[@]})) || choice=(--features "$1")
    # Cargo does not track the PTX file, so it must never find the crate fresh.
    rm -rf "$out/$1".{ptx,cubin} "$cargo_target/$nvptx/release/.fingerprint"/kernels-*
    # -Zinline-mir=no keeps the kernel's line in the error for a refusal inside a closure. It is for
    # this crate alone: on the library too, it costs up to 5% more instructions.
    nvptx_cargo rustc "${choice[@]}" -- -Zinline-mir=no --emit=asm="$out/$1.ptx" || return
    # rustc declares the oldest PTX version that the architecture allows, too old for some of our
    # `asm!`, and its own flag for raising it warns on every build.
    sed -i 's/^\.version .*/.version 9.0/' "$out/$1.ptx"
    "$cuda_bin/ptxas" -arch="$arch" --warn-on-spills --warn-on-local-memory-usage -Werror \
        "$out/$1.ptx" -o "$out/$1.cubin"
}

# cute_cubin KERNEL: gpu/cute/KERNEL.cu to $out/cute_KERNEL.cubin.
cute_cubin() {
    "$nvcc" -std=c++17 -O3 -DNDEBUG --expt-relaxed-constexpr -arch="$arch" -cubin \
        -I"$cute_include" "$gpu/cute/$1.cu" -o "$out/cute_$1.cubin"
}
