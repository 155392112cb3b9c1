# SPDX-License-Identifier: Apache-2.0
"""Indexed writes."""

import numpy as np
import torch
from choices import ALL, NUMPY, TORCH, TORCH_INTEGERS, Choices, compares, dtypes
from oracles import assert_same, in_onnx, in_torch
from pluck import run

UFUNCS = {"add": np.add, "mul": np.multiply, "min": np.minimum, "max": np.maximum}
TORCH_REDUCTIONS = {"add": "sum", "mul": "prod", "min": "amin", "max": "amax", "mean": "mean"}
ONNX_REDUCTIONS = {"replace": "none", "add": "add", "mul": "mul", "min": "min", "max": "max"}
# PyTorch may reduce f16 and bf16 in f32, where pluck rounds after each step.
TORCH_STEPWISE = dtypes("f4 f8") + TORCH_INTEGERS
ONNX_REDUCIBLE = dtypes("f4 f8 i1 u1 i2 i4 i8")


def write(choose, kernel, data, *inputs, **attributes):
    """Out of place, or in place on a copy."""
    if choose.flag():
        return run(kernel, data, *inputs, **attributes)
    copy = choose.laid_out(data.copy())
    return run(kernel, copy, *inputs, out=copy, **attributes)


def element_indices(choose, data, axis, **limits):
    shape = [choose.of([size, choose.integer(1, size)]) for size in data.shape]
    shape[axis] = choose.integer(1, 12)
    return choose.indices(shape, data.shape[axis], **limits)


def with_slices(choose, data, **limits):
    """An axis, 1-d indices into it, and a slice for each."""
    axis = choose.axis(data.ndim)
    indices = choose.indices([choose.integer(1, 12)], data.shape[axis], negative=False)
    shape = np.take(data, indices, axis).shape
    return axis, indices, choose.values(data.dtype, shape, **limits)


@compares("scatter_elements")
def test_torch_scatter(choose: Choices, kernel):
    data = choose.tensor(TORCH, empty=False)
    axis = choose.axis(data.ndim)
    indices = element_indices(choose, data, axis, negative=False)
    updates = choose.values(data.dtype, [size + choose.integer(0, 1) for size in indices.shape])
    result = write(choose, kernel, data, choose.narrowed(indices), updates, axis=axis)
    assert_same(result, in_torch(torch.scatter, data, axis, indices, updates), exact_bits=False)


@compares("scatter_elements")
def test_torch_scatter_reduce(choose: Choices, kernel):
    data = choose.tensor(TORCH_STEPWISE, empty=False)
    axis = choose.axis(data.ndim)
    indices = element_indices(choose, data, axis, negative=False)
    updates = choose.values(data.dtype, indices.shape)
    reduce, include_self = choose.of(list(TORCH_REDUCTIONS)), choose.flag()
    options = {"axis": axis, "reduce": reduce, "include_self": include_self}
    result = write(choose, kernel, data, indices, updates, **options)
    arguments = (data, axis, indices, updates)
    expected = in_torch(
        torch.scatter_reduce, *arguments, TORCH_REDUCTIONS[reduce], include_self=include_self
    )
    assert_same(result, expected, exact_bits=False)
    if reduce == "add" and include_self:
        assert_same(result, in_torch(torch.scatter_add, *arguments), exact_bits=False)


@compares("scatter_elements")
def test_onnx_scatter_elements(choose: Choices, kernel):
    data = choose.tensor(ONNX_REDUCIBLE, empty=False, nan=False)
    axis, reduce = choose.axis(data.ndim), choose.of(list(ONNX_REDUCTIONS))
    indices = element_indices(choose, data, axis)
    updates = choose.values(data.dtype, indices.shape, nan=False)
    result = write(choose, kernel, data, indices, updates, axis=axis, reduce=reduce)
    options = {"axis": axis, "reduction": ONNX_REDUCTIONS[reduce]}
    expected = in_onnx("ScatterElements", data, indices, updates, **options)
    assert_same(result, expected, exact_bits=False)


@compares("scatter_slices")
def test_index_copy(choose: Choices, kernel):
    data = choose.tensor(TORCH, empty=False)
    axis, indices, updates = with_slices(choose, data)
    result = write(choose, kernel, data, choose.narrowed(indices), updates, axis=axis)
    assert_same(result, in_torch(torch.index_copy, data, axis, indices, updates))


