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

# stand_outside: makes the folder $outside, for a user who is on another machine and has our next release.
# That is the git repository $release: the working tree, with the assertions on other lines.
stand_outside() {
    outside=$(mktemp -d)
    trap 'rm -rf "$outside"' EXIT

    # Only the packages that are downloaded already are shared.
    mkdir "$outside/home"
    for shared in "${CARGO_HOME:-$HOME/.cargo}"/{registry,config.toml}; do
        [[ ! -e $shared ]] || ln -s "$shared" "$outside/home"
    done
    export CARGO_HOME=$outside/home CARGO_TARGET_DIR=$outside/target CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=0

    release=$outside/release
    mkdir "$release"
    git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T - | tar -x -C "$release"
    local assertions=layout-core/src/validate/assertions.rs
    { yes // | head -n $((RANDOM % 99 + 1)) || true; cat $assertions; } >"$release/$assertions"
    git -C "$release" init --quiet
    git -C "$release" add --all
    git -C "$release" -c user.name=ci -c user.email=ci@example.invalid -c commit.gpgsign=false commit --quiet -m "Release"
}
