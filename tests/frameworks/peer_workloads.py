# SPDX-License-Identifier: Apache-2.0
"""The workloads of `./dev bench peers`: one call of pluck, and each peer's ways to do the same."""

import functools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch

I64 = np.int64
Way = Callable[[], Any]


@functools.cache
def xorshift32(count: int) -> np.ndarray:
    def states() -> Iterator[int]:
        x = 0x9E3779B9
        while True:
            x ^= (x << 13) & 0xFFFFFFFF
            x ^= x >> 17
            x ^= (x << 5) & 0xFFFFFFFF
            yield x

    return np.fromiter(states(), np.uint32, count)


class Inputs:
    """Synthetic tensors from one stream, as tests/bench makes them."""

    def __init__(self) -> None:
        self.used = 0

    def _next(self, shape: tuple[int, ...]) -> np.ndarray:
        start, self.used = self.used, self.used + math.prod(shape)
        stream = xorshift32(1 << max(self.used.bit_length(), 21))
        return (stream[start : self.used] >> 8).astype(I64).reshape(shape)

    def f32(self, *shape: int) -> np.ndarray:
        return (self._next(shape) / 8388608 - 1).astype(np.float32)

    def i8(self, *shape: int) -> np.ndarray:
        return (self._next(shape) % 241 - 120).astype(np.int8)

    def below(self, bound: int, *shape: int) -> np.ndarray:
        return self._next(shape) % bound

    def mask(self, percent: int, *shape: int) -> np.ndarray:
        return self._next(shape) % 100 < percent


@dataclass
class OnnxNode:
    op: str
    attributes: dict[str, Any] = field(default_factory=dict)
    constants: list[np.ndarray] = field(default_factory=list)


@dataclass
class Workload:
    kernel: str
    inputs: list[np.ndarray]
    outputs: list[Any]
    attributes: dict[str, Any]
    # Each takes the inputs and outputs as its own kind of tensor, and gives its ways to do the job.
    torch: Callable[..., list[Way]]
    numpy: Callable[..., list[Way]]
    onnx: OnnxNode | None
    # From anyone's results, what must agree.
    essence: Callable[[list[np.ndarray]], np.ndarray] = lambda results: results[0]
    # How far a peer's floats may be from pluck's, absolutely and relatively.
    tolerance: float = 0


def both(function: Callable[..., Any], *arguments: Any, out: Any, **options: Any) -> list[Way]:
    """With and without `out=`."""
    way = functools.partial(function, *arguments, **options)
    return [way, functools.partial(way, out=out)]


def argmax(data: np.ndarray, axis: int) -> Workload:
    return Workload(
        "argmax",
        [data],
        [I64],
        {"axis": axis},
        lambda x, out: both(torch.argmax, x, axis, out=out),
        lambda x, out: both(x.argmax, axis, out=out),
        OnnxNode("ArgMax", {"axis": axis, "keepdims": 0}),
    )


def topk(data: np.ndarray, k: int) -> Workload:
    return Workload(
        "topk",
        [data],
        [data.dtype, I64],
        {"k": k},
        lambda x, *out: both(torch.topk, x, k, out=out),
        # Less work than the others do: no values, and in no order.
        lambda x, *_: [lambda: x.argpartition(-k)[:, -k:]],
        OnnxNode("TopK", constants=[np.array([k])]),
        lambda results: np.sort(np.take_along_axis(data, results[-1], -1)),
    )


def sort(data: np.ndarray) -> Workload:
    return Workload(
        "sort",
        [data],
        [data.dtype, I64],
        {},
        lambda x, *out: both(torch.sort, x, out=out) + both(torch.sort, x, out=out, stable=True),
        # Less work than the others do: no values, and not stable.
        lambda x, *_: [x.argsort],
        OnnxNode("TopK", {"largest": 0}, [np.array([data.size])]),
        lambda results: data[results[-1]],
    )


def gather(data: np.ndarray, indices: np.ndarray, axis: int) -> Workload:
    return Workload(
        "gather",
        [data, indices],
        [data.dtype],
        {"axis": axis},
        lambda x, i, out: both(torch.index_select, x, axis, i, out=out),
        # Only a mode that cannot fail writes straight to `out`.
        lambda x, i, out: both(x.take, i, axis, out=out) + [lambda: x.take(i, axis, out, "wrap")],
        OnnxNode("Gather", {"axis": axis}),
    )


def gather_elements(data: np.ndarray, indices: np.ndarray, axis: int) -> Workload:
    return Workload(
        "gather_elements",
        [data, indices],
        [data.dtype],
        {"axis": axis},
        lambda x, i, out: both(torch.gather, x, axis, i, out=out),
        lambda x, i, _: [lambda: np.take_along_axis(x, i, axis)],
        OnnxNode("GatherElements", {"axis": axis}),
    )


def gather_nd(data: np.ndarray, indices: np.ndarray) -> Workload:
    def by_indexing(x: Any, i: Any, _: Any) -> list[Way]:
        return [functools.partial(x.__getitem__, (i[:, 0], i[:, 1]))]

    inputs, node = [data, indices], OnnxNode("GatherND")
    return Workload("gather_nd", inputs, [data.dtype], {}, by_indexing, by_indexing, node)


