# SPDX-License-Identifier: Apache-2.0
"""Random nodes of arithmetic, activations, conversions, comparisons and selection."""

import numpy as np
from tflite_model import Operand
from tflite_model import tflite_options as options

from .base import Parts, Random, blank, broadcasting, flag, integer, like, makes, sizes, tensor


@makes("i1 i2", ADD="add_quantized", SUB="sub_quantized", MUL="mul_quantized")
@makes("f4", ADD="add", SUB="sub", MUL="mul", DIV="div")
@makes("i4", ADD="add", MUL="mul")
def fused(rng: Random, op: str, dtype: str) -> Parts:
    inputs, shape = broadcasting(rng, dtype, dtype)
    return (
        inputs,
        [tensor(rng, dtype, shape)],
        options(op.title(), fusedActivationFunction=0 if dtype == "i4" else integer(rng, 0, 3)),
    )


@makes("i1", SQUARED_DIFFERENCE="squared_difference_quantized")
@makes("f4", SQUARED_DIFFERENCE="squared_difference", POW="pow")
@makes("i1 i2 i4 f4", MAXIMUM="maximum", MINIMUM="minimum")
@makes("i4", FLOOR_DIV="floor_div", FLOOR_MOD="floor_mod")
@makes("?", LOGICAL_AND="logical_and", LOGICAL_OR="logical_or")
def binary(rng: Random, op: str, dtype: str) -> Parts:
    (a, b), shape = broadcasting(rng, dtype, dtype)
    if op == "POW":
        a.array = np.abs(a.array)
    if op.startswith("FLOOR"):
        b.array |= 1
    return [a, b], [tensor(rng, dtype, shape)], None


@makes("i1", PRELU="prelu_quantized")
@makes("f4", PRELU="prelu")
def prelu(rng: Random, _op: str, dtype: str) -> Parts:
    shape = sizes(rng, 4)
    data, slope, out = (tensor(rng, dtype, each) for each in (shape, [1, 1, shape[3]], shape))
    return [data, slope], [out], None


@makes(
    "f4 i4 i8",
    **dict.fromkeys(
        ["EQUAL", "NOT_EQUAL", "LESS", "LESS_EQUAL", "GREATER", "GREATER_EQUAL"], "compare"
    ),
)
def comparison(rng: Random, _op: str, dtype: str) -> Parts:
    inputs, shape = broadcasting(rng, dtype, dtype)
    return [Operand(x.array // 4) for x in inputs], [blank("?", shape)], None


@makes("f4 i1 i2", SELECT_V2="where")
def select_v2(rng: Random, _op: str, dtype: str) -> Parts:
    (mask, a, b), shape = broadcasting(rng, "?", dtype, dtype)
    return [mask, a, b], [like(a, shape)], None


@makes("f4 i1 i4", SELECT="where")
def select(rng: Random, _op: str, dtype: str) -> Parts:
    shape = sizes(rng)
    a = tensor(rng, dtype, shape)
    mask = tensor(rng, "?", shape if flag(rng) else shape[:1])
    return [mask, a, like(a, shape, rng)], [like(a, shape)], None


@makes(
    "f4",
    **{
        op: op.lower()
        for op in [
            "ABS",
            "NEG",
            "FLOOR",
            "CEIL",
            "ROUND",
            "SQRT",
            "RSQRT",
            "EXP",
            "LOG",
            "TANH",
            "HARD_SWISH",
            "LEAKY_RELU",
            "GELU",
        ]
    },
)
@makes(
    "f4",
    LOGISTIC="sigmoid",
    SQUARE="mul",
    RELU="clamp",
    RELU6="clamp",
    L2_NORMALIZATION="l2_normalize",
    LOG_SOFTMAX="log_softmax",
    SOFTMAX="softmax",
)
@makes(
    "i1",
    **dict.fromkeys(
        ["ABS", "LOGISTIC", "TANH", "HARD_SWISH", "LEAKY_RELU", "RELU", "RELU6", "ELU", "GELU"],
        "lookup",
    ),
)
@makes("i1", SOFTMAX="softmax_quantized")
@makes("?", LOGICAL_NOT="logical_not")
def unary(rng: Random, op: str, dtype: str) -> Parts:
    shape = [*sizes(rng, integer(rng, 1, 3))[:-1], integer(rng, 16, 300)]
    data, out = tensor(rng, dtype, shape), tensor(rng, dtype, shape)
    if op in ("SQRT", "RSQRT", "LOG"):
        data.array = np.abs(data.array)
    if dtype == "i1":
        fixed = {"LOGISTIC": (1 / 256, -128), "SOFTMAX": (1 / 256, -128), "TANH": (1 / 128, 0)}
        out.scale, out.zero_point = fixed.get(op, (out.scale, out.zero_point))
    given = {
        "LEAKY_RELU": options("LeakyRelu", alpha=rng.random()),
        "GELU": options("Gelu", approximate=flag(rng)),
        "SOFTMAX": options("Softmax", beta=rng.uniform(0.5, 2)),
        "L2_NORMALIZATION": options("L2Norm"),
    }
    return [data], [out], given.get(op)


@makes("f4", QUANTIZE="quantize", CAST="cast")
@makes("i1 u1 i2", QUANTIZE="requantize", DEQUANTIZE="dequantize")
def conversion(rng: Random, op: str, dtype: str) -> Parts:
    narrow = "i1" if dtype == "u1" or flag(rng) else "i2"
    shape, to = sizes(rng), {"QUANTIZE": narrow, "DEQUANTIZE": "f4", "CAST": "i4"}[op]
    return [tensor(rng, dtype, shape)], [tensor(rng, to, shape)], None
