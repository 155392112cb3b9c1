# SPDX-License-Identifier: Apache-2.0
"""The float functions, activations and tables against PyTorch, and `lookup` against TFLM."""

import ml_dtypes
import numpy as np
import pluck
import pytest
import torch
from choices import ALL, COMPARED, compares, dtypes
from oracles import to_numpy, to_torch
from tflite_model import Operand
from tflm import in_tflm
from torch.nn import functional

COMPARED.add("activation_table")

FLOATS = [*dtypes("f4 f2"), pluck.BFLOAT16]
EXACT = ["floor", "ceil", "round", "leaky_relu", "prelu"]
RELATIVE = {"sqrt": 1e-7, "rsqrt": 1e-6, "exp": 1e-6, "sigmoid": 1e-6, "tanh": 1e-6, "pow": 2e-5}
GATED = ["silu", "hard_swish", "gelu"]


def in_pytorch(kernel, *inputs, alpha=0.01, approximate=False):
    """In f64, so that PyTorch's own error does not count."""
    x, *rest = (to_torch(each).double() for each in inputs)
    if kernel == "leaky_relu":
        return functional.leaky_relu(x, float(np.float32(alpha)))
    if kernel == "prelu":
        # PyTorch takes a slope for each channel, and multiplies zeros by it too.
        x, slope = torch.broadcast_tensors(x, rest[0])
        found = functional.prelu(x.reshape(1, -1), slope.reshape(-1)) if x.numel() else x
        return torch.where(x == 0, x, found.reshape(x.shape))
    if kernel == "gelu":
        return functional.gelu(x, approximate="tanh" if approximate else "none")
    if kernel in GATED:
        return getattr(functional, kernel.replace("_", ""))(x)
    return getattr(torch, kernel)(x, *rest)


def normal_values(choose, dtype, shape):
    """Without the subnormals that pluck may flush."""
    values = np.array(choose.values(dtype, shape))
    values[np.abs(values.astype("f8")) < 2.0**-126] = 0
    return choose.laid_out(values)


def check(kernel, *inputs, **attributes):
    dtype = inputs[0].dtype
    ours = pluck.run(kernel, *inputs, **attributes).astype("f8")
    theirs = to_numpy(in_pytorch(kernel, *inputs, **attributes)).astype("f4").astype(dtype)
    limits = ml_dtypes.finfo(dtype)
    relative = 0 if kernel in EXACT else RELATIVE.get(kernel, 1e-6) + float(limits.eps)
    absolute = 0 if kernel in EXACT or kernel in RELATIVE else 1e-6
    absolute += max(2.0**-126, 0 if kernel in EXACT else float(limits.smallest_subnormal))
    np.testing.assert_allclose(ours, theirs.astype("f8"), relative, absolute)


@compares(*(name for name in [*EXACT, *RELATIVE, *GATED, "log"] if name not in ("pow", "prelu")))
def test_one_input(choose, kernel):
    data = normal_values(choose, choose.of(FLOATS), choose.shape())
    attributes = {}
    if kernel in GATED:
        data = np.where(np.isinf(data), np.zeros_like(data), data)
    if kernel == "gelu":
        attributes["approximate"] = choose.flag()
    if kernel == "leaky_relu":
        attributes["alpha"] = choose.of([0.01, 0.2, 1.5])
    check(kernel, data, **attributes)


@compares("pow", "prelu")
def test_two_inputs(choose, kernel):
    dtype, shape = choose.of(FLOATS), choose.shape()
    first, second = (normal_values(choose, dtype, each) for each in (shape, choose.shrunk(shape)))
    if kernel == "pow":
        # So close to the top of the range, the result may be finite or infinite.
        first = np.where(np.isfinite(first) & (np.abs(first) > 3e38), np.ones_like(first), first)
    check(kernel, first, second)


@compares("lookup")
def test_lookup(choose, kernel):
    data = choose.tensor(dtypes("i1 u1"))
    table = choose.values(choose.of(ALL), [256])
    expected = table[data.astype(int) - np.iinfo(data.dtype).min]
    assert pluck.run(kernel, data, table, out=table.dtype).tobytes() == expected.tobytes()


@pytest.mark.parametrize("function", ["sigmoid", "tanh", "exp", "leaky_relu", *GATED])
@pytest.mark.parametrize("dtype", ["i1", "u1"])
def test_activation_table(function, dtype):
    rng = np.random.default_rng(0)
    low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
    for _ in range(20):
        data_scale, out_scale = (10 ** rng.uniform([-2, -3], [-1, -1])).astype("f4")
        data_zero, out_zero = map(int, rng.integers(low, high, 2))
        ours = pluck.run(
            "activation_table",
            out=dtype,
            function=function,
            data_scale=float(data_scale),
            data_zero_point=data_zero,
            out_scale=float(out_scale),
            out_zero_point=out_zero,
        )
        x = (np.arange(low, high + 1) - data_zero).astype("f4") * data_scale
        steps = to_numpy(in_pytorch(function, x)) / float(out_scale)
        assert np.abs(ours - np.clip(steps + out_zero, low, high)).max() <= 0.502


@pytest.mark.parametrize(
    ("op", "scale", "zero_point"), [("LOGISTIC", 1 / 256, -128), ("TANH", 1 / 128, 0)]
)
def test_tables_beside_tflm(op, scale, zero_point):
    """A table of TFLM's own results gives its bytes, and pluck's table is within a step of it."""

    def theirs(data):
        return in_tflm(op, Operand(data, 0.05, -3), out=Operand(data, scale, zero_point))

    table = theirs(np.arange(-128, 128).astype("i1"))
    data = np.random.default_rng(0).integers(-128, 128, (9, 31), "i1")
    np.testing.assert_array_equal(pluck.run("lookup", data, table), theirs(data))
    ours = pluck.run(
        "activation_table",
        out="i1",
        function="sigmoid" if op == "LOGISTIC" else "tanh",
        data_scale=0.05,
        data_zero_point=-3,
        out_scale=scale,
        out_zero_point=zero_point,
    )
    assert np.abs(ours.astype(int) - table).max() <= 1
