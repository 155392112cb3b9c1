# SPDX-License-Identifier: Apache-2.0
"""Compares exported programs, run on ExecuTorch with pluck's kernels, with eager PyTorch.

Exporting takes most of the time, so each program holds many calls of its operators.
"""

import os
import re
import subprocess
from pathlib import Path

import pytest
import torch
import yaml
from executorch.codegen.tools import merge_yaml
from programs import (
    INVALID_ARGUMENT,
    MEMORY_ALLOCATION_FAILED,
    NOT_SUPPORTED,
    OK,
    OPERATOR_MISSING,
    Program,
    aten,
    channels_last,
    check,
    combine,
    op,
)
from torch.export import Dim

torch.manual_seed(0)


def values(*shape, dtype=torch.float32):
    """Small whole numbers: they tie often, and their sums are exact."""
    return torch.randint(0, 9, shape).to(dtype)


def distinct(*shape):
    return torch.randperm(torch.Size(shape).numel()).reshape(shape).float()


def below(limit, *shape, dtype=torch.int64):
    return torch.randint(0, limit, shape, dtype=dtype)


def mask(*shape):
    return torch.rand(shape) < 0.4


def with_nan(tensor):
    return tensor.masked_fill(torch.rand(tensor.shape) < 0.1, torch.nan)


t = torch.tensor
DEEP = (2, 1, 2, 1, 1, 3, 1, 1, 2, 1, 1, 1, 2, 1, 1, 3)
DTYPES = [torch.bool, torch.uint8, torch.int8, torch.int16, torch.int32, torch.int64]
DTYPES += [torch.float16, torch.bfloat16, torch.float32, torch.float64]
SCALARS = [0.5, 200, -3, 2.7, True, 2**40 + 1, 0.1, 0.1, 7, 0.1]
TABLE = values(3, 20).sort().values
UNSORTED = distinct(20)

