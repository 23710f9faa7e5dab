#!/usr/bin/env bash
# usage: gpu/build.sh [--peers] [KERNEL...]
#
# Builds the kernels (default: all) to PTX and cubins in target/gpu, and prints what each costs.
# Fails on spills, on stack use, or if a kernel breaks its line of gpu/budgets.txt. Needs no GPU.
#   --peers  also builds the CuTe twins, and target/gpu/launch, which checks and times them all
#
# The budgets are for sm_90. $LAYOUT_GPU_ARCH picks another architecture and skips them.
set -euo pipefail
source "$(dirname "$0")/toolchain.sh"

# Each feature of the kernel crate is a kernel.
known=$(sed -n '/^\[features\]/,/^\[/s/^\([a-z0-9_]*\) = .*/\1/p' "$gpu/kernels/Cargo.toml")

peers=false
kernels=()
for argument; do
    case $argument in
    --peers) peers=true ;;
    -h | --help) usage && exit ;;
    *)
        grep -qxF -- "$argument" <<<"$known" || die "no kernel '$argument'; there are: ${known//$'\n'/ }"
        kernels+=("$argument")
        ;;
    esac
done
((${#kernels[@]})) || mapfile -t kernels <<<"$known"

if $peers; then "$gpu/setup.sh" --peers; else "$gpu/setup.sh"; fi
mkdir -p "$out"

cubins=()
for kernel in "${kernels[@]}"; do
    rust_cubin "$kernel"
    cubins+=("$out/$kernel.cubin")
    if $peers && [[ -f $gpu/cute/$kernel.cu ]]; then
        # A twin takes nvcc up to 20 seconds and seldom changes.
        stamp=$(cat "$gpu/cute/$kernel.cu" "$gpu/toolchain.sh" "$tools/peers/.stamp" - <<<"$arch" | cksum)
        stamp_file=$cargo_target/cute_$kernel.stamp
        if [[ ! -f $out/cute_$kernel.cubin || ! -f $stamp_file || $(<"$stamp_file") != "$stamp" ]]; then
            cute_cubin "$kernel"
            echo "$stamp" >"$stamp_file"
        fi
        cubins+=("$out/cute_$kernel.cubin")
    fi
done

if $peers; then
    cargo build --quiet --release --manifest-path "$gpu/launch/Cargo.toml" --target-dir "$cargo_target"
    cp -f "$cargo_target/release/launch" "$out/"
fi

budgets=()
[[ $arch != sm_90 ]] || budgets=(--budgets "$gpu/budgets.txt")
PATH=$cuda_bin:$PATH python3 "$gpu/costs.py" "${budgets[@]}" "${cubins[@]}"
