#!/usr/bin/env python3
"""Measures compile times beside CuTe's, as the least CPU seconds of several runs.

  operations  literal operations from the algebra vectors: `layout!` against CuTe under g++
  kernels     each kernel from source to cubin, dependencies built, against nvcc on its twin
  edits       from an edit to the starter's kernel until its tests have run, alone and beside the GEMM
  attention   four kernels of FlashAttention-2 to PTX, against the library at --baseline
  clean       a release build of layout-dsl and its dependencies, from nothing

Needs g++ and no GPU. Runs gpu/setup.sh for nvcc and CuTe, and works in target/compile-time.
"""

import argparse
import itertools
import os
import resource
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import operations

ROOT = Path(__file__).resolve().parents[2]
SCRATCH = ROOT / "target/compile-time"
# A compiler cache or incremental state would time a replay of the last run.
ENVIRONMENT = os.environ | {"CARGO_INCREMENTAL": "0", "RUSTC_WRAPPER": ""}
MANIFEST = """\
[package]
name = "operations"
edition = "2024"

[lib]
path = "operations.rs"

[dependencies]
layout-dsl = { path = "../.." }

[workspace]
"""


def run(command):
    if subprocess.run(command, cwd=ROOT, env=ENVIRONMENT).returncode:
        sys.exit(f"error: failed: {' '.join(map(str, command))}")


def cpu_seconds(command, runs, before=lambda: None):
    """The least user plus system time of `command` and its children."""

    def spent():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    def once():
        before()
        start = spent()
        run(command)
        return spent() - start

    return min(once() for _ in range(runs))


def with_toolchain(line):
    """A command that runs `line` with the functions and variables of gpu/toolchain.sh."""
    return ["bash", "-c", f"source gpu/toolchain.sh && {line}"]


def print_row(job, ours, cute=None):
    comparison = "" if cute is None else f"{cute:10.2f}{cute / ours:9.1f}x"
    print(f"{job:36}{ours:10.2f}{comparison}", flush=True)


def time_rust(expressions, use, subcommand, runs):
    source = SCRATCH / "operations.rs"
    source.write_text(operations.rust_source(expressions, use))
    (SCRATCH / "Cargo.toml").write_text(MANIFEST)
    shutil.copy(ROOT / "Cargo.lock", SCRATCH)
    command = ["cargo", *subcommand.split(), "--quiet", "--manifest-path", SCRATCH / "Cargo.toml"]
    command += ["--target-dir", SCRATCH / "cargo"]
    run(command)  # builds the dependencies
    return cpu_seconds(command, runs, before=source.touch)


def time_cpp(expressions, use, flags, runs):
    source = SCRATCH / "operations.cpp"
    source.write_text(operations.cpp_source(expressions, use))
    includes = '-I"$cute_include" -I"$cuda_include" -I"$cuda_include/cccl"'
    # CUTLASS 4.2 names vector types that CUDA 13 deprecates.
    compiler = f"g++ -std=c++17 -Wno-deprecated-declarations {includes} {flags}"
    return cpu_seconds(with_toolchain(f"{compiler} {source.relative_to(ROOT)}"), runs)


def measure_operations(options):
    vectors = ROOT / "tests/vectors/algebra.tsv"
    profiles = [
        ("check", "check", "-fsyntax-only"),
        ("release", "build --release", "-O2 -DNDEBUG -c -o /dev/null"),
    ]
    for profile, subcommand, flags in profiles:
        # The row with none shows each side's fixed cost: starting cargo, parsing CuTe's headers.
        for count, use in [(0, "alone")] + [(options.count, use) for use in operations.USES]:
            expressions = operations.sample(vectors, count)
            ours = time_rust(expressions, use, subcommand, options.runs)
            cute = time_cpp(expressions, use, flags, options.runs)
            print_row(f"{count} operations, {use}, {profile}", ours, cute)


def copy_starter(name: str, *left_out: str) -> Path:
    project = SCRATCH / name
    shutil.copytree(ROOT / "examples/starter", project, dirs_exist_ok=True, ignore=shutil.ignore_patterns("target", *left_out))
    manifest = project / "Cargo.toml"
    manifest.write_text(manifest.read_text().replace("../..", "../../.."))
    return project


def exact_kernel(name: str) -> str:
    """A file of gpu/ without its last kernel, the ragged one, which the twin lacks."""
    return (ROOT / f"gpu/src/kernels/{name}.rs").read_text().rpartition("\n/// For ")[0]


def measure_kernels(options):
    (ROOT / "target/gpu").mkdir(parents=True, exist_ok=True)
    project = copy_starter("kernel", "tests", "main.rs")
    source = project / "src/kernels.rs"
    (project / "src/lib.rs").write_text("")  # so the host compiles no kernel, as with nvcc's -cubin
    (project / "build.rs").write_text((project / "build.rs").read_text().replace("sm_80", "sm_90"))
    for kernel in sorted(twin.stem for twin in ROOT.glob("gpu/cute/*.cu")):
        source.write_text(exact_kernel(kernel))
        # layout-build leaves the PTX in the outermost target folder.
        build = f"cd {project.relative_to(ROOT)} && cargo check --quiet --target-dir ../.."
        rust = with_toolchain(f"{build} && assemble ../../ptx/starter/sm_90/{kernel}.ptx")
        run(rust)  # builds the dependencies
        ours = cpu_seconds(rust, options.runs, before=source.touch)
        cute = cpu_seconds(with_toolchain(f"cute_cubin {kernel}"), options.runs)
        print_row(f"{kernel} to a cubin", ours, cute)