@compares("scatter_slices")
def test_index_add_and_index_reduce(choose: Choices, kernel):
    data = choose.tensor(TORCH_STEPWISE, empty=False)
    axis, indices, updates = with_slices(choose, data)
    reduce = choose.of(list(TORCH_REDUCTIONS))
    result = write(choose, kernel, data, indices, updates, axis=axis, reduce=reduce)
    arguments = (data, axis, indices, updates)
    if reduce == "add":
        expected = in_torch(torch.index_add, *arguments)
    else:
        expected = in_torch(torch.index_reduce, *arguments, TORCH_REDUCTIONS[reduce])
    assert_same(result, expected, exact_bits=False)


@compares("scatter_nd")
def test_onnx_scatter_nd(choose: Choices, kernel):
    data = choose.tensor(ONNX_REDUCIBLE, empty=False, nan=False)
    sizes = data.shape[: choose.integer(1, data.ndim)]
    indices = choose.indices((*choose.small_shape(), len(sizes)), sizes)
    updates = choose.values(data.dtype, indices.shape[:-1] + data.shape[len(sizes) :], nan=False)
    reduce = choose.of(list(ONNX_REDUCTIONS))
    result = write(choose, kernel, data, choose.narrowed(indices), updates, reduce=reduce)
    expected = in_onnx("ScatterND", data, indices, updates, reduction=ONNX_REDUCTIONS[reduce])
    assert_same(result, expected, exact_bits=False)


@compares("index_put")
def test_indexed_assignment(choose: Choices, kernel):
    data = choose.tensor(ALL, empty=False)
    axes, indices, key = choose.advanced_index(data.shape)
    values = choose.values(data.dtype, choose.shrunk(data[key].shape))
    result = write(choose, kernel, data, values, *map(choose.narrowed, indices), axes=axes)
    # NumPy leaves open which duplicate wins, so each place is written once, with its last value.
    places = np.arange(data.size).reshape(data.shape)[key].ravel()[::-1]
    places, last = np.unique(places, return_index=True)
    expected = data.flatten()
    expected[places] = np.broadcast_to(values, data[key].shape).ravel()[::-1][last]
    assert_same(result, expected.reshape(data.shape))


@compares("index_put")
def test_ufunc_at(choose: Choices, kernel):
    data = choose.tensor(NUMPY, empty=False)
    axes, indices, key = choose.advanced_index(data.shape)
    values = choose.values(data.dtype, data[key].shape)
    reduce = choose.of(list(UFUNCS))
    result = write(choose, kernel, data, values, *indices, axes=axes, reduce=reduce)
    expected = data.copy()
    UFUNCS[reduce].at(expected, key, values.copy())
    assert_same(result, expected, exact_bits=False)


@compares("index_put")
def test_torch_index_put(choose: Choices, kernel):
    data = choose.tensor(TORCH_STEPWISE, empty=False)
    length, sizes = choose.integer(1, 12), data.shape[: choose.integer(1, data.ndim)]
    indices = tuple(choose.indices([length], size) for size in sizes)
    values = choose.values(data.dtype, choose.shrunk(data[indices].shape))
    accumulate = choose.flag()
    options = {"axes": range(len(sizes)), "reduce": "add" if accumulate else "replace"}
    result = write(choose, kernel, data, values, *indices, **options)
    expected = in_torch(torch.index_put, data, indices, values, accumulate)
    assert_same(result, expected, exact_bits=not accumulate)


@compares("masked_scatter")
def test_masked_scatter(choose: Choices, kernel):
    data = choose.tensor(TORCH, 0)
    mask = choose.mask(choose.shrunk(data.shape))
    everywhere = np.broadcast_to(mask, data.shape)
    needed = np.count_nonzero(everywhere)
    source = choose.values(data.dtype, [needed + choose.integer(0, 3)])
    result = write(choose, kernel, data, mask, source)
    assert_same(result, in_torch(torch.masked_scatter, data, mask, source))
    expected = data.copy()
    expected[everywhere] = source[:needed]
    assert_same(result, expected)
