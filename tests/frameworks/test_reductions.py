# SPDX-License-Identifier: Apache-2.0
"""Reductions over a set of axes, against PyTorch and TensorFlow Lite Micro."""

import math

import numpy as np
import pluck
import torch
from choices import TORCH, TORCH_INTEGERS, Choices, compares, dtypes
from oracles import in_torch
from pluck import BFLOAT16
from tflite_model import Operand, constant, tflite_options
from tflm import in_tflm

# With the most that one rounding to each can change a number.
FLOATS = {np.dtype("f4"): 2.0**-24, np.dtype("f2"): 2.0**-11, BFLOAT16: 2.0**-8}


def some_axes(choose: Choices, rank: int) -> list[int]:
    axes = choose.random.permutation(rank)[: choose.integer(1, rank)]
    return [int(axis) - rank * choose.flag() for axis in axes]


def product(data: torch.Tensor, axes: list[int], keepdim: bool) -> torch.Tensor:
    """PyTorch's takes one axis."""
    for axis in sorted((axis % data.ndim for axis in axes), reverse=True):
        data = torch.prod(data, axis, keepdim)
    return data


@compares("sum", "mean", "prod")
def test_floats_keep_their_bounds(choose, kernel):
    dtype, shape = choose.of(list(FLOATS)), choose.shape(empty=False)
    axes, keepdims = some_axes(choose, len(shape)), choose.flag()
    terms = math.prod(shape[axis] for axis in axes)
    noise = choose.random.normal(choose.of([0, 1]), 1, shape)
    data = choose.laid_out((np.exp(noise / terms) if kernel == "prod" else noise).astype(dtype))
    function = product if kernel == "prod" else getattr(torch, kernel)
    exact = in_torch(function, data.astype("f8"), axes, keepdims)
    sizes = in_torch(function, np.abs(data.astype("f8")), axes, keepdims)
    error = sizes * (1e-7 * terms if kernel == "prod" else 2e-6)
    ours = pluck.run(kernel, data, axes=axes, keepdims=keepdims).astype("f8")
    assert ours.shape == exact.shape
    assert np.all(np.abs(ours - exact) <= error + (np.abs(exact) + 1e-4) * FLOATS[dtype])


@compares("sum", "prod")
def test_integers_wrap(choose, kernel):
    data, out = choose.tensor(TORCH_INTEGERS + dtypes("?")), choose.of(TORCH_INTEGERS)
    axes, keepdims = some_axes(choose, data.ndim), choose.flag()
    theirs = in_torch(product if kernel == "prod" else torch.sum, data, axes, keepdims)
    ours = pluck.run(kernel, data, out=out, axes=axes, keepdims=keepdims)
    np.testing.assert_array_equal(ours, theirs.astype(out), strict=True)


@compares("amax", "amin", "any", "all")
def test_extremes_and_masks(choose, kernel):
    is_mask = kernel in ("any", "all")
    data = choose.mask(choose.shape()) if is_mask else choose.tensor(TORCH, empty=False)
    axes, keepdims = some_axes(choose, data.ndim), choose.flag()
    theirs = in_torch(getattr(torch, kernel), data, axes, keepdims)
    ours = pluck.run(kernel, data, axes=axes, keepdims=keepdims)
    wide = "f8" if data.dtype == BFLOAT16 else data.dtype
    np.testing.assert_array_equal(ours.astype(wide), theirs.astype(wide), strict=True)


@compares("mean_quantized", "sum_quantized")
def test_quantized_bytes_are_tflms(choose, kernel):
    data = choose.tensor(dtypes("i1"), empty=False)
    axes, keepdims = some_axes(choose, data.ndim), choose.flag()
    terms = math.prod(data.shape[axis] for axis in axes) if kernel == "sum_quantized" else 1
    scale = np.float32(10 ** choose.random.uniform(-4, 2))
    ratio = choose.of([1, 0.5, 10 ** choose.random.uniform(-1, 1), 1e7])
    out_scale = np.float32(scale * ratio * choose.of([terms, 1]))
    zero_point, out_zero_point = choose.integer(-128, 127), choose.integer(-128, 127)
    ours = pluck.run(
        kernel,
        data,
        axes=axes,
        keepdims=keepdims,
        data_scale=scale,
        data_zero_point=zero_point,
        out_scale=out_scale,
        out_zero_point=out_zero_point,
    )
    theirs = in_tflm(
        kernel.removesuffix("_quantized").upper(),
        Operand(data, float(scale), zero_point),
        constant(axes),
        out=Operand(ours, float(out_scale), out_zero_point),
        options=tflite_options("Reducer", keepDims=keepdims),
    )
    np.testing.assert_array_equal(ours, theirs)
