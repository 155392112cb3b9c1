# SPDX-License-Identifier: Apache-2.0
"""quantize, dequantize, cast, compare and softmax against ONNX's reference, NumPy and PyTorch."""

import itertools

import numpy as np
import pluck
import pytest
import torch
from choices import COMPARED
from onnx import helper
from onnx.reference import ReferenceEvaluator
from recordings import recording

COMPARED.update(["quantize", "quantize_per_axis", "dequantize", "dequantize_per_axis"])
COMPARED.update(["cast", "compare", "compare_scalar", "softmax"])

INTEGERS = ["i1", "u1", "i2", "u2"]
ALL = ["?", *INTEGERS, "i4", "u4", "i8", "u8", "f2", "f4", "f8"]


def in_onnx(op, *inputs, axis):
    names = ["x", "scale", "zero_point"]
    node = helper.make_node(op, names, ["y"], axis=axis)
    return ReferenceEvaluator(node).run(None, dict(zip(names, inputs, strict=True)))[0]


@pytest.mark.parametrize("dtype", INTEGERS)
@pytest.mark.parametrize("axis", [None, 0, 1, -1])
def test_quantization_matches_onnx(dtype, axis):
    rng = np.random.default_rng(0)
    limits = np.iinfo(dtype)
    # Quarters give exact halves under a scale of 0.5, and some values saturate.
    x = (rng.integers(-4 * limits.max, 4 * limits.max, (5, 7, 37)) / 4).astype("f4")
    shape = () if axis is None else (x.shape[axis],)
    scale = np.asarray(rng.choice([0.5, 0.5, 0.3, 1.7], shape), "f4")
    zero_point = np.asarray(rng.integers(limits.min, limits.max, shape), dtype)

    def convert(kernel, data, out):
        if axis is None:
            return pluck.run(kernel, data, out=out, scale=float(scale), zero_point=int(zero_point))
        return pluck.run(f"{kernel}_per_axis", data, scale, zero_point, out=out, axis=axis)

    q = convert("quantize", x, dtype)
    np.testing.assert_array_equal(
        q, in_onnx("QuantizeLinear", x, scale, zero_point, axis=axis or 0)
    )
    expected = in_onnx("DequantizeLinear", q, scale, zero_point, axis=axis or 0)
    np.testing.assert_array_equal(convert("dequantize", q, "f4"), expected)


def any_bits(dtype, count, rng):
    if dtype == "?":
        return rng.random(count) < 0.5
    return np.frombuffer(rng.bytes(count * np.dtype(dtype).itemsize), dtype)


@pytest.mark.parametrize(("source", "target"), list(itertools.product(ALL, ALL)))
def test_cast_matches_numpy_and_saturates(source, target):
    rng = np.random.default_rng(1)
    with np.errstate(all="ignore"):
        x = np.concatenate([any_bits(source, 999, rng), (rng.normal(0, 200, 999)).astype(source)])
        expected = x.astype(target)
    if x.dtype.kind == "f" and expected.dtype.kind in "iu":
        low, high = np.iinfo(target).min, np.iinfo(target).max
        expected = np.array(
            [int(max(low, min(high, v))) if v == v else 0 for v in x.tolist()], target
        )
    np.testing.assert_array_equal(pluck.run("cast", x, out=target), expected)


@pytest.mark.parametrize("dtype", ALL)
@pytest.mark.parametrize(
    "relation", ["equal", "not_equal", "less", "less_equal", "greater", "greater_equal"]
)
def test_compare_matches_numpy(dtype, relation):
    a = any_bits(dtype, 300, np.random.default_rng(2))
    compare = getattr(np, relation)
    with np.errstate(invalid="ignore"):
        expected = compare(a[:, None], a)
        # Python compares its integers and floats exactly.
        by_value = {v: compare(a.astype(object), v) for v in (0.5, -3.0, float(a[0])) if v == v}
    np.testing.assert_array_equal(
        pluck.run("compare", a[:, None], a, out="?", relation=relation), expected
    )
    for value, mask in by_value.items():
        found = pluck.run("compare_scalar", a, out="?", value=value, relation=relation)
        np.testing.assert_array_equal(found, mask)


@pytest.mark.parametrize("shape", [(1, 128256), (9, 1000), (3, 21, 5, 7)])
@pytest.mark.parametrize("spread", [0.01, 3, 50])
@pytest.mark.parametrize("temperature", [1.0, 0.25])
def test_softmax_is_within_1e5_of_pytorch(shape, spread, temperature):
    x = np.random.default_rng(3).normal(0, spread, shape).astype("f4")
    found = pluck.run("softmax", x, axis=1, temperature=temperature)
    expected = torch.softmax(torch.from_numpy(x).double() / temperature, 1)
    np.testing.assert_allclose(found, expected, rtol=1e-5, atol=1e-20)


def test_softmax_of_special_values_matches_pytorch():
    x = np.array([[1, np.nan], [1, np.inf], [1, -np.inf], [-np.inf] * 2, [3e38, -3e38]], "f4")
    np.testing.assert_array_equal(pluck.run("softmax", x), torch.softmax(torch.from_numpy(x), 1))


def test_softmax_of_quantized_gpt2_logits():
    gpt2 = recording("sample")
    found = pluck.run("softmax", gpt2["kScores"], out="f4", scale=gpt2["kScale"], zero_point=7)
    expected = torch.softmax((torch.from_numpy(gpt2["kScores"]).float() - 7) * gpt2["kScale"], 0)
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-5)
