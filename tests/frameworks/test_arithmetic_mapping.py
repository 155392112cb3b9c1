# SPDX-License-Identifier: Apache-2.0
"""The arithmetic rows of docs/op-mapping.md for ONNX and TFLite, on one example each."""

import numpy as np
import pluck
import pytest
from litert import in_litert
from oracles import assert_same, in_onnx
from tflite_model import tflite_options

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(2, 5, 6, 3)).astype("f4") * 3
Y = RANDOM.uniform(0.5, 2, 3).astype("f4")
WHOLE, DIVISORS = (X * 9).astype("i4"), np.array([3, -4, 7], "i4")
MASK = X > 2
NCHW = X.transpose(0, 3, 1, 2)

# The kernel, its inputs, and its op in ONNX and in TFLite.
PLAIN = [
    ("add", (X, Y), "Add", "ADD"),
    ("sub", (X, Y), "Sub", "SUB"),
    ("mul", (X, Y), "Mul", "MUL"),
    ("div", (X, Y), "Div", "DIV"),
    ("pow", (abs(X), Y), "Pow", "POW"),
    ("minimum", (X, Y), "Min", "MINIMUM"),
    ("maximum", (X, Y), "Max", "MAXIMUM"),
    ("floor_div", (WHOLE, DIVISORS), None, "FLOOR_DIV"),
    ("floor_mod", (WHOLE, DIVISORS), "Mod", "FLOOR_MOD"),
    ("squared_difference", (X, Y), None, "SQUARED_DIFFERENCE"),
    ("prelu", (X, Y), "PRelu", "PRELU"),
    ("logical_and", (MASK, Y > 1), "And", "LOGICAL_AND"),
    ("logical_or", (MASK, Y > 1), "Or", "LOGICAL_OR"),
    ("logical_not", (MASK,), "Not", "LOGICAL_NOT"),
    *(
        (name, (X,), name.title(), name.upper())
        for name in ["neg", "abs", "floor", "ceil", "round"]
    ),
    *((name, (abs(X),), name.title(), name.upper()) for name in ["sqrt", "exp", "log", "tanh"]),
    ("rsqrt", (abs(X),), None, "RSQRT"),
    ("sigmoid", (X,), "Sigmoid", "LOGISTIC"),
    ("hard_swish", (X,), "HardSwish", "HARD_SWISH"),
    ("gelu", (X,), "Gelu", "GELU"),
    ("log_softmax", (X,), "LogSoftmax", "LOG_SOFTMAX"),
]


def assert_close(ours, theirs):
    assert ours.dtype == theirs.dtype
    np.testing.assert_allclose(ours, theirs, 1e-4, 1e-5, strict=True)


@pytest.mark.parametrize(("kernel", "inputs", "onnx", "tflite"), PLAIN)
def test_ops_without_attributes(kernel, inputs, onnx, tflite):
    ours = pluck.run(kernel, *inputs)
    options = tflite_options("Gelu") if tflite == "GELU" else None
    assert_close(ours, in_litert(tflite, *inputs, options=options))
    if onnx:
        assert_close(ours, in_onnx(onnx, *inputs))


@pytest.mark.parametrize(
    ("kernel", "data", "onnx", "tflite"),
    [
        ("sum", X, "ReduceSum", "SUM"),
        ("prod", X, "ReduceProd", "REDUCE_PROD"),
        ("mean", X, "ReduceMean", "MEAN"),
        ("amax", X, "ReduceMax", "REDUCE_MAX"),
        ("amin", X, "ReduceMin", "REDUCE_MIN"),
        ("any", MASK, "ReduceMax", "REDUCE_ANY"),
        ("all", ~MASK, "ReduceMin", "REDUCE_ALL"),
    ],
)
def test_reductions(kernel, data, onnx, tflite):
    ours = pluck.run(kernel, data, axes=[0, -1], keepdims=1)
    assert_close(ours, in_onnx(onnx, data, [0, -1]))
    options = tflite_options("Reducer", keepDims=True)
    assert_close(ours, in_litert(tflite, data, [0, -1], options=options))


def test_tile():
    ours = pluck.run("tile", X, repeats=[1, 2, 1, 3])
    assert_same(ours, in_onnx("Tile", X, [1, 2, 1, 3]))
    assert_same(ours, in_litert("TILE", X, [1, 2, 1, 3]))


@pytest.mark.parametrize(("dtype", "bounds"), [("i4", (20, -7, -3)), ("f4", (0.5, 9, 0.3))])
def test_range_is_the_running_sum_of_a_padded_start(dtype, bounds):
    start, limit, delta = (np.array(bound, dtype) for bound in bounds)
    count = int(np.ceil((limit - start) / delta))
    steps = pluck.run("pad", start[None], delta, before=[0], after=[count - 1])
    ours = pluck.run("cumsum", steps, axis=0)
    assert_same(ours, in_litert("RANGE", start, limit, delta))
    assert_close(ours, in_onnx("Range", start, limit, delta))


@pytest.mark.parametrize("mode", ["constant", "reflect", "symmetric", "edge"])
def test_pad(mode):
    before, after = [0, 1, 2, 0], [0, 3, 0, 0]
    ours = pluck.run("pad", X, before=before, after=after, mode=mode)
    pairs = list(zip(before, after, strict=True))
    if mode != "symmetric":
        assert_same(ours, in_onnx("Pad", X, before + after, mode=mode))
    if mode == "constant":
        assert_same(ours, in_litert("PAD", X, pairs))
    elif mode != "edge":
        options = tflite_options("MirrorPad", mode=int(mode == "symmetric"))
        assert_same(ours, in_litert("MIRROR_PAD", X, pairs, options=options))


@pytest.mark.parametrize(
    ("kernel", "op"), [("max_pool", "MaxPool"), ("average_pool", "AveragePool")]
)
def test_onnx_pools_are_over_permuted_views(kernel, op):
    ours = pluck.run(kernel, X, window=[3, 2], stride=[2, 1], before=[1, 0], after=[1, 1])
    theirs = in_onnx(op, NCHW, kernel_shape=[3, 2], strides=[2, 1], pads=[1, 0, 1, 1])
    assert_close(ours.transpose(0, 3, 1, 2), theirs)


def test_onnx_ops_with_attributes():
    low, high = np.float32(-1), np.float32(2)
    assert_same(pluck.run("clamp", X, low=low, high=high), in_onnx("Clip", X, low, high))
    assert_same(pluck.run("leaky_relu", X, alpha=0.2), in_onnx("LeakyRelu", X, alpha=0.2))
    assert_same(pluck.run("concat", X, X * 2, axis=2), in_onnx("Concat", X, X * 2, axis=2))
    assert_close(pluck.run("layer_norm", X, Y, -Y), in_onnx("LayerNormalization", X, Y, -Y))
    assert_close(pluck.run("l2_normalize", X, axis=1), in_onnx("LpNormalization", X, axis=1))