# For each operator: the pluck kernel that must run once for each call, and the calls.
CASES = {
    "gather.out": ("gather_elements", [
        op(lambda x, i: x.gather(1, i), values(5, 7), below(7, 4, 9)),
        op(lambda x, i: x.gather(-2, i), values(5, 7, dtype=torch.int8), below(5, 2, 7).int()),
        op(lambda x, i: aten.gather(x, 0, i, sparse_grad=True), values(5), below(5, 3)),
        op(lambda x, i: x.gather(0, i), t(3.0), t(0)),
        op(lambda x, i: x.gather(0, i), t(3.0), t([0, 0])),
        op(lambda x, i: x.gather(5, i), values(*DEEP), below(3, *DEEP)),
        op(lambda x, i: x.gather(1, i), channels_last(values(2, 3, 4, 5)), below(3, 2, 2, 4, 5)),
    ]),
    "index_select.out": ("gather", [
        op(lambda x, i: x.index_select(1, i), values(3, 7, 2), below(7, 5)),
        op(lambda x, i: x.index_select(-1, i), values(3, 7), t(2, dtype=torch.int32)),
        op(lambda x, i: x.index_select(0, i), t(3.0), t([0])),
        op(lambda x, i: x.index_select(0, i), values(3, 7), below(3, 0)),
        op(lambda x, i: x.index_select(1, i), channels_last(values(2, 3, 4, 5)), below(3, 4)),
    ]),
    "embedding.out": ("gather", [
        op(lambda w, i: aten.embedding(w, i), values(9, 6), below(9, 2, 4)),
        op(lambda w, i: aten.embedding(w, i, 1), values(9, 6, dtype=torch.half), t(1).int()),
    ]),
    "index.Tensor_out": ("index", [
        op(lambda x, i: x[i], values(5, 3), below(10, 2, 4) - 5),
        op(lambda x, i, j: x[:, i, j], values(2, 5, 3), below(5, 4, 1), below(3, 2).int()),
        op(lambda x, i, j: x[:, i, :, j], values(2, 5, 3, 4), below(5, 6), below(4, 6)),
        op(lambda x, m: x[m], values(5, 3, 2), mask(5, 3)),
        op(lambda x, m: x[m], values(9, 2), torch.zeros(9, dtype=torch.bool)),
        op(lambda x, i: x[i], values(2, 0), t([5])),
        op(lambda x, i: x[:, i], channels_last(values(2, 3, 4, 5)), below(3, 4)),
    ]),
    "index_put.out": ("index_put", [
        op(lambda x, i, v: x.index_put((i,), v), values(6, 3), t([4, -1, 0]), values(3, 3)),
        op(lambda x, i, v: x.index_put((i,), v, True), values(6, 3), below(6, 20), values(3)),
        op(lambda x, i, v: aten.index_put(x, [None, i], v), values(2, 6), t([5, 1]), t(7.0)),
        op(lambda x, i, v: x.index_put((i,), v), values(2, 0), t([5]), t(1.0)),
        op(lambda x, m, v: x.index_put((m,), v), values(4, 5, 2), mask(4, 5), values(2)),
    ]),
    "scatter.src_out": ("scatter_elements", [
        op(lambda x, i, s: x.scatter(1, i, s), values(3, 6), t([[5, 0], [1, 2]]), values(3, 4)),
        op(lambda x, i, s: x.scatter(0, i, s), t(1.0), t(0), t(2.0)),
    ]),
    "scatter.value_out": ("scatter_elements", [
        op(lambda x, i, v=value: x.scatter(-1, i, v), values(3, 6, dtype=dtype), below(6, 2, 3))
        for dtype, value in zip(DTYPES, SCALARS, strict=True)
    ]),
    "scatter_add.out": ("scatter_elements", [
        op(lambda x, i, s: x.scatter_add(0, i, s),
           values(4, 3, dtype=d), below(4, rows, 3), values(rows, 3, dtype=d))
        for d, rows in [(torch.float32, 9), (torch.int64, 9), (torch.bool, 9),
                        (torch.half, 4000), (torch.bfloat16, 1000)]
    ]),
    "permute_copy.out": ("transpose", [
        op(lambda x: x.permute(0, 3, 1, 2), values(1, 9, 8, 3, dtype=torch.int8)),
        op(lambda x: x.permute(-1, 0, 1), values(4, 5, 6)),
        op(lambda x: x.permute(*range(15, -1, -1)), values(*DEEP)),
        op(lambda x: x.permute(0, 2, 3, 1), channels_last(values(2, 3, 4, 5))),
    ]),
    "nonzero.out": ("nonzero", [
        op(torch.nonzero, mask(7, 9)),
        op(torch.nonzero, with_nan(values(3, 4, 5))),
        op(torch.nonzero, torch.zeros(4, 2)),
        op(torch.nonzero, t(2)),
        op(torch.nonzero, channels_last(values(2, 3, 4, 5))),
    ]),
    "masked_select.out": ("masked_select", [
        op(torch.masked_select, values(6, 7), mask(6, 7)),
        op(torch.masked_select, values(6, 7, dtype=torch.int16), mask(7)),
        op(torch.masked_select, values(6, 7), torch.zeros(6, 1, dtype=torch.bool)),
    ]),
    "masked_fill.Scalar_out": ("where", [
        op(lambda x, m: x.masked_fill(m, -torch.inf), values(5, 40), mask(40)),
        op(lambda x, m: x.masked_fill(m, 3), values(5, dtype=torch.bfloat16), mask(2, 5)),
        op(lambda x, m: x.masked_fill(m, True), mask(5, 4), mask(5, 1)),
    ]),
    "masked_scatter.out": ("masked_scatter", [
        op(torch.masked_scatter, values(4, 6), mask(4, 6), distinct(24)),
        op(torch.masked_scatter, values(4, 6), mask(6), distinct(5, 5)),
    ]),
    "where.self_out": ("where", [
        op(torch.where, mask(4, 33), values(4, 33), values(33)),
        op(torch.where, mask(4, 1), values(3, dtype=torch.int8), values(4, 3, dtype=torch.uint8)),
        op(torch.where, mask(5), values(5, dtype=torch.half), t(0.1, dtype=torch.float64)),
        op(torch.where, t(True), t(3), t(0.5)),
        op(torch.where, mask(2, 3, 4, 5), channels_last(values(2, 3, 4, 5)), values(5)),
    ]),
    "argmax.out": ("argmax", [
        *(op(lambda x: x.argmax(1), values(3, 40, dtype=dtype)) for dtype in DTYPES[1:]),
        op(lambda x: x.argmax(), with_nan(values(5, 7))),
        op(lambda x: x.argmax(0, keepdim=True), t(1.0)),
        op(lambda x: x.argmax(1), channels_last(values(2, 21, 4, 5))),
        op(lambda x: x.argmax(), channels_last(values(2, 3, 4, 5))),
    ]),
    "argmin.out": ("argmin", [
        op(lambda x: x.argmin(-2, keepdim=True), with_nan(values(3, 9, 5))),
        op(lambda x: x.argmin(keepdim=True), values(3, 9)),
    ]),
    "max.dim_max": ("max", [
        op(lambda x: x.max(1), with_nan(values(6, 9))),
        op(lambda x: x.max(-1, keepdim=True), values(*DEEP, dtype=torch.int32)),
        op(lambda x: x.max(0), mask(4, 5)),
    ]),
    "min.dim_min": ("min", [
        op(lambda x: x.min(0), with_nan(values(6, 9))),
        op(lambda x: x.min(-1), t(4)),
    ]),
    "topk.values": ("topk", [
        op(lambda x: x.topk(5), distinct(2, 100)),
        op(lambda x: x.topk(40, 0, largest=False), distinct(90, 3)),
        op(lambda x: x.topk(0), distinct(4)),
        op(lambda x: x.topk(1), t(2.0)),
        op(lambda x: x.topk(0), t(2.0)),
    ]),
    "sort.values": ("sort", [
        op(lambda x: x.sort(), distinct(3, 300)),
        op(lambda x: x.sort(0, descending=True), distinct(9, 4)),
        op(lambda x: x.sort(), t(2.0)),
    ]),
    "sort.values_stable": ("sort", [
        op(lambda x: x.sort(stable=True), with_nan(values(3, 300))),
        op(lambda x: x.sort(stable=True, dim=1, descending=True),
           channels_last(values(2, 9, 2, 3))),
    ]),
    "searchsorted.Tensor_out": ("searchsorted", [
        op(torch.searchsorted, TABLE, values(3, 8)),
        op(lambda s, v: torch.searchsorted(s, v, side="right"), TABLE[0].clone(), values(2, 4)),
        op(lambda s, v: torch.searchsorted(s, v, out_int32=True), TABLE.int(), values(3, 8) / 2),
        op(lambda s, v, o: torch.searchsorted(s, v, sorter=o),
           UNSORTED, values(7), UNSORTED.argsort()),
    ]),
    "searchsorted.Scalar_out": ("searchsorted", [
        op(lambda s: torch.searchsorted(s, 2.5), t([1, 2, 3])),
        op(lambda s, o: torch.searchsorted(s, 7, side="right", sorter=o, out_int32=True),
           UNSORTED, UNSORTED.argsort()),
    ]),
    "bucketize.Scalar_out": ("searchsorted", [
        op(lambda b: torch.bucketize(0.1, b, right=True), t([0.0, 0.1, 7.0])),
        op(lambda b: torch.bucketize(3, b), t([1, 3, 7], dtype=torch.int8)),
    ]),
    "bucketize.Tensor_out": ("searchsorted", [
        op(torch.bucketize, values(4, 5), t([1.0, 3.0, 7.0])),
        op(lambda v, b: torch.bucketize(v, b, right=True), t(3), t([1.0, 3.0, 7.0])),
    ]),
    "cumsum.out": ("cumsum", [
        op(lambda x: x.cumsum(1), values(3, 40)),
        op(lambda x: x.cumsum(0), mask(9, 2)),
        op(lambda x: x.cumsum(0, dtype=torch.int8), values(90, dtype=torch.int32)),
        op(lambda x: x.cumsum(-1, dtype=torch.float64), values(2, 9, dtype=torch.uint8)),
        op(lambda x: x.cumsum(0, dtype=torch.int32), values(9) / 2),
        op(lambda x: x.cumsum(0), t(2.0)),
        op(lambda x: x.cumsum(0, dtype=torch.uint8), t([-1.0, 2.0, 300.0])),
        op(lambda x: x.cumsum(0, dtype=torch.uint8), t(-1.0)),
        op(lambda x: x.cumsum(1, dtype=torch.uint8), channels_last(values(2, 3, 2, 70) - 4)),
    ]),
}  # fmt: skip


