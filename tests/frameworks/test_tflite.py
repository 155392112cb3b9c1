# SPDX-License-Identifier: Apache-2.0
"""TFLite's ops. Its handling of NaN and of negative indices is in test_differences.py."""

import numpy as np
from choices import Choices, compares, dtypes
from litert import in_litert
from oracles import assert_same
from pluck import run
from tflite_model import tflite_options

I32 = np.int32
COMMON = dtypes("f4 i1 u1 i4")


def plain(choose, among=COMMON, *ranks):
    return choose.tensor(among, *ranks, empty=False, nan=False)


def positions(choose, shape, size):
    return choose.indices(shape, size, negative=False).astype(I32)


@compares("gather")
def test_gather(choose: Choices, kernel):
    data = plain(choose)
    axis = choose.integer(0, data.ndim - 1)
    batch = choose.integer(0, axis)
    indices = positions(choose, data.shape[:batch] + choose.small_shape(1), data.shape[axis])
    options = tflite_options("Gather", axis=axis, batchDims=batch)
    expected = in_litert("GATHER", data, indices, options=options)
    assert_same(run(kernel, data, indices, axis=axis, batch_dims=batch), expected)


@compares("gather_nd")
def test_gather_nd(choose: Choices, kernel):
    data = plain(choose)
    sizes = data.shape[: choose.integer(1, data.ndim)]
    indices = positions(choose, (*choose.small_shape(1), len(sizes)), sizes)
    assert_same(run(kernel, data, indices), in_litert("GATHER_ND", data, indices))


@compares("scatter_nd")
def test_scatter_nd_adds_to_zeros(choose: Choices, kernel):
    shape, dtype = choose.shape(empty=False), choose.of(COMMON)
    sizes = shape[: choose.integer(1, len(shape))]
    indices = positions(choose, (*choose.small_shape(1), len(sizes)), sizes)
    updates = choose.values(dtype, indices.shape[:-1] + shape[len(sizes) :], nan=False)
    zeros = np.broadcast_to(np.zeros((), dtype), shape)
    expected = in_litert("SCATTER_ND", indices, updates, shape, out=dtype)
    assert_same(run(kernel, zeros, indices, updates, reduce="add"), expected)


@compares("scatter_slices")
def test_unsorted_segment_sum(choose: Choices, kernel):
    updates, segments = plain(choose, dtypes("f4 i4")), choose.integer(1, 9)
    ids = positions(choose, updates.shape[:1], segments + 1) - 1
    zeros = np.broadcast_to(np.zeros((), updates.dtype), (segments, *updates.shape[1:]))
    options = {"reduce": "add", "wrap_negative": False, "out_of_range": "skip"}
    expected = in_litert("UNSORTED_SEGMENT_SUM", updates, ids, segments)
    assert_same(run(kernel, zeros, ids, updates, axis=0, **options), expected)


@compares("one_hot")
def test_one_hot(choose: Choices, kernel):
    depth = choose.integer(1, 20)
    indices = choose.indices(choose.shape(empty=False), 2 * depth).astype(I32)
    axis, values = choose.integer(-1, indices.ndim), choose.values(choose.of(COMMON), [2])
    options = tflite_options("OneHot", axis=axis)
    inputs = (indices, depth, values[1], values[0])
    expected = in_litert("ONE_HOT", *inputs, out=values.dtype, options=options)
    policy = {"wrap_negative": False, "out_of_range": "skip"}
    result = run(kernel, indices, values, out=values.dtype, depth=depth, axis=axis, **policy)
    assert_same(result, expected)


@compares("transpose")
def test_transpose(choose: Choices, kernel):
    data = plain(choose)
    perm = choose.random.permutation(data.ndim).tolist()
    assert_same(run(kernel, data, perm=perm), in_litert("TRANSPOSE", data, perm))


