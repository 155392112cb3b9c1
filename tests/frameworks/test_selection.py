# SPDX-License-Identifier: Apache-2.0
"""Results whose size depends on the data."""

import numpy as np
import torch
import torchvision
from choices import ALL, NUMPY, TORCH, TORCH_NUMBERS, Choices, compares, dtypes
from oracles import assert_same, in_onnx, in_torch
from pluck import run

I64 = np.int64
IOU_THRESHOLDS = [0.5, 0.125, 0.75, 0.0]


def sparse(choose, among, *ranks):
    data = choose.tensor(among, *ranks)
    data[choose.mask(data.shape)] = 0
    return data


@compares("nonzero")
def test_nonzero(choose: Choices, kernel):
    data = sparse(choose, ALL, 0)
    rows, count = run(kernel, data, out=(I64, I64))
    assert_same(rows, np.argwhere(data))
    assert count == len(rows)
    if data.dtype in TORCH:
        assert_same(rows, in_torch(torch.nonzero, data))
    # ONNX Runtime gives 0-d data one coordinate.
    if data.dtype in dtypes("f4 ? i4 i8 u1") and data.ndim > 0:
        assert_same(run(kernel, data, out=I64, layout="columns"), in_onnx("NonZero", data))


@compares("nonzero")
def test_nonzero_static(choose: Choices, kernel):
    data = sparse(choose, TORCH)
    size, fill = choose.integer(0, data.size + 3), choose.integer(-5, 5)
    expected = in_torch(torch.nonzero_static, data, size=size, fill_value=fill)
    assert_same(run(kernel, data, out=I64, size=size, fill=fill), expected)


@compares("masked_select")
def test_masked_select(choose: Choices, kernel):
    shape = choose.shape(0)
    data = choose.values(choose.of(ALL), choose.of([shape, choose.shrunk(shape)]))
    mask = choose.mask(choose.of([shape, choose.shrunk(shape)]))
    result = run(kernel, data, mask)
    all_data, all_mask = np.broadcast_arrays(data, mask)
    assert_same(result, all_data[all_mask])
    if data.dtype in TORCH:
        assert_same(result, in_torch(torch.masked_select, data, mask))


@compares("compress")
def test_compress(choose: Choices, kernel):
    data = choose.tensor(ALL)
    axis = choose.of([choose.axis(data.ndim), None])
    size = data.size if axis is None else data.shape[axis]
    mask = choose.mask([choose.of([size, choose.integer(0, size)])])
    result = run(kernel, data, mask, axis=axis)
    assert_same(result, np.compress(mask, data, axis))
    if data.dtype in NUMPY:
        assert_same(result, in_onnx("Compress", data, mask, axis=axis))


@compares("topk_above")
def test_threshold_then_sort(choose: Choices, kernel):
    data = choose.tensor([dtype for dtype in TORCH_NUMBERS if dtype != I64])
    k, threshold = choose.integer(0, 60), choose.of([0.0, 0.1, 1.0, -30.5, -np.inf])
    flat = data.ravel()
    passing = np.flatnonzero(flat.astype(np.float64) > threshold)
    order = in_torch(torch.argsort, flat[passing], descending=True, stable=True)
    best = passing[order[:k]]
    result = run(kernel, data, out=(data.dtype, I64), k=k, threshold=threshold)
    assert_same(result, [flat[best], best])


def with_repeats(choose, among, **limits):
    """Data in which whole slices repeat along the axis, which may be None."""
    data = choose.tensor(among, empty=False, **limits)
    axis = choose.axis(data.ndim)
    data = np.take(data, choose.indices([choose.integer(1, 20)], data.shape[axis]), axis)
    return choose.laid_out(data), choose.of([axis, None])


@compares("unique")
def test_numpy_unique(choose: Choices, kernel):
    data, axis = with_repeats(choose, NUMPY)
    if axis is not None:
        # NumPy merges the NaNs of flat data only.
        data = np.nan_to_num(data)
    result = run(kernel, data, out=(data.dtype, I64, I64, I64), axis=axis)
    values, first, inverse, counts = np.unique(data, True, True, True, axis)
    assert_same(result, [values, first, inverse.ravel(), counts], exact_bits=False)


@compares("unique")
def test_torch_unique(choose: Choices, kernel):
    data, axis = with_repeats(choose, TORCH, nan=False)
    result = run(kernel, data, out=(data.dtype, None, I64, I64), axis=axis)
    values, inverse, counts = in_torch(torch.unique, data, True, True, True, axis)
    assert_same(result, [values, inverse.ravel(), counts], exact_bits=False)


@compares("unique")
def test_onnx_unique(choose: Choices, kernel):
    data, axis = with_repeats(choose, dtypes("f4 f8 i1 i8"), nan=False)
    options = {"axis": axis, "sorted": int(choose.flag())}
    result = run(kernel, data, out=(data.dtype, I64, I64, I64), **options)
    assert_same(result, in_onnx("Unique", data, outputs=4, **options))


@compares("unique_consecutive")
def test_unique_consecutive(choose: Choices, kernel):
    data = choose.tensor(TORCH, nan=False)
    expected = in_torch(torch.unique_consecutive, data, return_counts=True)
    assert_same(run(kernel, data, out=(data.dtype, I64)), expected, exact_bits=False)


@compares("nms")
def test_torchvision_nms(choose: Choices, kernel):
    (boxes, scores), iou = choose.detections(), choose.of(IOU_THRESHOLDS)
    result = run(kernel, boxes, scores, out=I64, iou_threshold=iou)
    assert_same(result, in_torch(torchvision.ops.nms, boxes, scores, iou))

    classes = choose.indices(scores.shape, 4, negative=False)
    result = run(kernel, boxes, scores, choose.narrowed(classes), out=I64, iou_threshold=iou)
    # batched_nms shifts each class's boxes apart, which rounds less in f64.
    wide = (boxes.astype(np.float64), scores.astype(np.float64))
    assert_same(result, in_torch(torchvision.ops.batched_nms, *wide, classes, iou))


@compares("nms")
def test_onnx_non_max_suppression(choose: Choices, kernel):
    (boxes, scores), iou = choose.detections(), choose.of(IOU_THRESHOLDS)
    flipped = choose.mask(scores.shape)
    boxes[flipped] = boxes[flipped][:, [2, 3, 0, 1]]
    most, least_score = choose.integer(1, 50), choose.of([-1.0, 0.0, 0.5])
    options = {"iou_threshold": iou, "score_threshold": least_score, "max_output": most}
    thresholds = (np.float32(iou), np.float32(least_score))
    expected = in_onnx("NonMaxSuppression", boxes[None], scores[None, None], most, *thresholds)
    assert_same(run(kernel, boxes, scores, out=I64, **options), expected[:, 2])