@pytest.mark.parametrize("operator", CASES)
def test_matches_pytorch(tmp_path, operator):
    kernel, calls = CASES[operator]
    function, inputs = combine(calls)
    program = Program(tmp_path, function, inputs)
    assert operator in program.operators
    for build in ("table", "yaml"):
        [run] = program.run(build, inputs)
        check(run, function(*inputs))
        assert run.kernels.count(kernel) >= len(calls)


def test_yaml_overrides_the_portable_library_for_the_tested_operators(tmp_path):
    portable = Path(merge_yaml.__file__).parents[2] / "kernels/portable/functions.yaml"
    merge_yaml.merge(str(Path(__file__).parents[1] / "functions.yaml"), str(portable), tmp_path)
    merged = yaml.safe_load((tmp_path / "merged.yaml").read_text())
    ours = [entry["op"] for entry in merged if "pluck" in str(entry)]
    assert sorted(ours) == sorted([*CASES, "index_put_"])
    assert sum(entry.get("op") in ours for entry in merged) == len(ours) < len(merged)


def test_empty_indices_move_nothing(tmp_path):
    def function(x, i):
        return x.gather(1, i), x.scatter(1, i, 5.0), x.scatter_add(0, i, x)

    inputs = [values(3, 4), below(4, 0)]
    [run] = Program(tmp_path, function, inputs).run("table", inputs)
    check(run, function(*inputs))


