"""Launches the RMSNorm, softmax and attention kernels on PyTorch's tensors.

Each is checked against f64, and then timed beside PyTorch's own. Needs a GPU, PyTorch and CuPy.

usage: python3 gpu/pytorch.py FOLDER_OF_PTX
"""

import math
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import cupy  # type: ignore[import-not-found]
import numpy  # type: ignore[import-not-found]
import torch  # type: ignore[import-not-found]
from torch.nn import attention as backends  # type: ignore[import-not-found]
from torch.nn import functional

Tensor = Any
Run = Callable[[], object]
ROUNDS, LAUNCHES, REST_SECONDS = 7, 21, 0.15


def by_value(words: Any) -> Any:
    return words.view([("words", words.dtype, len(words))])[0]


def bind(path: Path, grid: tuple[int, ...], parameters: list[Any], layouts: list[tuple[int, ...]]) -> Run:
    """A launch on PyTorch's current stream. `layouts` has the run-time leaves of each tensor."""
    threads, shared = (tuple(map(int, line.split()[2:])) for line in path.read_text().splitlines()[:2])
    kernel = cupy.RawModule(path=str(path)).get_function(path.stem)
    kernel.max_dynamic_shared_size_bytes = shared[0]
    words = numpy.array([word for leaves in layouts for word in (len(leaves), *leaves)], dtype=numpy.uint32)
    heads = [numpy.uint64(one.data_ptr()) if torch.is_tensor(one) else one for one in parameters]
    arguments = (*heads, by_value(words))
    stream = cupy.cuda.Stream.from_external(torch.cuda.current_stream())
    return partial(kernel, grid, threads, arguments, shared_mem=shared[0], stream=stream)


def milliseconds(run: Run) -> float:
    """The median of a burst, in which the queue never drains."""
    events = [torch.cuda.Event(enable_timing=True) for _ in range(LAUNCHES + 6)]
    time.sleep(REST_SECONDS)
    for event in events:
        run()
        event.record()
    torch.cuda.synchronize()
    return statistics.median(float(one.elapsed_time(next_one)) for one, next_one in pairwise(events[5:]))


def race(name: str, error: float, runs: dict[str, Run]) -> None:
    """Prints the median times of runs that take turns, and ours, the first, as a share of each one's speed."""
    rounds: dict[str, list[float]] = {who: [] for who in runs}
    for turn in range(ROUNDS):
        for who in list(runs)[:: -1 if turn % 2 else 1]:
            rounds[who].append(milliseconds(runs[who]))
    times = {who: statistics.median(values) for who, values in rounds.items()}
    spread = max((max(values) - min(values)) / times[who] for who, values in rounds.items())
    cells = [f"{who} {value:.4f} ms ({value / times['ours']:.3f})" for who, value in times.items()]
    print(f"{name:28} error {error:.1e}  spread {spread:.1%} ", *cells, sep="  ", flush=True)


def error_of(found: Tensor, exact: Tensor, floor: float, limit: float = 2**-9) -> float:
    """The largest error, as a share of the exact value and `floor`. Past `limit` it is fatal."""
    error = float(((found - exact).abs() / (exact.abs() + floor)).nan_to_num(math.inf).max())
    if error > limit:
        sys.exit(f"error: a result is off by {error}")
    return error


def random(*shape: int) -> Tensor:
    return torch.randn(shape, device="cuda", dtype=torch.half)


def rows(folder: Path, count: int, width: int, threads: int) -> None:
    x, weights, matrix = random(count, width), random(width), (count, width, width)
    y, epsilon = torch.full_like(x, math.nan), 1e-6

    parameters = [x, weights, y, numpy.float32(epsilon)]
    ours = bind(folder / f"rms_norm_{threads}.ptx", (count,), parameters, [matrix, (1, width, width), matrix])
    ours()
    error = error_of(y, functional.rms_norm(x.double(), (width,), weights.double(), epsilon), 1e-4)
    theirs = partial(functional.rms_norm, x, (width,), weights, epsilon)
    race(f"rms_norm {count}x{width}", error, {"ours": ours, "PyTorch": theirs})

    ours = bind(folder / f"softmax_{threads}.ptx", (count,), [x, y.fill_(math.nan)], [matrix, matrix])
    ours()
    error = error_of(y, x.double().softmax(1), 1e-4)
    race(f"softmax {count}x{width}", error, {"ours": ours, "PyTorch": partial(torch.softmax, x, 1)})


def bind_attention(path: Path, q: Tensor, k: Tensor, v: Tensor) -> tuple[Run, Tensor, Tensor]:
    """The launch, its output and its log-sum-exp, for tensors that are (batch, head, token, depth)."""
    batches, heads, queries, depth = q.shape
    o, logarithms = torch.full_like(q, math.nan), torch.full((batches, heads, queries), math.nan, device="cuda")
    layouts: list[tuple[int, ...]] = [(t.shape[2], heads, batches, *t.stride()[2::-1]) for t in (q, k, v, o)]
    layouts.append((queries, heads, batches, queries, heads * queries))
    parameters = [q, k, v, o, logarithms, numpy.float32(depth**-0.5)]
    return bind(path, (math.ceil(queries / 128), heads, batches), parameters, layouts), o, logarithms


def attention(folder: Path, depth: int, causal: bool) -> None:
    path, error = folder / f"attention_{depth}_{str(causal).lower()}.ptx", 0.0
    for queries, keys in [(1, 1), (77, 200), (300, 65), (1000, 1000), (4096, 4096)]:
        q, k, v = (random(2, tokens, 3, depth).transpose(1, 2) for tokens in (queries, keys, keys))
        ours, o, logarithms = bind_attention(path, q, k, v)
        ours()
        scores = q.double() @ k.double().mT * depth**-0.5
        if causal:
            scores.masked_fill_(torch.ones_like(scores, dtype=torch.bool).triu(1), -math.inf)
        error = max(error, error_of(o, scores.softmax(3) @ v.double(), 1), error_of(logarithms, scores.logsumexp(3), 1))

    q, k, v = (random(4, 4096, 2048 // depth, depth).transpose(1, 2) for _ in range(3))

    def theirs(backend: object) -> None:
        with backends.sdpa_kernel(backend):
            functional.scaled_dot_product_attention(q, k, v, is_causal=causal)

    ours, *_outputs = bind_attention(path, q, k, v)
    flash, cudnn = backends.SDPBackend.FLASH_ATTENTION, backends.SDPBackend.CUDNN_ATTENTION
    race(path.stem, error, {"ours": ours, "flash": partial(theirs, flash), "cuDNN": partial(theirs, cudnn)})


def main(folder: Path) -> None:
    torch.manual_seed(0)
    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}")
    for count, width, threads in [(16384, 4096, 128), (16384, 5000, 160), (65536, 1024, 32)]:
        rows(folder, count, width, threads)
    for depth in (64, 128):
        for causal in (False, True):
            attention(folder, depth, causal)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