@compares("where")
def test_select(choose: Choices, kernel):
    a = plain(choose)
    b, mask = choose.values(a.dtype, choose.shrunk(a.shape)), choose.mask(choose.shrunk(a.shape))
    expected = in_litert("SELECT_V2", mask, a, b, out=a.dtype)
    # If each input has one element, LiteRT may leave the result 0-d.
    assert_same(run(kernel, mask, a, b, out=a.dtype), expected.reshape(expected.shape or a.shape))


@compares("nonzero")
def test_where(choose: Choices, kernel):
    mask = choose.mask(choose.shape(empty=False))
    assert_same(run(kernel, mask, out=np.int64), in_litert("WHERE", mask, out=np.int64))


@compares("argmax", "argmin")
def test_arg_max_and_min(choose: Choices, kernel):
    data = plain(choose)
    axis, name = choose.axis(data.ndim), kernel[3:]
    options = tflite_options(f"Arg{name.title()}", outputType=2)
    expected = in_litert(f"ARG_{name.upper()}", data, [axis], out=I32, options=options)
    assert_same(run(kernel, data, out=I32, axis=axis), expected)


@compares("max", "min")
def test_reduce_max_and_min(choose: Choices, kernel):
    data = plain(choose, dtypes("f4 i4"))
    axis, keepdims = choose.axis(data.ndim), choose.flag()
    options = tflite_options("Reducer", keepDims=keepdims)
    expected = in_litert(f"REDUCE_{kernel.upper()}", data, [axis], options=options)
    assert_same(run(kernel, data, axis=axis, keepdims=keepdims), expected, exact_bits=False)


@compares("topk")
def test_topk(choose: Choices, kernel):
    data = plain(choose)
    k, out = choose.integer(1, data.shape[-1]), (data.dtype, I32)
    assert_same(run(kernel, data, out=out, k=k), in_litert("TOPK_V2", data, k, out=out))


@compares("unique")
def test_unique(choose: Choices, kernel):
    data = plain(choose, COMMON, 1, 1)
    expected = in_litert("UNIQUE", data, out=(data.dtype, I32), options=tflite_options("Unique"))
    assert_same(run(kernel, data, out=(data.dtype, None, I32), sorted=False), expected)


@compares("cumsum")
def test_cumsum(choose: Choices, kernel):
    data = plain(choose, dtypes("f4 i4 i8"))
    axis, flags = choose.axis(data.ndim), {"exclusive": choose.flag(), "reverse": choose.flag()}
    expected = in_litert("CUMSUM", data, axis, options=tflite_options("Cumsum", **flags))
    assert_same(run(kernel, data, axis=axis, **flags), expected, exact_bits=False)


@compares("nms")
def test_non_max_suppression(choose: Choices, kernel):
    boxes, scores = choose.detections()
    most, iou, least_score = choose.integer(1, 50), choose.of([0.5, 0.125]), choose.of([-1.0, 0.5])
    inputs = (boxes, scores, most, np.float32(iou), np.float32(least_score))
    padded, count = in_litert("NON_MAX_SUPPRESSION_V4", *inputs, out=(I32, I32))
    options = {"iou_threshold": iou, "score_threshold": least_score, "max_output": most}
    assert_same(run(kernel, boxes, scores, out=I32, **options), padded[:count])


def test_quantize_rounds_pixels_as_tflite_with_half_away():
    pixels = np.arange(256, dtype="f4") / np.float32(127.5) - 1
    scale = float(np.float32(1 / 127.5))
    expected = in_litert("QUANTIZE", pixels, out="i1", quantization=(scale, -1))
    attributes = {"out": "i1", "scale": scale, "zero_point": -1}
    assert_same(run("quantize", pixels, rounding="half_away", **attributes), expected)
    assert (run("quantize", pixels, **attributes) != expected).any()


def test_dynamic_update_slice_clamps_its_start():
    data, update = np.zeros(4, "f4"), np.ones(2, "f4")
    assert_same(in_litert("DYNAMIC_UPDATE_SLICE", data, update, [3]), np.array([0, 0, 1, 1], "f4"))
