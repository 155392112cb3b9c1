# SPDX-License-Identifier: Apache-2.0
"""Compares the arithmetic operators, run on ExecuTorch with pluck's kernels, with eager PyTorch.

The yaml build has no other kernels to hand over to, so a right answer from it is pluck's.
"""

from pathlib import Path

import pytest
import torch
import yaml
from executorch.codegen.tools import merge_yaml
from programs import (
    ARITHMETIC_YAML,
    INVALID_ARGUMENT,
    NOT_SUPPORTED,
    OK,
    Program,
    aten,
    channels_last,
    check,
    combine,
    names_in,
    op,
    quantized,
)
from torch.export import Dim

torch.manual_seed(0)

PRESERVED = [
    aten.floor_divide.default,
    aten.hardswish.default,
    aten.max.default,
    aten.min.default,
    aten.reflection_pad1d.default,
    aten.reflection_pad2d.default,
    aten.reflection_pad3d.default,
    aten.replication_pad1d.default,
    aten.replication_pad2d.default,
    aten.replication_pad3d.default,
    aten.rsub.Scalar,
    aten.silu.default,
    aten.stack.default,
]


def reals(*shape):
    return torch.randn(shape) * 3


def positive(*shape):
    return torch.rand(shape) * 4 + 0.1


def whole(*shape, dtype=torch.int32):
    return torch.randint(-9, 10, shape).to(dtype)


def mask(*shape):
    return torch.rand(shape) < 0.2


def given(operator, *attributes, **named):
    """`operator`, with these arguments after its tensors."""
    return lambda *tensors: operator(*tensors, *attributes, **named)


t = torch.tensor
X, ROW, N, DIVISORS = reals(3, 21), reals(21), whole(3, 21), t([[-4], [3], [7]]).int()
IMAGES = reals(2, 3, 6, 8)
TIED = whole(2, 3, 7, 9).float().masked_fill(torch.rand(2, 3, 7, 9) < 0.03, torch.nan)
# Multiples of half the scale, where dividing and multiplying by the reciprocal round apart.
TIES = torch.arange(-2500, 2500) % 600 * 0.05 - 15
SCALE, ZERO_POINT = t(0.1, dtype=torch.float64), t(3)

EXACT = [
    *(op(f, X, ROW) for f in (aten.add, aten.sub, aten.mul, aten.div, aten.minimum, aten.maximum)),
    op(aten.add, channels_last(IMAGES), reals(3, 1, 1)),
    op(aten.mul, X.half(), ROW.half()),
    op(given(aten.add.Scalar, 0.1), X),
    op(given(aten.sub.Scalar, -3), N),
    op(given(aten.rsub.Scalar, 1), X),
    op(given(aten.mul.Scalar, 0.5), X.bfloat16()),
    op(given(aten.div.Scalar, 4), X),
    op(given(aten.div, rounding_mode="floor"), N, DIVISORS),
    op(given(aten.div, rounding_mode=None), X, ROW),
    op(aten.floor_divide, N, DIVISORS),
    op(aten.remainder, N, DIVISORS),
    op(given(aten.remainder.Scalar, -4), N),
    *(op(given(aten.pow, power), x) for power in (2, 3) for x in (X, N)),
    *(op(f, X) for f in (aten.neg, aten.abs, aten.floor, aten.ceil, aten.relu, aten.reciprocal)),
    op(aten.round, N / 2),
    op(aten.logical_and, mask(3, 21), mask(21)),
    op(aten.logical_or, mask(3, 21), mask(3, 1)),
    op(aten.logical_not, mask(21)),
    op(given(aten.clamp, None, 4), N),
    op(given(aten.hardtanh, 0.0, 0.7), X),
    op(given(aten.leaky_relu, 0.2), X),
    op(given(aten.sum, [0]), N),
    op(given(aten.sum, []), mask(3, 21)),
    op(given(aten.sum, [0]), t(2.0)),
    op(given(aten.prod, 0, True), N),
    op(aten.prod, DIVISORS),
    op(given(aten.amax, [-1, 1]), channels_last(IMAGES)),
    op(given(aten.amin, [], True), N),
    op(aten.max, X),
    op(aten.min, N),
    op(aten.any, mask(3, 4)),
    op(given(aten.any, 1), mask(9, 4)),
    op(given(aten.any.dims, [0, 2], True), mask(2, 9, 2)),
    op(given(aten.any.dims, []), mask(9)),
    op(given(aten.max_pool2d_with_indices, [3], [2], [1]), TIED),
    op(given(aten.max_pool2d_with_indices, [2, 3], [], [1, 0], [1], True), channels_last(TIED)),
    op(given(aten.max_pool2d_with_indices, [2], [2], [0], [1], True), TIED[0]),
    op(given(aten.upsample_nearest2d.vec, None, [2.0, 1.5]), IMAGES),
    op(given(aten.upsample_nearest2d.vec, [5, 11], None), channels_last(IMAGES)),
    op(lambda *parts: aten.cat(parts, -1), X, reals(0), reals(3, 0), reals(3, 2)),
    op(lambda x: aten.cat([x] * 20, 1), channels_last(IMAGES)),
    op(lambda *parts: aten.stack(parts, -1), N, N + 1),
    op(given(aten.repeat, [2, 1, 3]), N),
    op(given(aten.constant_pad_nd, [1, 2, 0, 3], -1.5), IMAGES),
    op(given(aten.reflection_pad1d, [2, 1]), X),
    op(given(aten.reflection_pad2d, [2, 1, 0, 3]), channels_last(IMAGES)),
    op(given(aten.reflection_pad3d, [2, 1, 0, 3, 1, 1]), IMAGES),
    op(given(aten.replication_pad1d, [2, 1]), X),
    op(given(aten.replication_pad2d, [2, 1, 0, 3]), IMAGES),
    op(given(aten.replication_pad3d, [2, 1, 0, 3, 1, 1]), IMAGES),
]

