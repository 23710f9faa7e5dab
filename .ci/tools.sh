# shellcheck shell=bash
# Fetches what a check needs, so that none is ever skipped. Source it from bash.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/layout-dsl

# from_conda NAME PACKAGE...: puts the packages on PATH, from conda-forge by way of $cache/NAME.
from_conda() {
    local prefix=$cache/$1
    if [[ ! -f $prefix/.complete ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "error: this check needs $1; install it, or micromamba to fetch it" >&2
            exit 1
        fi
        rm -rf "$prefix"
        micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "${@:2}"
        touch "$prefix/.complete"
    fi
    export PATH=$prefix/bin:$PATH
}

# need PROGRAM: the one on PATH, or else conda-forge's.
need() {
    command -v "$1" >/dev/null || from_conda "$1" "$1"
}