def nonzero(data: np.ndarray) -> Workload:
    def as_rows(results: list[np.ndarray]) -> np.ndarray:
        table = np.stack(results) if len(results) > 1 else results[0]
        return table.T if len(table) == data.ndim else table

    return Workload(
        "nonzero",
        [data],
        [I64],
        {},
        lambda x, out: both(torch.nonzero, x, out=out),
        lambda x, _: [x.nonzero],
        OnnxNode("NonZero"),
        as_rows,
    )


def masked_select(data: np.ndarray, mask: np.ndarray) -> Workload:
    return Workload(
        "masked_select",
        [data, mask],
        [data.dtype],
        {},
        lambda x, m, out: both(torch.masked_select, x, m, out=out) + [lambda: x[m]],
        lambda x, m, out: both(x.compress, m, out=out) + [lambda: x[m]],
        OnnxNode("Compress"),
    )


def scatter_add(data: np.ndarray, indices: np.ndarray, updates: np.ndarray) -> Workload:
    def add_at(x: np.ndarray, i: np.ndarray, u: np.ndarray, out: np.ndarray) -> np.ndarray:
        out[:] = x
        np.add.at(out, i, u)
        return out

    return Workload(
        "scatter_elements",
        [data, indices, updates],
        [data.dtype],
        {"axis": 0, "reduce": "add"},
        lambda x, i, u, out: (
            both(torch.scatter_add, x, 0, i, u, out=out)
            + both(torch.index_add, x, 0, i, u, out=out)
        ),
        lambda *arrays: [functools.partial(add_at, *arrays)],
        OnnxNode("ScatterElements", {"reduction": "add"}),
        # Threads may add a peer's floats in another order.
        tolerance=1e-4,
    )


def permute(data: np.ndarray, perm: list[int]) -> Workload:
    def copy_to(source: np.ndarray, out: np.ndarray) -> np.ndarray:
        np.copyto(out, source)
        return out

    return Workload(
        "transpose",
        [data],
        [data.dtype],
        {"perm": perm},
        lambda x, out: [x.permute(perm).contiguous, functools.partial(out.copy_, x.permute(perm))],
        lambda x, out: [x.transpose(perm).copy, functools.partial(copy_to, x.transpose(perm), out)],
        OnnxNode("Transpose", {"perm": perm}),
    )


def searchsorted(table: np.ndarray, values: np.ndarray) -> Workload:
    return Workload(
        "searchsorted",
        [np.sort(table), values],
        [I64],
        {},
        lambda t, v, out: both(torch.searchsorted, t, v, out=out),
        lambda t, v, _: [functools.partial(t.searchsorted, v)],
        None,
    )


SELECTION: dict[str, Callable[[Inputs], Workload]] = {
    "argmax_f32_vocab": lambda r: argmax(r.f32(1, 128256), 1),
    "argmax_i8_nhwc": lambda r: argmax(r.i8(1, 256, 256, 21), 3),
    "argmax_f32_nchw": lambda r: argmax(r.f32(1, 21, 256, 256), 1),
    "topk_f32_vocab": lambda r: topk(r.f32(1, 128256), 50),
    "topk_f32_rows": lambda r: topk(r.f32(1024, 64), 4),
    "sort_f32": lambda r: sort(r.f32(65536)),
    "gather_rows_f32": lambda r: gather(r.f32(32000, 256), r.below(32000, 512), 0),
    "gather_cols_f32": lambda r: gather(r.f32(512, 1024), r.below(1024, 512), 1),
    "gather_elements_f32": lambda r: gather_elements(r.f32(512, 1024), r.below(1024, 512, 512), 1),
    "gather_elements_axis0": lambda r: gather_elements(r.f32(512, 512), r.below(512, 512, 512), 0),
    "gather_nd_f32": lambda r: gather_nd(r.f32(256, 256, 4), r.below(256, 65536, 2)),
    "nonzero_sparse": lambda r: nonzero(r.mask(2, 1024, 1024)),
    "nonzero_dense": lambda r: nonzero(r.mask(50, 512, 512).astype(np.float32)),
    "masked_select_f32": lambda r: masked_select(r.f32(262144), r.mask(10, 262144)),
    "scatter_add_f32": lambda r: scatter_add(r.f32(4096), r.below(4096, 262144), r.f32(262144)),
    "permute_i8": lambda r: permute(r.i8(1, 256, 256, 16), [0, 3, 1, 2]),
    "searchsorted_f32": lambda r: searchsorted(r.f32(4096), r.f32(65536)),
}

# Each takes a number of rows, so that it can be run at sizes around where threads begin to pay.
SCALABLE: dict[str, Callable[[Inputs, int], Workload]] = {
    "argmax": lambda r, rows: argmax(r.f32(rows, 256), 1),
    "topk": lambda r, rows: topk(r.f32(rows, 256), 4),
    "gather": lambda r, rows: gather(r.f32(64, 256), r.below(64, rows), 0),
    "gather_elements": lambda r, rows: gather_elements(r.f32(rows, 256), r.below(256, rows, 64), 1),
    "nonzero": lambda r, rows: nonzero(r.mask(2, rows, 1024)),
    "transpose": lambda r, rows: permute(r.i8(rows, 64, 16), [0, 2, 1]),
}
