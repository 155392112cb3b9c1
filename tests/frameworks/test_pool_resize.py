# SPDX-License-Identifier: Apache-2.0
"""Pooling and resizing: floats against PyTorch, and i8 byte for byte against TFLM."""

import numpy as np
import pluck
import pytest
import torch
from choices import COMPARED
from hypothesis import given
from hypothesis import strategies as st
from tflite_model import Operand, constant, tflite_options
from tflm import in_tflm
from torch.nn import functional

COMPARED.update(["max_pool", "average_pool", "resize"])

POOLS = {"max_pool": "MAX_POOL_2D", "average_pool": "AVERAGE_POOL_2D"}
SAME, VALID = 0, 1


def pairs(least, most):
    return st.tuples(st.integers(least, most), st.integers(least, most))


@st.composite
def images(draw, dtype):
    """NHWC, at times as a view of NCHW."""
    channels = draw(st.sampled_from([1, 3, 4, 8, 16, 21, 32, 128]))
    shape = (draw(st.integers(1, 2)), *draw(pairs(1, 32)), channels)
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    data = (rng.integers(-128, 128, shape) if dtype == "i1" else rng.normal(size=shape)).astype(
        dtype
    )
    if draw(st.booleans()):
        return np.ascontiguousarray(data.transpose(0, 3, 1, 2)).transpose(0, 2, 3, 1)
    return data


def in_torch(function, data, *arguments, **options):
    return (
        function(torch.tensor(data).permute(0, 3, 1, 2), *arguments, **options)
        .permute(0, 2, 3, 1)
        .numpy()
    )


def quantized(array):
    return Operand(array, 0.05, -3)


@pytest.mark.parametrize("kernel", POOLS)
@given(data=images("f4"), window=pairs(1, 9), stride=pairs(1, 3), is_padded=st.booleans())
def test_pooling_matches_pytorch(kernel, data, window, stride, is_padded):
    window = np.minimum(window, data.shape[1:3]).tolist()
    padding = [size // 2 if is_padded else 0 for size in window]
    ours = pluck.run(kernel, data, window=window, stride=stride, before=padding, after=padding)
    if kernel == "max_pool":
        np.testing.assert_array_equal(
            ours, in_torch(functional.max_pool2d, data, window, stride, padding)
        )
    else:
        theirs = in_torch(
            functional.avg_pool2d, data, window, stride, padding, count_include_pad=False
        )
        np.testing.assert_allclose(ours, theirs, rtol=0, atol=4e-6)


@pytest.mark.parametrize("kernel", POOLS)
@given(
    data=images("i1"),
    window=pairs(1, 5) | pairs(1, 32),
    stride=pairs(1, 3),
    padding=st.sampled_from([SAME, VALID]),
)
def test_pooling_matches_tflm(kernel, data, window, stride, padding):
    sizes = np.array(data.shape[1:3])
    total = np.maximum((sizes - 1) // stride * stride + window - sizes, 0)
    if padding == VALID:
        window, total = np.minimum(window, sizes).tolist(), total * 0
    before, after = (total // 2).tolist(), (total - total // 2).tolist()
    ours = pluck.run(kernel, data, window=window, stride=stride, before=before, after=after)
    options = tflite_options(
        "Pool2D",
        padding=padding,
        filterHeight=window[0],
        filterWidth=window[1],
        strideH=stride[0],
        strideW=stride[1],
    )
    theirs = in_tflm(
        POOLS[kernel], quantized(data), out=quantized(np.zeros_like(ours)), options=options
    )
    np.testing.assert_array_equal(ours, theirs)


@pytest.mark.parametrize("align_corners", [False, True])
@given(data=images("f4"), size=pairs(1, 32))
def test_bilinear_matches_pytorch(align_corners, data, size):
    flags = {"half_pixel": not align_corners, "align_corners": align_corners}
    ours = pluck.run("resize", data, height=size[0], width=size[1], **flags)
    theirs = in_torch(
        functional.interpolate, data, size, mode="bilinear", align_corners=align_corners
    )
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-5 * np.abs(data).max())


@pytest.mark.parametrize("mode", ["nearest", "nearest-exact"])
@given(data=images("f4"), size=pairs(1, 64))
def test_nearest_matches_pytorch(mode, data, size):
    flags = {"filter": "nearest", "half_pixel": mode == "nearest-exact"}
    ours = pluck.run("resize", data, height=size[0], width=size[1], **flags)
    np.testing.assert_array_equal(ours, in_torch(functional.interpolate, data, size, mode=mode))


# At these sizes TFLM's rounded scale never carries it past the edge.
@pytest.mark.parametrize("name", ["Bilinear", "NearestNeighbor"])
@pytest.mark.parametrize(
    ("half_pixel", "align_corners"), [(False, False), (True, False), (False, True)]
)
@given(data=images("i1"), size=pairs(1, 40) | st.none())
def test_resize_matches_tflm(name, half_pixel, align_corners, data, size):
    size = size or (2 * data.shape[1], 2 * data.shape[2])
    op, kind = (
        ("RESIZE_BILINEAR", "bilinear")
        if name == "Bilinear"
        else ("RESIZE_NEAREST_NEIGHBOR", "nearest")
    )
    flags = {"filter": kind, "half_pixel": half_pixel, "align_corners": align_corners}
    ours = pluck.run("resize", data, height=size[0], width=size[1], **flags)
    options = tflite_options(
        "Resize" + name, halfPixelCenters=half_pixel, alignCorners=align_corners
    )
    theirs = in_tflm(
        op, quantized(data), constant(size), out=quantized(np.zeros_like(ours)), options=options
    )
    np.testing.assert_array_equal(ours, theirs)
