"""Launches the FP8 GEMMs and the attention of gpu/src/kernels/hopper on PyTorch's tensors.

Each is checked against f64, and then timed beside cuBLAS or cuDNN. Needs a GPU of sm_90, PyTorch and CuPy.

usage: python3 gpu/hopper.py FOLDER_OF_PTX
"""

import ctypes
import math
import sys
from functools import partial
from pathlib import Path
from typing import Any

import numpy  # type: ignore[import-not-found]
import torch  # type: ignore[import-not-found]
from pytorch import Run, Tensor, bind, by_value, error_of, race
from torch.nn import attention as backends  # type: ignore[import-not-found]
from torch.nn import functional

# Two steps of a bf16.
LIMIT = 2**-6


def tensor_map(tensor: Tensor, box: list[int]) -> Any:
    """For a tensor whose last axis is contiguous, and a box that `layout eval 'tensor_map(…)'` has given."""
    size, rank, room = tensor.element_size(), tensor.dim(), numpy.zeros(24, dtype=numpy.uint64)
    encoded = room[-room.ctypes.data % 64 // 8 :][:16]
    wide, narrow = ctypes.c_uint64 * rank, ctypes.c_uint32 * rank
    strides = [stride * size for stride in tensor.stride()[-2::-1]]
    status = ctypes.CDLL("libcuda.so.1").cuTensorMapEncodeTiled(
        ctypes.c_void_p(encoded.ctypes.data), size - 1, rank, ctypes.c_void_p(tensor.data_ptr()),
        wide(*tensor.shape[::-1]), wide(*strides), narrow(*box), narrow(*[1] * rank),
        0, (box[0] * size // 32).bit_length(), 3, 0,
    )  # fmt: skip
    if status:
        sys.exit(f"error: the driver refuses a tensor map, with {status}")
    return by_value(encoded)


def blocks() -> tuple[int]:
    return (int(torch.cuda.get_device_properties().multi_processor_count),)


def gemms(folder: Path, n: int) -> None:
    a, b = (torch.randn(n, n, device="cuda").to(torch.float8_e4m3fn) for _ in range(2))
    c, one, matrix, steps = torch.empty(n, n, device="cuda", dtype=torch.bfloat16), torch.ones((), device="cuda"), (n, n, n), n // 128
    of_a, of_c = tensor_map(a, [128, 128]), tensor_map(c, [64, 16])

    def compare(name: str, ours: Run, theirs: Run, exact: Tensor) -> None:
        c.fill_(math.nan)
        ours()
        # Fast sums lose more than that, in cuBLAS too.
        limit = max(LIMIT, 1.1 * error_of(theirs(), exact, n**0.5, math.inf))
        race(f"{name} {n}³", error_of(c, exact, n**0.5, limit), {"ours": ours, "cuBLAS": theirs})

    ours = bind(folder / "hopper_gemm_E4M3_KMajor_256_64_4.ptx", blocks(), [of_a, tensor_map(b, [128, 256]), of_c], [matrix] * 3)
    theirs = partial(torch._scaled_mm, a, b.T, one, one, out_dtype=torch.bfloat16, use_fast_accum=True)
    compare("e4m3", ours, theirs, a.double() @ b.double().T)

    sfa, sfb = (torch.rand(steps, rows, device="cuda") + 0.5 for rows in (n, steps))
    layouts: list[tuple[int, ...]] = [matrix, matrix, (n, steps, n, n * steps, 0), (steps, steps, steps, steps * steps, 0), matrix]
    ours = bind(folder / "blockwise_256_4.ptx", blocks(), [of_a, tensor_map(b, [128, 128]), sfa, sfb, of_c], layouts)
    theirs = partial(torch._scaled_mm, a, b.T, sfa.T, sfb.T, out_dtype=torch.bfloat16)
    scaled_a = a.double() * sfa.T.repeat_interleave(128, 1)
    scaled_b = b.double() * sfb.repeat_interleave(128, 0).repeat_interleave(128, 1)
    compare("blockwise", ours, theirs, scaled_a @ scaled_b.T)


def attention(folder: Path, keys_at_once: int, causal: bool) -> None:
    q, k, v, o = (torch.randn(4, 16, 4096, 128, device="cuda", dtype=torch.bfloat16) for _ in range(4))
    boxes = [[64, 128, 1, 1], [64, keys_at_once, 1, 1], [64, keys_at_once, 1, 1], [32, 16, 1, 1]]
    parameters = [*map(tensor_map, (q, k, v, o), boxes), numpy.float32(128**-0.5)]
    path = folder / f"hopper_attention_{keys_at_once}_{str(causal).lower()}.ptx"
    ours = bind(path, blocks(), parameters, [(4096, 16, 4, *q.stride()[2::-1])] * 4)
    ours()
    exact = partial(functional.scaled_dot_product_attention, is_causal=causal)
    error = max(error_of(o[n], exact(q[n].double(), k[n].double(), v[n].double()), 1, LIMIT) for n in (0, 3))

    def theirs() -> None:
        with backends.sdpa_kernel(backends.SDPBackend.CUDNN_ATTENTION):
            exact(q, k, v)

    race(path.stem, error, {"ours": ours, "cuDNN": theirs})


def main(folder: Path) -> None:
    torch.manual_seed(0)
    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}")
    attention(folder, 128, False)
    attention(folder, 128, True)
    for size in (4096, 8192):
        gemms(folder, size)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
