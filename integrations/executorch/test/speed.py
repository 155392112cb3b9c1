# SPDX-License-Identifier: Apache-2.0
"""Times one-operator programs on ExecuTorch, with the wheel's kernels and with pluck's.

Usage: speed.py [FILTER...]
Prints the best of many executions on one thread, in microseconds. Pluck's results are checked.
"""

import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import torch
from programs import OK, OPERATOR_MISSING, Program, aten, check, quantized

ROUNDS = 3
MILLISECONDS = 100


class Cache(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("rows", torch.zeros(1, 8, 512, 64))

    def forward(self, position: torch.Tensor, row: torch.Tensor) -> torch.Tensor:
        aten.index_put_(self.rows, [None, None, position], row)
        return position + 1


def workloads() -> Iterator[tuple[str, Callable[..., Any], list[torch.Tensor]]]:
    torch.manual_seed(0)
    x, y = (torch.randperm(65536).reshape(256, 256).float() for _ in range(2))
    small = torch.randint(0, 9, (256, 256)).float()
    shuffles = torch.rand(256, 256).argsort()
    rows = torch.randperm(256)[:128]
    mask = torch.rand(256, 256) < 0.1
    image = torch.randint(-120, 121, (1, 64, 64, 21), dtype=torch.int8)
    table = x[0].sort().values
    yield "gather", lambda a, i: a.gather(1, i), [x, shuffles]
    yield "index_select", lambda a, i: a.index_select(1, i), [x, rows]
    yield "embedding", lambda a, i: aten.embedding(a, i), [x, rows]
    yield "index", lambda a, i: a[i], [x, rows]
    yield "index_put", lambda a, i, v: a.index_put((i,), v), [x, rows, y[:128].clone()]
    yield "index_put_", Cache(), [torch.tensor([7]), torch.rand(1, 8, 1, 64)]
    yield "scatter.src", lambda a, i, v: a.scatter(1, i, v), [x, shuffles, y]
    yield "scatter.value", lambda a, i: a.scatter(1, i, 1.0), [x, shuffles]
    yield "scatter_add", lambda a, i, v: a.scatter_add(1, i, v), [x, shuffles, y]
    yield "argmax", lambda a: a.argmax(3), [image]
    yield "argmin", lambda a: a.argmin(1), [x]
    yield "max.dim", lambda a: a.max(1), [x]
    yield "min.dim", lambda a: a.min(0), [x]
    yield "topk", lambda a: a.topk(5), [x]
    yield "nonzero", torch.nonzero, [mask]
    yield "masked_select", torch.masked_select, [x, mask]
    yield "masked_fill", lambda a, m: a.masked_fill(m, -1.0), [x, mask]
    yield "masked_scatter", torch.masked_scatter, [x, mask, y]
    yield "where", torch.where, [mask, x, y]
    yield "cumsum", lambda a: a.cumsum(1), [small]
    yield "permute_copy", lambda a: a.permute(0, 3, 1, 2), [image]
    yield "sort", torch.sort, [x]
    yield "searchsorted", torch.searchsorted, [table, y]
    yield "bucketize", torch.bucketize, [y, table]
    yield from arithmetic_workloads()


def arithmetic_workloads() -> Iterator[tuple[str, Callable[..., Any], list[torch.Tensor]]]:
    x, y, row = torch.randn(256, 256), torch.randn(256, 256), torch.rand(256) + 0.5
    images, channels = torch.randn(1, 16, 64, 64), torch.rand(16) + 0.5
    int8 = (0.05, 3, -128, 127, torch.int8)
    yield "add", torch.add, [x, y]
    yield "mul, by a row", torch.mul, [x, row]
    yield "relu", torch.relu, [x]
    yield "sigmoid", torch.sigmoid, [x]
    yield "gelu", aten.gelu, [x]
    yield "sum", lambda a: a.sum(1), [x]
    yield "mean", lambda a: a.mean((2, 3)), [images]
    yield "_softmax", lambda a: a.softmax(1), [x]
    yield "_log_softmax", lambda a: a.log_softmax(1), [x]
    yield "native_layer_norm", lambda a, w: torch.layer_norm(a, [256], w, w), [x, row]
    yield (
        "batch norm",
        lambda a, c: torch.batch_norm(a, c, c, c, c, False, 0, 1e-5, False),
        [
            images,
            channels,
        ],
    )
    yield "avg_pool2d", lambda a: aten.avg_pool2d(a, [2]), [images]
    yield "max_pool2d_with_indices", lambda a: aten.max_pool2d(a, [3], [2], [1]), [images]
    yield (
        "upsample_bilinear2d",
        lambda a: aten.upsample_bilinear2d(a, None, False, [2, 2]),
        [images],
    )
    yield "constant_pad_nd", lambda a: aten.constant_pad_nd(a, [1, 1, 1, 1]), [images]
    yield "cat", lambda a, b: torch.cat([a, b], 1), [x, y]
    yield "quantize_per_tensor", lambda a: quantized.quantize_per_tensor(a, *int8), [x]
    yield "dequantize_per_tensor", lambda a: quantized.dequantize_per_tensor(a, *int8), [x.char()]


def main(filters: list[str]) -> None:
    print("operator\texecutorch_us\tpluck_us\tspeed-up")
    for name, function, inputs in workloads():
        if filters and not any(part in name for part in filters):
            continue
        best: dict[str, float] = {}
        with tempfile.TemporaryDirectory() as folder:
            program = Program(Path(folder), function, inputs, in_place=name.endswith("_"))
            for build in ("stock", "all") * ROUNDS:
                [run] = program.run(build, inputs, timed_milliseconds=MILLISECONDS)
                if build == "stock" and run.error == OPERATOR_MISSING:
                    continue
                if build == "all" or run.error != OK:
                    check(run, function(*inputs), 1e-5)
                best[build] = min(run.microseconds, best.get(build, run.microseconds))
        ours, stock = best["all"], best.get("stock")
        columns = (f"{stock:.1f}", f"{ours:.1f}", f"{stock / ours:.1f}") if stock else None
        print(name, *(columns or ("-", f"{ours:.1f}", "-")), sep="\t", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