QUANTIZED = [
    op(given(quantized.quantize_per_tensor, 0.1, 3, -128, 127, torch.int8), TIES),
    op(given(quantized.quantize_per_tensor, 0.05, 9, 2, 127, torch.uint8), IMAGES),
    op(given(quantized.quantize_per_tensor.tensor, -128, 127, torch.int8), X, SCALE, ZERO_POINT),
    op(given(quantized.dequantize_per_tensor, 0.1, 3, -128, 127, torch.int8), N.char()),
    op(given(quantized.dequantize_per_tensor.tensor, -128, 127, torch.int8),
       N.char(), SCALE, ZERO_POINT),
    op(given(quantized.dequantize_per_channel, 0, -128, 127, torch.int8),
       N.char(), positive(3), t([1, 0, -2])),
]  # fmt: skip

CLOSE = [
    *(op(f, X) for f in (aten.exp, aten.sigmoid, aten.tanh, aten.silu, aten.hardswish, aten.gelu)),
    *(op(f, positive(21)) for f in (aten.sqrt, aten.rsqrt, aten.log)),
    *(op(given(aten.pow, power), positive(21)) for power in (0.5, -0.5)),
    op(given(aten.gelu, approximate="tanh"), X),
    op(given(aten.sum, [1], True), X),
    op(given(aten.mean, [-1, -2], True), IMAGES),
    op(aten.mean, X),
    op(given(aten._softmax, 1, False), IMAGES),
    op(given(aten._log_softmax, -1, False), X),
    op(lambda x, w, b: aten.native_layer_norm(x, [6, 8], w, b, 1e-5),
       IMAGES + 2, reals(6, 8), reals(6, 8)),
    op(given(aten.native_layer_norm, [21], None, None, 0.5), X),
    op(given(aten.native_group_norm, 2, 6, 5, 3, 1e-5), reals(2, 6, 5), reals(6), reals(6)),
    *(
        op(given(aten._native_batch_norm_legit_no_training, 0.1, 1e-3),
           x, reals(70), reals(70), reals(70), positive(70))
        for x in (reals(2, 70), reals(2, 70, 2, 3), channels_last(reals(2, 70, 2, 3)))
    ),
    op(given(aten.avg_pool2d, [2]), IMAGES),
    op(given(aten.avg_pool2d, [3], [2], [0], True), IMAGES[0]),
    op(given(aten.avg_pool2d, [3, 2], [2, 1], [1], True, False), IMAGES),
    op(given(aten._adaptive_avg_pool2d, [3, 2]), IMAGES),
    op(given(aten.upsample_bilinear2d.vec, None, False, [2.0, 2.0]), IMAGES),
    op(given(aten.upsample_bilinear2d.vec, [5, 11], True, None), IMAGES),
]  # fmt: skip

