# SPDX-License-Identifier: Apache-2.0
"""The differences that docs/op-mapping.md lists, each on a smallest example."""

import numpy as np
import pytest
import torch
import torchvision
from litert import in_litert
from oracles import in_onnx, in_torch
from pluck import Refused, run
from tflite_model import tflite_options

I32, I64, NAN = np.int32, np.int64, np.nan
REFUSED = "refused"


def f32(*values):
    return np.array(values, np.float32)


def f16(*values):
    return np.array(values, np.float16)


def i64(*values):
    return np.array(values, I64)


PAIR, WITH_NAN, TIES = f32(1, 2), f32(1, NAN, 3), np.zeros(100, np.float32)
APART, HALF_SHARED = f32([0, 0, 1, 1], [5, 5, 6, 6]), f32([0, 0, 1, 1], [0, 0, 1, 2])
FLIPPED, CUBE = f32([1, 1, 0, 0], [1, 1, 0, 0]), np.zeros((2, 3, 4))


def nms(boxes, scores):
    return run("nms", boxes, scores, out=I64, iou_threshold=0.5)


def argmax_of_nan():
    return run("argmax", WITH_NAN, out=I64)


def max_of_nan():
    return run("max", WITH_NAN)


def gather_last():
    return run("gather", PAIR, i64(-1), axis=0)


def cumsum_of_minus_zero():
    return run("cumsum", f32(-0.0), axis=0)