class Cache(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("rows", torch.zeros(8, 4))

    def forward(self, position, row, wanted):
        self.rows.index_put_((position,), row)
        return self.rows.index_select(0, wanted)


def test_cache_is_updated_in_place(tmp_path):
    calls = [(t([3]), values(1, 4), t([3, 3])), (t([-1]), values(1, 4), t([7, 3]))]
    program = Program(tmp_path, Cache(), calls[0], in_place=True)
    assert "index_put_" in program.operators
    for build in ("table", "yaml"):
        eager = Cache()
        for run, inputs in zip(program.run(build, *calls), calls, strict=True):
            check(run, eager(*inputs))
            assert run.kernels == ["index_put", "gather"]


def test_dynamic_outputs_shrink_and_grow(tmp_path):
    def function(x, m):
        return x.argmax(1), x.permute(1, 0), m.nonzero(), x.masked_select(m), *x.topk(2)

    calls = [(distinct(rows, 6), mask(rows, 6)) for rows in (9, 2, 12)]
    rows = {0: Dim("rows", min=2, max=12)}
    program = Program(tmp_path, function, calls[0], dynamic_shapes=((rows, rows),))
    for run, inputs in zip(program.run("table", *calls), calls, strict=True):
        check(run, function(*inputs))


@pytest.mark.parametrize(
    ("function", "bad"),
    [
        (lambda x, i: x.gather(0, i.expand(2, 2)), -1),
        (lambda x, i: x.index_select(0, i), -1),
        (lambda x, i: aten.embedding(x, i), -1),
        (lambda x, i: x.scatter(0, i.expand(2, 2), 1.0), -1),
        (lambda x, i: x[i], -6),
        (lambda x, i: x.index_put((i,), x[0]), 2**32),
    ],
)
def test_bad_index_is_an_error(tmp_path, function, bad):
    data = values(5, 2)
    with pytest.raises((IndexError, RuntimeError)):
        function(data, t([0, bad]))
    [run] = Program(tmp_path, function, (data, t([0, 1]))).run("table", (data, t([0, bad])))
    assert run.error == INVALID_ARGUMENT
    assert "pluck" in run.log
    assert str(bad) in run.log


def test_model_runs_with_and_without_pluck(tmp_path):
    def function(table, tokens, weight):
        scores = torch.relu(aten.embedding(table, tokens) @ weight) + torch.arange(30) / 64
        best, labels = scores.topk(3)
        return best, labels, torch.where(scores > 9, scores, 0.0).cumsum(1)

    inputs = [values(50, 8), below(50, 6), values(8, 30) - 4]
    program = Program(tmp_path, function, inputs)
    [stock], [ours] = program.run("stock", inputs), program.run("table", inputs)
    check(stock, function(*inputs))
    check(ours, function(*inputs))
    assert stock.kernels == []
    assert ours.kernels == ["gather", "topk", "where", "cumsum"]


def test_sort_needs_pluck_but_no_temp_memory(tmp_path):
    inputs = [distinct(500)]
    program = Program(tmp_path, torch.sort, inputs)
    assert program.run("stock", inputs)[0].error == OPERATOR_MISSING
    check(program.run("table", inputs, temp_bytes=0)[0], torch.sort(*inputs))


def test_mask_index_reports_missing_temp_memory(tmp_path):
    inputs = [values(6, 2), torch.ones(6, dtype=torch.bool)]
    program = Program(tmp_path, lambda x, m: x[m], inputs)
    assert program.run("yaml", inputs, temp_bytes=8)[0].error == MEMORY_ALLOCATION_FAILED
    assert program.run("yaml", inputs, temp_bytes=24)[0].error == OK


def test_calls_without_temp_memory_go_to_the_global_registry(tmp_path):
    function, inputs = combine(
        [
            op(lambda x, m: x[m], values(6, 2), torch.ones(6, dtype=torch.bool)),
            op(torch.where, mask(9), values(9, dtype=torch.int8), values(9)),
            # This one stays, and rounds each sum.
            op(lambda x, i: x.scatter_add(0, i, x), values(3, dtype=torch.half), below(3, 3)),
        ]
    )
    [run] = Program(tmp_path, function, inputs).run("table", inputs, temp_bytes=0)
    check(run, function(*inputs))
    assert "pluck" not in run.log
    assert "index" not in run.kernels
    assert "where" not in run.kernels


def test_table_logs_what_generated_code_does(tmp_path):
    inputs = [distinct(4, 6), below(4, 3)]
    program = Program(tmp_path, lambda x, i: x[i].max(1)[0].cumsum(0), inputs)
    traces = {}
    for build in ("table", "yaml"):
        program.run(build, inputs)
        events = re.findall(rb"native_call_[\w.]+", Path(f"{program.path}.etdump").read_bytes())
        traces[build] = events, Path(f"{program.path}.values").read_bytes()
    assert b"native_call_max.dim_max" in traces["table"][0]
    assert inputs[0][inputs[1]].numpy().tobytes() in traces["table"][1]
    assert traces["table"] == traces["yaml"]


def test_calls_that_the_exporter_does_not_make():
    subprocess.run([Path(os.environ["PLUCK_EXECUTORCH_BUILD"], "direct_calls")], check=True)


def test_other_dtypes_go_to_the_global_registry(tmp_path):
    inputs = [torch.complex(values(3, 4), values(3, 4))]
    program = Program(tmp_path, lambda x: x.permute(1, 0), inputs)
    [run] = program.run("table", inputs)
    check(run, inputs[0].permute(1, 0))
    assert run.kernels == []
    assert program.run("yaml", inputs)[0].error == NOT_SUPPORTED
