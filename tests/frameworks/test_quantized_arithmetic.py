# SPDX-License-Identifier: Apache-2.0
"""The quantized arithmetic, byte for byte against TensorFlow Lite Micro's kernels."""

import os

import numpy as np
import pluck
import pytest
from choices import COMPARED
from tflite_model import Operand, tflite_options
from tflm import in_tflm

ROUNDS = int(os.environ.get("PLUCK_CALLS", "200"))
BINARY = {
    "add_quantized": ("ADD", "Add"),
    "sub_quantized": ("SUB", "Sub"),
    "mul_quantized": ("MUL", "Mul"),
    "squared_difference_quantized": ("SQUARED_DIFFERENCE", None),
    "prelu_quantized": ("PRELU", None),
}
COMPARED.update([*BINARY, "requantize"])


@pytest.fixture
def random():
    return np.random.default_rng(int(os.environ.get("PLUCK_SEED", "0")))


def operand(random, array, typical_scale):
    """Powers of two and short decimals give ties, which a calibrated scale does not."""
    scale = typical_scale * 2 ** random.uniform(-3, 3)
    scale = random.choice([scale, scale, 2 ** round(np.log2(scale)), float(f"{scale:.0e}")])
    limits = np.iinfo(array.dtype)
    zero_point = 0 if limits.bits == 16 else random.integers(limits.min, limits.max + 1)
    return Operand(array, float(np.float32(scale)), int(zero_point))


def attributes(**operands):
    scales = {f"{name}_scale": each.scale for name, each in operands.items()}
    return scales | {f"{name}_zero_point": each.zero_point for name, each in operands.items()}


def every_value(dtype):
    return np.arange(np.iinfo(dtype).min, np.iinfo(dtype).max + 1).astype(dtype)


def compare_binary(random, kernel, x, y):
    a, b = operand(random, x, 0.03), operand(random, y, 0.004 if "prelu" in kernel else 0.03)
    steps = np.iinfo(x.dtype).max
    typical = {
        "mul_quantized": a.scale * b.scale * steps,
        "squared_difference_quantized": max(a.scale, b.scale) ** 2 * steps,
        "prelu_quantized": a.scale,
    }.get(kernel, max(a.scale, b.scale))
    out = operand(random, np.empty_like(x), typical / random.choice([1, 1, 1, 64]))
    names = ("data", "slope") if "prelu" in kernel else ("a", "b")
    given = attributes(**dict(zip(names, (a, b), strict=True)), out=out)

    op, table = BINARY[kernel]
    options = tflite_options(table) if table else None
    if options and random.random() < 0.25:
        options.fusedActivationFunction = 1  # RELU
        given["low"] = out.zero_point
    if table in ("Add", "Sub"):
        options.potScaleInt16 = False
    expected = in_tflm(op, a, b, out=out, options=options)
    np.testing.assert_array_equal(pluck.run(kernel, x, y, **given), expected, str(given))
    # The second input is the same along each row.
    by_rows = pluck.run(kernel, x, y[:, :1], **given)
    np.testing.assert_array_equal(by_rows, expected, str(given))


@pytest.mark.parametrize("kernel", BINARY)
def test_all_pairs_of_bytes(random, kernel):
    x, y = np.meshgrid(every_value(np.int8), every_value(np.int8))
    for _ in range(ROUNDS):
        compare_binary(random, kernel, x, y)


@pytest.mark.parametrize("kernel", ["add_quantized", "sub_quantized", "mul_quantized"])
def test_pairs_of_i16(random, kernel):
    for _ in range(ROUNDS):
        values = random.integers(-32768, 32768, (2, 256)) >> random.integers(0, 8, (2, 256))
        values[:, :2] = -32768, 32767
        compare_binary(random, kernel, *np.meshgrid(*values.astype(np.int16)))


@pytest.mark.parametrize("types", ["i1 i1", "i1 u1", "i1 i2", "u1 i1", "i2 i1", "i2 i2"])
def test_requantize_of_every_value(random, types):
    source, target = map(np.dtype, types.split())
    values = np.resize(every_value(source), 65536)
    for _ in range(ROUNDS):
        data = operand(random, values, 8 / np.iinfo(source).max)
        out = operand(random, values.astype(target), 8 / np.iinfo(target).max)
        expected = in_tflm("QUANTIZE", data, out=out)
        given = attributes(data=data, out=out)
        # A short call has no table.
        for count in (256, values.size):
            ours = pluck.run("requantize", values[:count], out=target, **given)
            np.testing.assert_array_equal(ours, expected[:count], str(given))


def test_quantize_half_away(random):
    for _ in range(ROUNDS):
        out = operand(random, np.empty(4096, np.int8), 0.03)
        values = (random.integers(-600, 600, 4096) * (out.scale / 2)).astype(np.float32)
        values[::2] = np.nextafter(values[::2], random.normal(size=2048).astype(np.float32) * 99)
        given = {"scale": out.scale, "zero_point": out.zero_point, "rounding": "half_away"}
        ours = pluck.run("quantize", values, out=np.int8, **given)
        np.testing.assert_array_equal(ours, in_tflm("QUANTIZE", Operand(values), out=out))