# A name, pluck's result, pluck's call, and the framework's.
DIFFERENCES = [
    ("torch negative index", [2.0], gather_last, lambda: in_torch(torch.gather, PAIR, 0, i64(-1))),
    (
        "torch 0-d index_select",
        1.0,
        lambda: run("gather", PAIR, np.array(0), axis=0),
        lambda: in_torch(torch.index_select, PAIR, 0, np.array(0)),
    ),
    (
        "torch 0-d index",
        [2, 3],
        lambda: run("index", CUBE, np.array(0), i64(0, 1), axes=[0, 2]).shape,
        lambda: torch.zeros(CUBE.shape)[torch.tensor(0), :, torch.tensor([0, 1])].shape,
    ),
    (
        "torch unravel_index",
        REFUSED,
        lambda: run("unravel_index", i64(7), shape=[2, 3]),
        lambda: in_torch(torch.unravel_index, i64(7), (2, 3)),
    ),
    (
        "torch promotion",
        REFUSED,
        lambda: run("where", np.array(True), PAIR, i64(3), out=np.float32),
        lambda: in_torch(torch.where, np.array(True), PAIR, i64(3)),
    ),
    (
        "torch f16 scatter_add",
        [2048.0],
        lambda: run("scatter_elements", f16(2048), i64(0, 0), f16(1, 1), axis=0, reduce="add"),
        lambda: in_torch(torch.scatter_add, f16(2048), 0, i64(0, 0), f16(1, 1)),
    ),
    (
        "torch topk ties",
        [0, 1, 2],
        lambda: run("topk", TIES, out=(None, I64), k=3)[0],
        lambda: in_torch(torch.topk, TIES, 3)[1],
    ),
    (
        "torch kthvalue ties",
        2,
        lambda: run("kthvalue", TIES, out=(None, I64), k=3)[0],
        lambda: in_torch(torch.kthvalue, TIES, 3)[1],
    ),
    (
        "torch median of NaN",
        3.0,
        lambda: run("kthvalue", WITH_NAN, k=2),
        lambda: in_torch(torch.median, WITH_NAN),
    ),
    (
        "torch searchsorted among NaNs",
        [2],
        lambda: run("searchsorted", f32(1, 2, NAN, NAN), f32(3), out=I64),
        lambda: in_torch(torch.searchsorted, f32(1, 2, NAN, NAN), f32(3)),
    ),
    (
        "torch unique NaNs",
        [NAN],
        lambda: run("unique", f32(NAN, NAN)),
        lambda: in_torch(torch.unique, f32(NAN, NAN)),
    ),
    (
        "torch consecutive NaNs",
        [NAN],
        lambda: run("unique_consecutive", f32(NAN, NAN)),
        lambda: in_torch(torch.unique_consecutive, f32(NAN, NAN)),
    ),
    (
        "torch bincount grows",
        REFUSED,
        lambda: run("bincount", i64(5), size=2),
        lambda: in_torch(torch.bincount, i64(5), minlength=2),
    ),
    (
        "torch f32 cumsum",
        [2.0**24] * 3,
        lambda: run("cumsum", f32(2**24, 1, 1), axis=0),
        lambda: in_torch(torch.cumsum, f32(2**24, 1, 1), 0),
    ),
    (
        "torchvision NaN score",
        [0],
        lambda: nms(APART, f32(1, NAN)),
        lambda: in_torch(torchvision.ops.nms, APART, f32(1, NAN), 0.5),
    ),
    (
        "torchvision flipped corners",
        [1],
        lambda: nms(FLIPPED, PAIR),
        lambda: in_torch(torchvision.ops.nms, FLIPPED, PAIR, 0.5),
    ),
    ("numpy cumsum of -0", [0.0], cumsum_of_minus_zero, lambda: np.cumsum(f32(-0.0))),
    ("onnx cumsum of -0", [0.0], cumsum_of_minus_zero, lambda: in_onnx("CumSum", f32(-0.0), 0)),
    ("onnx argmax of NaN", 1, argmax_of_nan, lambda: in_onnx("ArgMax", WITH_NAN, keepdims=0)),
    ("onnx max of NaN", NAN, max_of_nan, lambda: in_onnx("ReduceMax", WITH_NAN, keepdims=0)),
    (
        "onnx max of nothing",
        REFUSED,
        lambda: run("max", f32()),
        lambda: in_onnx("ReduceMax", f32()),
    ),
    (
        "onnx unique NaNs",
        [1.0, NAN],
        lambda: run("unique", f32(NAN, 1, NAN)),
        lambda: in_onnx("Unique", f32(NAN, 1, NAN)),
    ),
    (
        "onnx 0-d nonzero",
        [0, 1],
        lambda: run("nonzero", np.array(True), out=I64, layout="columns").shape,
        lambda: in_onnx("NonZero", True).shape,
    ),
    (
        "onnx where of -0",
        [-0.0],
        lambda: run("where", np.array(True), f32(-0.0), f32(1), out=np.float32),
        lambda: in_onnx("Where", True, f32(-0.0), f32(1)),
    ),
    (
        "onnx long compress mask",
        REFUSED,
        lambda: run("compress", PAIR, np.array([True, False, False])),
        lambda: in_onnx("Compress", PAIR, [True, False, False]),
    ),
    (
        "onnx nms without a limit",
        [1, 0],
        lambda: nms(APART, PAIR),
        lambda: in_onnx("NonMaxSuppression", APART[None], PAIR[None, None])[:, 2],
    ),
    (
        "tflite negative index",
        [2.0],
        gather_last,
        lambda: in_litert("GATHER", PAIR, [-1], options=tflite_options("Gather")),
    ),
    (
        "tflite argmax of NaN",
        1,
        argmax_of_nan,
        lambda: in_litert(
            "ARG_MAX", WITH_NAN, [0], out=I32, options=tflite_options("ArgMax", outputType=2)
        ),
    ),
    (
        "tflite max of NaN",
        NAN,
        max_of_nan,
        lambda: in_litert("REDUCE_MAX", WITH_NAN, [0], options=tflite_options("Reducer")),
    ),
    (
        "tflite topk of NaN",
        [NAN],
        lambda: run("topk", WITH_NAN, k=1),
        lambda: in_litert("TOPK_V2", WITH_NAN, 1, out=(np.float32, I32))[0],
    ),
    (
        "tflite IoU at the threshold",
        2,
        lambda: len(nms(HALF_SHARED, PAIR)),
        lambda: in_litert(
            "NON_MAX_SUPPRESSION_V4", HALF_SHARED, PAIR, 2, *f32(0.5, 0), out=(I32, I32)
        )[1],
    ),
]


def outcome(call):
    """As text, which tells -0 from +0 and takes NaN for NaN."""
    try:
        return repr(np.asarray(call()).tolist())
    except (Refused, RuntimeError):
        return repr(REFUSED)


@pytest.mark.parametrize(
    ("expected", "ours", "theirs"), [pytest.param(*row, id=name) for name, *row in DIFFERENCES]
)
def test_difference(expected, ours, theirs):
    assert outcome(ours) == repr(expected)
    if outcome(theirs) == repr(expected):
        pytest.skip("this version of the framework agrees, so the docs may drop the difference")