def measure_edits(options: argparse.Namespace) -> None:
    for job, has_gemm in [("an edit", False), ("an edit beside the GEMM", True)]:
        project = copy_starter("edit-gemm" if has_gemm else "edit")
        source, factors = project / "src/kernels.rs", itertools.count(1)
        original = source.read_text() + "pub mod gemm;\n" * has_gemm
        if has_gemm:
            (project / "src/kernels").mkdir(exist_ok=True)
            (project / "src/kernels/gemm.rs").write_text(exact_kernel("gemm"))
            shutil.copy(Path(__file__).with_name("gemm_test.rs"), project / "tests/kernels.rs")

        def edit(source: Path = source, original: str = original, factors: Iterator[int] = factors) -> None:
            source.write_text(original.replace("2 * value", f"2 * value + value / u16::MAX * {next(factors)}"))

        # As a user runs it, with incremental builds.
        cargo = f"cd {project.relative_to(ROOT)} && CARGO_INCREMENTAL=1 cargo test --quiet --target-dir ../cargo"
        edit()
        run(with_toolchain(f"{cargo} >/dev/null"))
        for tests, flags in [("its test", "--test kernels"), ("all tests", "")]:
            print_row(f"{job}, {tests}", cpu_seconds(with_toolchain(f"{cargo} {flags} >/dev/null"), options.runs, edit))


def measure_attention(options: argparse.Namespace) -> None:
    """The two take turns, since a shared machine's speed drifts."""
    baseline = SCRATCH / f"at-{options.baseline}"
    if not baseline.exists():
        run(["bash", "-c", f"git archive --prefix={baseline.relative_to(ROOT)}/ {options.baseline} | tar -x"])
    printer = "cargo run --quiet --package layout-build --example rustflags sm_90 target/compile-time/sysroot"
    flags = subprocess.check_output(with_toolchain(printer), cwd=ROOT, text=True).split("\n")[0].split("\x1f")
    # Those that a kernel needs in order to be right.
    needed = [flag for flag in flags if "noalias" not in flag]
    builds = {}
    for name, library, chosen in [("ours", ROOT, flags), ("plain", ROOT, needed), ("baseline", baseline, needed)]:
        project = SCRATCH / f"attention-{name}"
        shutil.copytree(Path(__file__).with_name("attention"), project, dirs_exist_ok=True, ignore=shutil.ignore_patterns("target"))
        manifest = project / "Cargo.toml"
        manifest.write_text(manifest.read_text().replace("../../..", str(library)))
        command = ["env", "RUSTC_BOOTSTRAP=1", "CARGO_ENCODED_RUSTFLAGS=" + "\x1f".join([*chosen, "-Awarnings"])]
        command += ["cargo", "rustc", "--quiet", "--release", "--target=nvptx64-nvidia-cuda", f"--manifest-path={manifest}"]
        builds[name] = [*command, "--", "--emit=asm=flash.ptx"], (project / "src/lib.rs").touch
        run(builds[name][0])  # builds the dependencies
    rounds = [[cpu_seconds(command, 1, touch) for command, touch in builds.values()] for _ in range(options.runs)]
    ours, plain, before = map(min, zip(*rounds))
    print_row("attention to PTX", ours, before)
    print_row("the same, with alias scopes", plain, before)


def measure_clean(options):
    target = SCRATCH / "clean"
    run(["cargo", "fetch", "--quiet"])
    command = ["cargo", "build", "--quiet", "--release", "-p", "layout-dsl", "--target-dir", target]
    ours = cpu_seconds(command, options.runs, lambda: shutil.rmtree(target, ignore_errors=True))
    print_row("clean release build", ours)


def main():
    jobs = {"operations": measure_operations, "kernels": measure_kernels, "edits": measure_edits, "attention": measure_attention, "clean": measure_clean}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("jobs", nargs="*", metavar="JOB", help="default: all")
    parser.add_argument("--runs", type=int, default=3, help="default: %(default)s")
    parser.add_argument("--count", type=int, default=200, help="operations (default: %(default)s)")
    parser.add_argument("--baseline", default="0069c11", help="a commit (default: %(default)s)")
    options = parser.parse_args()
    chosen = options.jobs or list(jobs)
    if unknown := set(chosen) - set(jobs):
        parser.error(f"no job '{min(unknown)}'; there are: {' '.join(jobs)}")
    if min(options.runs, options.count) < 1:
        parser.error("--runs and --count must be at least 1")

    SCRATCH.mkdir(parents=True, exist_ok=True)
    if set(chosen) != {"clean"}:
        run(["gpu/setup.sh", "--peers"])
    print(f"{'CPU seconds':36}{'ours':>10}{'peer':>10}{'quicker':>10}", flush=True)
    for job in chosen:
        jobs[job](options)


if __name__ == "__main__":
    main()