# Each would give a wrong answer, or none, from pluck's nearest kernel.
HANDED_OVER = [
    op(given(aten.add, alpha=2), X, ROW),
    op(aten.mul, X.double(), ROW.double()),
    op(aten.exp, N),
    op(given(aten.mul.Scalar, 0.5), N),
    op(given(aten.div, rounding_mode="trunc"), N, DIVISORS),
    op(given(aten.div, rounding_mode="floor"), X, ROW),
    op(given(aten.pow, 1.7), positive(9)),
    op(given(aten.pow, 2.0), N),
    op(given(aten.clamp, 3, 1), X),
    op(given(aten.clamp, 2**60 + 1), t([2**60, 2**61])),
    op(given(aten.mean, [0]), reals(0, 3)),
    op(given(aten._softmax, 1, False), X.double()),
    op(given(aten.avg_pool2d, [3], [1], [1]), IMAGES),
    op(given(aten.avg_pool2d, [2], divisor_override=3), IMAGES),
    op(given(aten._adaptive_avg_pool2d, [4, 3]), IMAGES),
    op(given(aten.max_pool2d_with_indices, [2], [1], [0], [2]), IMAGES),
    op(given(aten.upsample_nearest2d.vec, None, [1.7, 1.7]), IMAGES),
]


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """For each group of calls: its program, its inputs and PyTorch's results."""
    groups = {}
    for name, calls in [("exact", EXACT), ("close", CLOSE), ("quantized", QUANTIZED)]:
        function, inputs = combine(calls)
        program = Program(tmp_path_factory.mktemp(name), function, inputs, preserved=PRESERVED)
        groups[name] = program, inputs, function(*inputs)
    return groups


@pytest.mark.parametrize(("group", "tolerance"), [("exact", 0), ("close", 1e-5), ("quantized", 0)])
def test_matches_pytorch(exported, group, tolerance):
    program, inputs, expected = exported[group]
    [generated], [table] = program.run("yaml", inputs), program.run("all", inputs)
    check(generated, expected, tolerance)
    check(table, generated.outputs)
    assert table.kernels == generated.kernels


def test_quantizing_gives_the_bytes_of_executorch(exported):
    program, inputs, _ = exported["quantized"]
    check(program.run("all", inputs)[0], program.run("stock", inputs)[0].outputs)


def test_every_operator_is_tested(exported):
    tested = set().union(*(program.operators for program, _, _ in exported.values()))
    assert tested == names_in(ARITHMETIC_YAML)


def test_the_indexing_table_leaves_arithmetic_alone(exported):
    program, inputs, _ = exported["quantized"]
    [run] = program.run("table", inputs)
    assert (run.error, run.kernels) == (OK, [])


def test_other_calls_go_to_the_global_registry(tmp_path):
    function, inputs = combine(HANDED_OVER)
    program = Program(tmp_path, function, inputs)
    [run] = program.run("all", inputs)
    check(run, program.run("stock", inputs)[0].outputs)
    assert "pluck" not in run.log
    [alone] = program.run("yaml", inputs)
    assert alone.error == NOT_SUPPORTED
    assert "no kernel serves this alpha" in alone.log


def test_dynamic_outputs_and_a_zero_divisor(tmp_path):
    def function(x, n):
        joined = aten.cat([x, x * x])
        return *aten.native_layer_norm(joined, [6], None, None, 1e-5), x.sum(1), n % n

    calls = [(reals(rows, 6), torch.arange(rows) + 1) for rows in (9, 2, 12)]
    rows = {0: Dim("rows", min=2, max=12)}
    program = Program(tmp_path, function, calls[0], dynamic_shapes=((rows, rows),))
    *runs, by_zero = program.run("all", *calls, (reals(2, 6), t([1, 0])))
    for run, inputs in zip(runs, calls, strict=True):
        check(run, function(*inputs), 1e-5)
    assert by_zero.error == INVALID_ARGUMENT


def test_yaml_overrides_the_portable_library(tmp_path):
    portable = Path(merge_yaml.__file__).parents[2] / "kernels/portable/functions.yaml"
    merge_yaml.merge(str(ARITHMETIC_YAML), str(portable), tmp_path)
    merged = yaml.safe_load((tmp_path / "merged.yaml").read_text())
    assert sum("pluck" in str(entry) for entry in merged) == len(names_in(ARITHMETIC_YAML))
    assert sum(entry.get("op") == "add.out" for entry in merged) == 1
