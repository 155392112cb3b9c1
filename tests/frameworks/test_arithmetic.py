# SPDX-License-Identifier: Apache-2.0
"""The elementwise arithmetic against PyTorch, and the quantized softmax against TFLM."""

import numpy as np
import pluck
import pytest
import torch
from choices import COMPARED, TORCH_INTEGERS, compares, dtypes, is_float
from pluck import BFLOAT16
from tflite_model import Operand, tflite_options
from tflm import in_tflm

COMPARED.add("softmax_quantized")

FLOATS = [*dtypes("f4 f2"), BFLOAT16]
NUMBERS = FLOATS + TORCH_INTEGERS
MASKS = dtypes("? u1 i1")

BINARY = {
    "add": (NUMBERS, torch.add),
    "sub": (NUMBERS, torch.sub),
    "mul": (NUMBERS, torch.mul),
    "div": (FLOATS, torch.div),
    "floor_div": (TORCH_INTEGERS, torch.floor_divide),
    "floor_mod": (TORCH_INTEGERS, torch.remainder),
    "squared_difference": (FLOATS, lambda a, b: (a - b).square()),
    "minimum": (NUMBERS, torch.minimum),
    "maximum": (NUMBERS, torch.maximum),
    "logical_and": (MASKS, torch.logical_and),
    "logical_or": (MASKS, torch.logical_or),
}


def widened(array):
    """PyTorch gets halves as f32, so that it too rounds only once."""
    return torch.from_numpy(np.array(array, "f4" if is_float(array.dtype) else None, order="C"))


def assert_same(ours, theirs):
    expected = theirs.numpy().astype(ours.dtype)
    torch.testing.assert_close(widened(ours), widened(expected), rtol=0, atol=0, equal_nan=True)


@compares(*BINARY)
def test_binary_matches_pytorch(choose, kernel):
    among, theirs = BINARY[kernel]
    dtype, shape = choose.of(among), choose.shape()
    a, b = (choose.values(dtype, choose.shrunk(shape)) for _ in range(2))
    if kernel.startswith("floor"):
        # PyTorch traps on the least integer over -1.
        overflows = (b == -1) & bool(np.any(a == np.iinfo(dtype).min))
        b = np.where((b == 0) | overflows, 3, b).astype(dtype)
    assert_same(pluck.run(kernel, a, b, out=dtype), theirs(widened(a), widened(b)))


@compares("clamp")
def test_clamp_matches_pytorch(choose, kernel):
    data = choose.tensor(NUMBERS)
    ends = [choose.integer(0 if data.dtype.kind == "u" else -128, 127) for _ in range(2)]
    low, high = sorted(end / 10 if is_float(data.dtype) else end for end in ends)
    bounds = choose.of([{"low": low, "high": high}, {"low": low}, {"high": high}])
    theirs = torch.clamp(widened(data), bounds.get("low"), bounds.get("high"))
    assert_same(pluck.run(kernel, data, out=data.dtype, **bounds), theirs)


@pytest.mark.parametrize("length", [1, 2, 3, 4, 7, 10, 64, 333, 511])
def test_softmax_quantized_matches_tflm(length):
    random = np.random.default_rng(length)
    for scale in np.float32([1e-7, 1 / 16, 1, 40, *2 ** random.uniform(-12, 3, 20)]):
        beta = float(np.float32(random.choice([1, 1, 0.3, 1.7])))
        spread = random.choice([3, 20, 127], (20000 // length, 1))
        x = random.integers(-spread - 1, spread + 1, (len(spread), length)).astype("i1")
        theirs = in_tflm(
            "SOFTMAX",
            Operand(x, float(scale), 5),
            out=Operand(x, 1 / 256, -128),
            options=tflite_options("Softmax", beta=beta),
        )
        attributes = {"data_scale": float(scale), "data_zero_point": 5, "beta": beta}
        # The one row is too short to get a table.
        for rows in (x, x[:1]):
            ours = pluck.run("softmax_quantized", rows, out="i1", **attributes)
            np.testing.assert_array_equal(ours, theirs[: len(rows)])
